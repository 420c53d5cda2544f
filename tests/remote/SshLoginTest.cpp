#include "support/Clusters.h"

#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString password = "correct horse";

QString loggedInAs(const QString &site, ScriptedUser &user)
{
    const auto cluster = tryToOpen(site, user);
    return cluster->isOnline() ? cluster->identity().user : valueOf(cluster->failure()).text();
}

void useOnlyKey(const QString &name)
{
    shell(u"rm -f ~/.ssh/id_*; install -m 600 /run/cluster/keys/%1 ~/.ssh/key"_s.arg(name));
    writeFile(".ssh/config", "IdentityFile ~/.ssh/key\n");
}

qsizetype failedPasswords()
{
    return readText("/var/log/sshd-login1.log").count("Failed "_L1);
}

} // namespace

class SshLoginTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { setUpLogin(); }

    void withEachKindOfKey()
    {
        for (const QString &kind : QStringList{"ed25519", "ecdsa", "rsa"}) {
            useOnlyKey(kind);
            ScriptedUser user;
            QCOMPARE(loggedInAs("ada@login1", user), "ada");
            QVERIFY(user.prompts.isEmpty());
        }
    }

    void withAPassphraseMistypedOnce()
    {
        useOnlyKey("locked");
        ScriptedUser user{{"wrong", "open sesame"}};
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        VERIFY_CONTAINS(user.prompts.value(1).instructions, "did not unlock");
    }

    void withAnAgent()
    {
        const QString socket = QDir::home().filePath("agent");
        QProcess agent;
        agent.start("ssh-agent", {"-D", "-a", socket});
        waitUntil([&socket] { return QFile::exists(socket); }, "the agent");
        shell(u"rm ~/.ssh/id_*; SSH_AUTH_SOCK=%1 ssh-add /run/cluster/keys/{stranger,ecdsa}"_s.arg(socket));
        writeFile(".ssh/config", "IdentityAgent " + socket.toUtf8());
        ScriptedUser user;
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        agent.terminate();
        agent.waitForFinished();
    }

    void withAPassword()
    {
        const qsizetype before = failedPasswords();
        ScriptedUser user{{"wrong", password}};
        QCOMPARE(loggedInAs("pat@login1", user), "pat");
        QCOMPARE(failedPasswords(), before + 1);
        VERIFY_CONTAINS(user.prompts.value(1).instructions, "not accepted");
        QVERIFY(!user.prompts[0].questions[0].echo);
    }

    void aOneTimeCodeIsAskedForOnceAndNeverStored()
    {
        ScriptedUser user{{password, "328482"}};
        const auto cluster = tryToOpen("otto@login1", user);
        QVERIFY(cluster->isOnline());
        fetch(cluster->hostLoad());
        const Command terminal{.program = "whoami", .mode = Command::Mode::Terminal};
        VERIFY_CONTAINS(runOn(*cluster, terminal).standardOutput, "otto");
        QCOMPARE(user.prompts.size(), 2);
        VERIFY_CONTAINS(user.prompts[1].questions.value(0).text, "One-time password");
        QCOMPARE(runProgram("grep", {"-r", "-e", password, "-e", "328482", "."}).standardOutput, "");
    }

    void withAKeyAndThenAPassword()
    {
        ScriptedUser user{{password}};
        QCOMPARE(loggedInAs("kim@login1", user), "kim");
    }

    void decliningSendsNoAnswer()
    {
        const qsizetype before = failedPasswords();
        ScriptedUser user;
        VERIFY_CONTAINS(loggedInAs("otto@login1", user), "cancelled");
        QCOMPARE(user.prompts.size(), 1);
        QCOMPARE(failedPasswords(), before);
    }

    void honoursAliasesAndJumpHosts()
    {
        writeFile(".ssh/config",
                  u"Host far\n HostName vis1\n User bob\n ProxyJump ada@login1\nHost *\n"
                  " IdentityFile %1/.ssh/id_ed25519\n UserKnownHostsFile %1/.ssh/known_hosts\n"_s.arg(QDir::homePath())
                      .toUtf8());
        const auto cluster = open("far");
        QCOMPARE(cluster->identity().user, "bob");
        QCOMPARE(cluster->identity().hostName, "vis1");
    }

    void aNewHostIsShownAndThenRemembered()
    {
        writeFile(".ssh/known_hosts", "# mine, with no newline");
        ScriptedUser wary;
        VERIFY_CONTAINS(loggedInAs("ada@login1", wary), "not accepted");
        ScriptedUser user{{"yes"}};
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        QCOMPARE(user.prompts.size(), 1);
        VERIFY_CONTAINS(user.prompts[0].instructions,
                        shell("ssh-keygen -l -f /run/cluster/keys/host_ed25519.pub | cut -d' ' -f2"));
        QVERIFY(readText(".ssh/known_hosts").startsWith("# mine, with no newline\n"_L1));
    }

    void aChangedOrRevokedHostKeyIsRefusedBeforeAnyPrompt()
    {
        ScriptedUser user{{password}};
        shell("echo login1 $(cat /run/cluster/keys/stranger.pub) >~/.ssh/known_hosts");
        VERIFY_CONTAINS(loggedInAs("pat@login1", user), "has changed");
        shell("echo @revoked login1 $(cat /run/cluster/keys/host_ed25519.pub) >~/.ssh/known_hosts");
        VERIFY_CONTAINS(loggedInAs("pat@login1", user), "revoked");
        QVERIFY(user.prompts.isEmpty());
    }

    void aHostKnownByAnotherKeyTypeIsNotNew()
    {
        shell("echo login1 $(cat /run/cluster/keys/host_ecdsa.pub) >~/.ssh/known_hosts; ssh-keygen -H -f "
              "~/.ssh/known_hosts");
        ScriptedUser user;
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
    }

    void aFailureNamesItsCause()
    {
        ScriptedUser user;
        VERIFY_CONTAINS(loggedInAs("ada@nowhere.invalid", user), "No host called nowhere.invalid");
        VERIFY_CONTAINS(loggedInAs("ada@login1:2", user), "could not be reached on port 2");
        useOnlyKey("stranger");
        VERIFY_CONTAINS(loggedInAs("ada@login1", user), "did not accept the login for ada");
    }
};

CLOISTER_TEST_MAIN(SshLoginTest)
#include "SshLoginTest.moc"
