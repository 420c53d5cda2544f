#pragma once

#include "demo/Programs.h"

#include <QStringDecoder>

namespace cloister::demo {

// The demo's terminal: a line editor and a handful of commands, on the login node or inside a job.
class ShellProgram : public Program
{
public:
    using Program::Program;

    void start() override;
    void receive(const QByteArray &bytes) override;
    void hangUp() override;

private:
    void type(QChar key);
    void execute(const QString &line);
    QString answerLine(const QStringList &words);
    QString gpuTable();
    void startJob(const QStringList &arguments);
    void enterJob(qint64 id);
    void followJob();
    void leaveJob(const QString &state, int status);
    void prompt();
    void print(QString text);

    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_line;
    QString m_node = demoLoginNode;
    QStringList m_jobLines; // What the job runs before its prompt
    qint64 m_jobId = 0;
    bool m_waiting = false;
    bool m_isVisitor = false; // The job was running before this terminal, and goes on after it
    QTimer m_jobCheck;
};

} // namespace cloister::demo
