#include "SshServers.h"

#include <QDir>

namespace cloister::test {

QString startSshd(const QString &settings, const QString &pam)
{
    static int lastPort = 2200;
    const QString port = QString::number(++lastPort);
    QString text = settings + u'\n';
    if (!pam.isEmpty()) {
        const QString rest =
            "\naccount required pam_unix.so\npassword required pam_unix.so\nsession required pam_permit.so\n";
        writeFile("/etc/pam.d/sshd-"_L1 + port, (pam + rest).toUtf8());
        text += u"PAMServiceName sshd-%1\n"_s.arg(port);
    }
    text += readText(CLOISTER_SOURCES "/tests/cluster/config/sshd_config");
    const QString file = writeFile("/run/cluster/sshd-"_L1 + port, text.toUtf8());
    const QString log = u"/var/log/sshd-%1.log"_s.arg(port);
    shell(shellJoin({"/usr/sbin/sshd", "-f", file, "-p", port, "-E", log}));
    waitUntil([&log] { return readText(log).contains("Server listening"_L1); }, "sshd");
    return "login1:"_L1 + port;
}

qsizetype countInSshdLogs(const QString &text)
{
    return shell("cat /var/log/sshd-*.log").count(text);
}

void writeSshConfig(const QString &text)
{
    const QString forAll = "\nHost *\n IdentityFile %1/.ssh/id_ed25519\n UserKnownHostsFile %1/.ssh/known_hosts\n";
    writeFile(".ssh/config", (text + forAll.arg(QDir::homePath())).toUtf8());
}

Output runWithAskpass(const QByteArray &askpass, const QStringList &arguments, const QString &client)
{
    const QString script = writeFile("askpass", "#!/bin/sh\n" + askpass + '\n');
    const QStringList start{"CLOISTER_SSH="_L1 + client, "SSH_ASKPASS="_L1 + script, "SSH_ASKPASS_REQUIRE=force",
                            CLOISTER_PROGRAM};
    return runProgram("env", start + arguments);
}

QString loggedInAs(const QString &site, ScriptedUser &user)
{
    const auto cluster = tryToOpen(site, user);
    if (cluster->isOnline())
        return cluster->identity().user;
    const Failure failure = valueOf(cluster->failure());
    return failure.source + ": "_L1 + failure.text();
}

QString loggedInAs(const QString &site)
{
    ScriptedUser nobody;
    const QString outcome = loggedInAs(site, nobody);
    return nobody.prompts.isEmpty() ? outcome : "after a prompt: "_L1 + outcome;
}

} // namespace cloister::test
