#include "cluster/storage/StorageWatch.h"
#include "support/SshAgent.h"
#include "support/SshServers.h"
#include "support/Transfers.h"

using namespace cloister;
using namespace cloister::test;

namespace {

const QString password = rightPassword;
const QString firstCode = "328482";
const QString askForPassword = "auth requisite pam_unix.so nodelay\n";
const QString askForCode = "auth requisite pam_oath.so usersfile=/etc/users.oath\n";
const QString letIn = "auth required pam_permit.so\n";

void useOnlyKey(const QString &name)
{
    shell(u"rm -f ~/.ssh/id_*; install -m 600 /run/cluster/keys/%1 ~/.ssh/key"_s.arg(name));
    writeFile(".ssh/config", "IdentityFile ~/.ssh/key\n");
}

void useCertifiedKey(const QString &name)
{
    useOnlyKey(name);
    shell(u"cp /run/cluster/keys/%1.pub ~/.ssh/key.pub"_s.arg(name));
    shell("ssh-keygen -s /run/cluster/keys/stranger -I me -n ada ~/.ssh/key.pub");
}

qsizetype failedPasswords()
{
    return countInSshdLogs("Failed password") + countInSshdLogs("PAM: Authentication failure");
}

QString fingerprintOf(const QString &key)
{
    return shell(u"ssh-keygen -l -f /run/cluster/keys/%1.pub | cut -d' ' -f2"_s.arg(key));
}

void knowOnly(const QString &start, const QString &key)
{
    writeFile(".ssh/known_hosts", (start + u' ' + readText(u"/run/cluster/keys/%1.pub"_s.arg(key))).toUtf8());
}

bool isOpenSsh()
{
    return qEnvironmentVariable("CLOISTER_SSH") == u"openssh";
}

// People and servers take their real time only on request.
QString secondsOr(int realistic)
{
    return QString::number(qEnvironmentVariableIsSet("CLOISTER_TEST_REAL_WAITS") ? realistic : 1);
}

} // namespace

// Each way of logging in, with each client.
class SshLoginTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "libssh2"_ba;
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void init()
    {
        QFETCH_GLOBAL(const QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        setUpLogin();
        waitForNoProcesses("ada");
        // The + lets a password come in front of the code.
        shell("printf 'HOTP %s + 00\\n' otto bob >/etc/users.oath");
    }

    void withEachKindOfKey()
    {
        for (const QString &kind : QStringList{"ed25519", "ecdsa", "rsa"}) {
            useOnlyKey(kind);
            QCOMPARE(loggedInAs("ada@login1"), "ada");
        }
    }

    void withAPassphraseMistypedOnce()
    {
        useOnlyKey("locked");
        ScriptedUser user{{"wrong", "open sesame"}};
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        VERIFY_CONTAINS(user.prompts.value(1).instructions, isOpenSsh() ? u"not accepted"_s : u"did not unlock"_s);
    }

    void withACertificateInAFileOrAnAgent()
    {
        const QString server = startSshd("AuthorizedKeysFile none\nTrustedUserCAKeys /run/cluster/keys/stranger.pub");
        for (const QString &kind : QStringList{"ed25519", "rsa"}) {
            useCertifiedKey(kind);
            QCOMPARE(loggedInAs("ada@"_L1 + server), "ada");
        }
        // libssh2 cannot do all of these, so the choice of client is part of the test.
        if (!isOpenSsh())
            qunsetenv("CLOISTER_SSH");
        for (const auto &[kind, leave] :
             {std::pair("ed25519", "ssh-add -d -k key; rm key*"), std::pair("rsa", "ssh-add -d -k key; rm key*"),
              std::pair("ecdsa", "ssh-add -D; ssh-add -k key; rm key")}) {
            useCertifiedKey(QString::fromLatin1(kind));
            const SshAgent agent("~/.ssh/key");
            shell("cd ~/.ssh; "_L1 + QString::fromLatin1(leave));
            QCOMPARE(loggedInAs("ada@"_L1 + server), "ada");
        }
    }

    void withAnAgentThatHoldsManyKeys()
    {
        shell("cd ~/.ssh; rm id_*; for n in {1..8}; do ssh-keygen -q -t ed25519 -N '' -f other$n; done");
        const SshAgent agent("~/.ssh/other? /run/cluster/keys/ecdsa");
        const QString refusal = loggedInAs("ada@login1");
        VERIFY_CONTAINS(refusal, "login: login1 closed the connection");
        VERIFY_CONTAINS(refusal, "IdentitiesOnly");
        QCOMPARE(loggedInAs("ada@"_L1 + startSshd("MaxAuthTries 12")), "ada");

        shell("install -m 600 /run/cluster/keys/ecdsa.pub ~/.ssh/wanted.pub");
        writeFile(".ssh/config", "IdentityFile ~/.ssh/wanted.pub\n");
        QCOMPARE(loggedInAs("ada@login1"), "ada");
        useOnlyKey("rsa");
        shell("echo IdentitiesOnly yes >>~/.ssh/config");
        QCOMPARE(loggedInAs("ada@login1"), "ada");
    }

    void aWrongPasswordIsSentOnceAndOnlyTheUserTriesAgain()
    {
        const qsizetype before = failedPasswords();
        ScriptedUser once{{"wrong"}};
        VERIFY_CONTAINS(loggedInAs("pat@login1", once), "cancelled");
        QCOMPARE(failedPasswords(), before + 1);
        ScriptedUser user{{"wrong", password}};
        QCOMPARE(loggedInAs("pat@login1", user), "pat");
        QCOMPARE(failedPasswords(), before + 2);
        VERIFY_CONTAINS(user.prompts.value(1).instructions, "not accepted");
        QVERIFY(!user.prompts[0].questions[0].echo);
    }

    void aOneTimeCodeIsAskedForOnceAndNeverStored()
    {
        ScriptedUser user{{password, firstCode}};
        const auto cluster = tryToOpen("otto@login1", user);
        QVERIFY(cluster->isOnline());
        fetch(cluster->hostLoad());
        const Command terminal{.program = "whoami", .mode = Command::Mode::Terminal};
        VERIFY_CONTAINS(runOn(*cluster, terminal).standardOutput, "otto");
        QCOMPARE(user.prompts.size(), 2);
        QCOMPARE(user.prompts[1].host, "otto@login1");
        QVERIFY(user.prompts[1].questions.value(0).text.startsWith("One-time password"_L1));
        QCOMPARE(runProgram("grep", {"-r", "-e", password, "-e", firstCode, "."}).standardOutput, "");
    }

    void withTwoFactors_data()
    {
        QTest::addColumn<QString>("methods");
        QTest::addColumn<QString>("pam");
        QTest::addColumn<QStringList>("answers");
        QTest::newRow("in one round")
            << "keyboard-interactive"
            << "auth requisite pam_oath.so usersfile=/etc/users.oath digits=6\nauth required pam_unix.so use_first_pass"
            << QStringList{password + firstCode};
        QTest::newRow("the code first") << "keyboard-interactive" << askForCode + askForPassword
                                        << QStringList{firstCode, password};
        QTest::newRow("key, then code") << "publickey,keyboard-interactive" << askForCode + letIn
                                        << QStringList{firstCode};
        QTest::newRow("key, then password") << "publickey,password" << askForPassword + letIn << QStringList{password};
        QTest::newRow("key, then nothing") << "publickey,keyboard-interactive" << letIn << QStringList();
    }

    void withTwoFactors()
    {
        QFETCH(const QString, methods);
        QFETCH(const QString, pam);
        QFETCH(const QStringList, answers);
        ScriptedUser user{answers};
        QCOMPARE(loggedInAs("bob@"_L1 + startSshd("AuthenticationMethods "_L1 + methods, pam), user), "bob");
        QCOMPARE(user.prompts.size(), answers.size());
    }

    void showsTheBannerAndInstructionsAndWaitsForAPush()
    {
        writeFile("/etc/banner", "Authorised users only.\n<b>Maintenance</b> on Monday\n");
        const QString server = startSshd("AuthenticationMethods keyboard-interactive\nBanner /etc/banner",
                                         "auth optional pam_echo.so Then approve the push.\n"_L1 + askForPassword
                                             + "auth required pam_exec.so quiet /bin/sleep "_L1 + secondsOr(60));
        ScriptedUser user{{password}};
        QCOMPARE(loggedInAs("bob@"_L1 + server, user), "bob");
        const Prompt prompt = user.prompts.value(0);
        VERIFY_CONTAINS(prompt.instructions, "Authorised users only.\n<b>Maintenance</b> on Monday");
        VERIFY_CONTAINS(prompt.instructions + prompt.questions.value(0).text, "Then approve the push.");
    }

    void anExpiredPasswordIsChangedInThePrompts()
    {
        const QString server = startSshd("AuthenticationMethods keyboard-interactive", askForPassword + letIn);
        shell("usermod -p \"$(openssl passwd -6 'correct horse')\" olga; chage -d 0 olga");
        ScriptedUser user{{password, password, "Battery-staple-9", "Battery-staple-9"}};
        QCOMPARE(loggedInAs("olga@"_L1 + server, user), "olga");
        VERIFY_CONTAINS(user.prompts.value(2).questions.value(0).text, "New password");
    }

    void decliningSendsNoAnswer()
    {
        const qsizetype before = failedPasswords();
        for (const QString &name : QStringList{"otto", "pat", "kim"}) {
            ScriptedUser user;
            QCOMPARE(loggedInAs(name + "@login1"_L1, user),
                     u"login: Logging in as %1@login1 was cancelled."_s.arg(name));
            QCOMPARE(user.prompts.size(), 1);
        }
        waitUntil([] { return shell("ss -Htn state established state close-wait").isEmpty(); },
                  "the server to hang up");
        QCOMPARE(failedPasswords(), before);
    }

    void honoursAliasesJumpHostsAndProxies()
    {
        writeSshConfig("Host far\n HostName vis1\n User bob\n ProxyJump ada@login1\n"
                       "Host hidden\n User ada\n ProxyCommand socat - TCP:gpu1:%p");
        const auto cluster = open("far");
        QCOMPARE(cluster->identity().user, "bob");
        QCOMPARE(cluster->identity().hostName, "vis1");
        QCOMPARE(open("hidden")->identity().hostName, "gpu1");
    }

    void aNewHostIsShownAndThenRemembered()
    {
        const QString server = "ada@"_L1 + startSshd({});
        writeFile(".ssh/known_hosts", "# mine, with no newline");
        ScriptedUser wary;
        VERIFY_CONTAINS(loggedInAs(server, wary), "host key: ");
        ScriptedUser user{{"yes"}};
        QCOMPARE(loggedInAs(server, user), "ada");
        QCOMPARE(loggedInAs(server), "ada");
        QCOMPARE(user.prompts.value(0).kind, Prompt::Kind::NewHost);
        VERIFY_CONTAINS(user.prompts[0].instructions, fingerprintOf("host_ed25519"));
        QVERIFY(readText(".ssh/known_hosts").startsWith("# mine, with no newline\n[login1]:22"_L1));
    }

    void aNewKeyIsComparedWithThePublishedOnes()
    {
        shell("rm ~/.ssh/known_hosts");
        for (const auto &[key, verdict] :
             {std::pair("host_ed25519", "This matches"), std::pair("stranger", "is NOT one")}) {
            const QString site =
                uR"({"format_version": 1, "name": "S", "host": "ada@login1", "fingerprints": ["%1"]})"_s;
            ScriptedUser user;
            loggedInAs(writeFile("site.json", site.arg(fingerprintOf(QString::fromLatin1(key))).toUtf8()), user);
            VERIFY_CONTAINS(user.prompts.value(0).instructions, QString::fromLatin1(verdict));
        }
    }

    void aChangedOrRevokedHostKeyIsRefusedBeforeAnyPrompt()
    {
        knowOnly("login1", "stranger");
        QVERIFY(loggedInAs("pat@login1").startsWith("host key: The host key of login1 has changed"_L1));
        knowOnly("@revoked login1", "host_ed25519");
        QVERIFY(loggedInAs("pat@login1").startsWith("host key: The key of login1 is revoked"_L1));
    }

    void aHostIsKnownByAHashAnotherKeyTypeAPortOrOneOfSeveralKeys()
    {
        knowOnly("login1", "host_ecdsa");
        shell("ssh-keygen -H -f ~/.ssh/known_hosts");
        QCOMPARE(loggedInAs("ada@login1"), "ada");
        const QString server = startSshd({});
        for (const QString &name : QStringList{"login1", "[login1]:"_L1 + server.section(u':', 1)}) {
            knowOnly(name, "host_ed25519");
            QCOMPARE(loggedInAs("ada@"_L1 + server), "ada");
        }
        shell("for key in stranger host_ed25519; do echo login1 $(cat /run/cluster/keys/$key.pub); done "
              ">~/.ssh/known_hosts");
        QCOMPARE(loggedInAs("ada@login1"), "ada");
    }

    void aFailureNamesItsCause()
    {
        VERIFY_CONTAINS(loggedInAs("ada@nowhere.invalid"), "ssh: No host called nowhere.invalid");
        VERIFY_CONTAINS(loggedInAs("ada@login1:2"), "ssh: login1 could not be reached on port 2");
        useOnlyKey("stranger");
        VERIFY_CONTAINS(loggedInAs("ada@login1"), "login: login1 did not accept the login for ada");
    }

    void withSlowChattyStartUpFilesInAnotherLocale()
    {
        shell(CLOISTER_SOURCES "/tests/support/make-locale /opt/locales");
        writeFile("/users/bob/.bash_profile",
                  "export LOCPATH=/opt/locales LC_ALL=comma TZ=JST-9; echo Grüß Gott; sleep " + secondsOr(10).toUtf8());
        const auto restore = qScopeGuard([] { QFile::remove("/users/bob/.bash_profile"); });
        const auto cluster = open("bob@login1");
        QCOMPARE(cluster->identity().home, "/users/bob");
        QCOMPARE(runOn(*cluster, {.program = "printf", .arguments = {"%.1f", "2"}}).standardOutput, "2.0");
        fetch(cluster->hostLoad());
        StorageWatch &storage = cluster->storage();
        refresh(storage);
        QVERIFY(!storage.areas().value(0).quotas.isEmpty());
    }

    void aRestrictiveServerStillGivesADashboardAndTransfers_data()
    {
        QTest::addColumn<QString>("sftp");
        QTest::newRow("SFTP is missing") << "/absent/sftp-server";
        QTest::newRow("SFTP prints text") << "/bin/echo Use the transfer node";
    }

    void aRestrictiveServerStillGivesADashboardAndTransfers()
    {
        QFETCH(const QString, sftp);
        const auto cluster =
            open("ada@"_L1 + startSshd("MaxSessions 2\nDisableForwarding yes\nSubsystem sftp "_L1 + sftp));
        verifyCopied(*cluster, uploading(writeFile("note", "hello\n"), "/users/ada"));
        QCOMPARE(shell("cat /users/ada/note && rm /users/ada/note"), "hello");
        VERIFY_CONTAINS(errorOf(resultOf(cluster->checkForwarding(qApp))), "does not allow port forwarding");

        waitUntil([] { return shell("pgrep -fu ada '[w]atch_link' || true").isEmpty(); },
                  "the transfer's session to end");
        cluster->connection().start({.program = "sleep", .arguments = {"603"}, .mode = Command::Mode::Terminal},
                                    cluster.get());
        waitUntil([] { return runProgram("pgrep", {"-fx", "sleep 603"}).exit.succeeded(); }, "the first terminal");
        const qsizetype logins = countInSshdLogs("Accepted ");
        VERIFY_CONTAINS(runOn(*cluster, {.program = "true", .mode = Command::Mode::Terminal}).exit.text(),
                        "MaxSessions");
        QCOMPARE(countInSshdLogs("Accepted "), logins);
        QCOMPARE(
            runOn(*cluster, {.program = "echo", .arguments = {"live"}, .mode = Command::Mode::Stream}).standardOutput,
            "live\n");
        fetch(cluster->hostLoad());
    }
};

CLOISTER_ADD_TEST(SshLoginTest)
#include "SshLoginTest.moc"
