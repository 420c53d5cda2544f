#pragma once

#include "demo/LineShell.h"

namespace cloister::demo {

// The simulated cluster's terminal, on the login node or inside a job.
class ShellProgram : public LineShell
{
public:
    using LineShell::LineShell;

    void start() override;
    void hangUp() override;

private:
    QString hostName() const override { return m_node; }
    void type(QChar key) override;
    void execute(const QStringList &words) override;
    QString answerLine(const QStringList &words);
    QString gpuTable();
    void startJob(const QStringList &arguments);
    void enterJob(qint64 id);
    void followJob();
    void leaveJob(const QString &state, int status);

    QString m_node = demoLoginNode;
    QStringList m_jobLines; // What the job runs before its prompt
    qint64 m_jobId = 0;
    bool m_waiting = false;
    bool m_isVisitor = false; // The job was running before this terminal, and goes on after it
    QTimer m_jobCheck;
};

} // namespace cloister::demo
