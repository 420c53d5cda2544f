#include "remote/ssh/SshRoute.h"
#include "support/SshServers.h"

#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

QString whyOpenSsh(const QString &config)
{
    writeSshConfig(config);
    return valueOf(SshRoute::find("ada@login1")).whyOpenSsh;
}

void waitForNoTrace()
{
    waitUntil(
        [] {
            return shell("pgrep -x ssh; pgrep -f '[s]sh-master|[a]skpass'; ls -d ~/cloister-* 2>/dev/null; true")
                .isEmpty();
        },
        "ssh and its folder to go");
}

} // namespace

// What only the system's ssh can do, and when it is chosen.
class OpenSshTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        qunsetenv("CLOISTER_SSH");
        setUpLogin();
    }

    void isChosenOnlyWhereTheSettingsNeedIt()
    {
        QCOMPARE(whyOpenSsh("ControlMaster auto\nControlPath ~/none-%C\nProxyCommand socat - TCP:%h:%p"), "");
        QCOMPARE(whyOpenSsh("ProxyJump vis1"), "a jump host");
        QCOMPARE(whyOpenSsh("ProxyCommand /usr/bin/ssh -W %h:%p vis1"), "a jump host");
        QCOMPARE(whyOpenSsh("PKCS11Provider /usr/lib/opensc-pkcs11.so"), "a hardware key");
        writeFile(".ssh/token.pub", "sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9wZW5zc2guY29t");
        QCOMPARE(whyOpenSsh("IdentityFile ~/.ssh/token"), "a hardware key");
        QCOMPARE(whyOpenSsh("IdentityFile ~/.ssh/token.pub"), "a hardware key");
        qputenv("CLOISTER_SSH", "LIBSSH2");
        QCOMPARE(whyOpenSsh("ProxyJump vis1"), "");
        qputenv("CLOISTER_SSH", "putty");
        VERIFY_CONTAINS(loggedInAs("ada@login1"), "must be openssh or libssh2");
    }

    void kerberosCountsOnlyWithATicket()
    {
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        writeFile("bin/klist", "#!/bin/sh\ntest -e ~/ticket\n");
        qputenv("PATH", QFile::encodeName(QDir::home().filePath("bin:")) + path);
        QCOMPARE(whyOpenSsh("GSSAPIAuthentication yes"), "");
        writeFile("ticket", "");
        QCOMPARE(whyOpenSsh("GSSAPIAuthentication yes"), "Kerberos");
        QCOMPARE(whyOpenSsh("GSSAPIAuthentication no"), "");
    }

    void trustsAHostByItsCertificate()
    {
        shell("cd /run/cluster/keys; ssh-keygen -s stranger -I host -h -n login1 host_ed25519.pub; "
              "echo @cert-authority '*' $(cat stranger.pub) >~/.ssh/known_hosts");
        QCOMPARE(loggedInAs("ada@"_L1 + startSshd("HostCertificate /run/cluster/keys/host_ed25519-cert.pub")), "ada");
    }

    void eachOfTwoHopsHasItsOwnPrompts()
    {
        writeSshConfig(
            "Host far\n HostName gpu1\n User kim\n ProxyJump otto@login1,pat@vis1\nHost lost\n ProxyJump ada@login1");
        shell("sed -i 's/^[*]/login1,gpu1/' ~/.ssh/known_hosts");
        ScriptedUser user{{rightPassword, "328482", "yes", rightPassword, rightPassword}};
        QCOMPARE(loggedInAs("far", user), "kim");
        QStringList askers;
        for (const Prompt &prompt : std::as_const(user.prompts))
            askers << prompt.host + (prompt.instructions.contains("not accepted"_L1) ? " again"_L1 : ""_L1);
        QCOMPARE(askers.join(u' '), "otto@login1 otto@login1 vis1 pat@vis1 kim@gpu1");

        ScriptedUser nobody;
        QCOMPARE(loggedInAs("far", nobody), "login: Logging in as otto@login1 was cancelled.");
        VERIFY_CONTAINS(loggedInAs("lost"), "ssh: A jump host could not connect onward to lost");
        waitForNoTrace();
    }

    void borrowsTheUsersMasterAndLeavesItRunning()
    {
        writeSshConfig(u"Host shared\n HostName login1\n User ada\n ControlPath %1/%r.socket"_s.arg(QDir::homePath()));
        shell("ssh -F ~/.ssh/config -MNf shared >/dev/null 2>&1; rm ~/.ssh/id_*");
        QCOMPARE(loggedInAs("shared"), "ada");
        waitUntil([] { return shell("pgrep -u ada bash || true").isEmpty(); }, "the shell to end");

        const auto cluster = open("shared");
        shell("ssh -F ~/.ssh/config -O exit shared");
        waitUntil([&cluster] { return !cluster->isOnline(); }, "the loss to be noticed");
    }

    void aKilledCloisterLeavesNothing_data()
    {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("sign");
        QTest::newRow("logged in") << "ada@login1" << "pgrep -fxu ada 'sleep 604'";
        QTest::newRow("at a prompt") << "pat@login1" << "test -e ~/asked";
    }

    void aKilledCloisterLeavesNothing()
    {
        QFETCH(const QString, site);
        QFETCH(const QString, sign);
        const QString askpass = writeFile("ponder", "#!/bin/sh\ntouch ~/asked\nexec sleep 60\n");
        writeFile("/users/ada/hung/df", "#!/bin/sh\nexec sleep 604\n");
        writeFile("/users/ada/.bash_profile", "PATH=~/hung:$PATH\n");
        const auto restore = qScopeGuard([] { QFile::remove("/users/ada/.bash_profile"); });
        QProcess cloister;
        cloister.start("env", {"CLOISTER_SSH=openssh", "SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS="_L1 + askpass,
                               CLOISTER_PROGRAM, "status", site});
        waitUntil([&sign] { return runProgram("sh", {"-c", sign}).exit.succeeded(); }, sign);
        cloister.kill();
        cloister.waitForFinished();
        waitForNoTrace();
        waitForNoProcesses("ada");
        QCOMPARE(countInSshdLogs("Failed password"), 0);
    }
};

CLOISTER_ADD_TEST(OpenSshTest)
#include "OpenSshTest.moc"
