#pragma once

#include "Test.h"

#include <QDir>
#include <QProcess>

namespace cloister::test {

// An ssh-agent that holds these keys.
struct SshAgent
{
    explicit SshAgent(const QString &keys)
    {
        const QString socket = QDir::home().filePath(".ssh/agent");
        process.start("ssh-agent", {"-D", "-a", socket});
        waitUntil([&socket] { return QFile::exists(socket); }, "the agent");
        qputenv("SSH_AUTH_SOCK", QFile::encodeName(socket));
        shell("ssh-add "_L1 + keys);
    }
    ~SshAgent()
    {
        qunsetenv("SSH_AUTH_SOCK");
        process.terminate();
        process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(SshAgent)

    QProcess process;
};

} // namespace cloister::test
