#pragma once

#include "demo/Programs.h"
#include "demo/shell/Interpreter.h"
#include "demo/shell/LineEditor.h"

#include <QStringDecoder>

namespace cloister::demo {

// A simulated site's terminal, on the login node or inside a job.
class ShellProgram : public Program
{
public:
    using Program::Program;

    void start() override;
    void receive(const QByteArray &bytes) override;
    void resize(QSize size) override { m_editor.setWidth(size.width()); }
    void hangUp() override;

private:
    // The job that srun asked for, or went into.
    struct Step
    {
        qint64 job = 0;
        ShellSession login; // Where it came from
        QString script;
        bool staysOpen = false; // For typing, after its script
        bool isVisit = false;   // The job was running before, and outlives the terminal
        bool endsJob = false;   // If it is left by exit
        bool isWaiting = true;
    };

    void readKeys();
    void enterLine(const LineEditor::Effect &effect);
    void interrupt(Simulation &simulation);
    void poll(Simulation &simulation);
    void showProgress(Simulation &simulation);
    // Runs on until it must wait, prompt or end.
    void proceed(Simulation &simulation);
    void startStep(Simulation &simulation, const QStringList &arguments);
    void leaveStep(Simulation &simulation, int status);
    SimJob *stepJob(Simulation &simulation) const;
    bool isBusy() const;
    QStringList completions(const QString &start, bool isCommand) const;
    void prompt();
    void print(QString text);
    void visit(void (ShellProgram::*action)(Simulation &));

    ShellSession m_session;
    Pause m_pause;
    qsizetype m_shown = 0; // Of the work's text, or the followed file's
    std::optional<Step> m_step;
    bool m_endsWithScript = false;
    bool m_hasEnded = false;
    bool m_isMidLine = false;
    QString m_keys; // Typed ahead
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    LineEditor m_editor;
    QTimer m_poll;
};

} // namespace cloister::demo
