#include "remote/ssh/Libssh2Settings.h"
#include "remote/ssh/SshRoute.h"
#include "support/SshAgent.h"
#include "support/SshServers.h"
#include "support/VirtualDisplay.h"

using namespace cloister;
using namespace cloister::test;

namespace {

// From RHEL 9's ssh_config and its default crypto policy, with fewer kinds of key.
const QString redHatSettings = R"(GSSAPIAuthentication yes
ForwardX11Trusted yes
Ciphers aes256-gcm@openssh.com,chacha20-poly1305@openssh.com,aes256-ctr,aes128-gcm@openssh.com,aes128-ctr
MACs hmac-sha2-256-etm@openssh.com,hmac-sha1-etm@openssh.com,umac-128-etm@openssh.com,hmac-sha2-256
GSSAPIKexAlgorithms gss-curve25519-sha256-,gss-nistp256-sha256-,gss-group14-sha256-,gss-group16-sha512-
KexAlgorithms curve25519-sha256,curve25519-sha256@libssh.org,ecdh-sha2-nistp256,diffie-hellman-group14-sha256
PubkeyAcceptedAlgorithms ecdsa-sha2-*,ssh-ed25519*,rsa-sha2-*
CASignatureAlgorithms ecdsa-sha2-nistp256,ssh-ed25519,rsa-sha2-256,rsa-sha2-512
RequiredRSASize 2048)";

Output runPlainSsh(const QString &site, const QString &line, const QStringList &options = {})
{
    return runProgram("ssh",
                      options + QStringList{"-F", QDir::home().filePath(".ssh/config"), "ssh://"_L1 + site, line});
}

QString printedByPlainSsh(const QString &site, const QString &line, const QStringList &options = {})
{
    const Output output = runPlainSsh(site, line, options);
    QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
    return output.standardOutput.trimmed();
}

QString printedByCloister(Cluster &cluster, const QString &line, Command::Mode mode = Command::Mode::Capture)
{
    return runOn(cluster, {.program = "bash", .arguments = {"-c", line}, .mode = mode}).standardOutput.trimmed();
}

// A server that logs at DEBUG1 names the key exchange, the host key and each direction's cipher, MAC and compression.
QString lastAlgorithmsOf(const QString &server)
{
    return shell(
        u"grep -E 'kex: .*(algorithm|cipher)' /var/log/sshd-%1.log | tail -n 4"_s.arg(server.section(u':', 1)));
}

} // namespace

// Cloister does what plain ssh does with the same settings, by the client that it chooses and by the system's ssh.
class SshSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("chosen") << QByteArray();
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void init()
    {
        QFETCH_GLOBAL(const QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        waitForNoProcesses("ada");
        setUpLogin();
        writeSshConfig({});
    }

    void libssh2IsChosenOnlyIfItHonoursEverySetting()
    {
        qunsetenv("CLOISTER_SSH");
        const VirtualDisplay display({});
        const auto reasonFor = [](const QString &settings) {
            writeSshConfig(settings);
            return valueOf(SshRoute::find("ada@login1")).whyOpenSsh;
        };
        for (const QString &settings : QStringList{"", "Include /etc/ssh/ssh_config", redHatSettings, "Compression yes",
                                                   "IdentityFile ~/.ssh/%r@%h", "LogLevel ERROR"})
            QCOMPARE(reasonFor(settings), "");
        for (const QString &setting : QStringList{"AddressFamily inet", "CheckHostIP yes", "ForwardX11Trusted no",
                                                  "KexAlgorithms ^sntrup761x25519-sha512", "ProxyCommand nc %k %p",
                                                  "PubkeyAcceptedAlgorithms ssh-ed25519", "RekeyLimit 1G",
                                                  "ServerAliveInterval 30", "XAuthLocation /opt/X11/bin/xauth"})
            QCOMPARE(reasonFor(setting), setting.section(u' ', 0, 0));

        const SshConfig newer = SshConfig::parse(shell("ssh -F none -G login1") + "\nfromthefuture no"_L1, "/");
        QCOMPARE(settingBeyondLibssh2(newer, newer), "fromthefuture");
    }

    void agreesTheSameAlgorithms_data()
    {
        QTest::addColumn<QString>("settings");
        const QString classic = "KexAlgorithms curve25519-sha256\n";
        const QString ciphers = "Ciphers chacha20-poly1305@openssh.com,aes128-gcm@openssh.com\n";
        QTest::newRow("no compression") << classic + ciphers;
        QTest::newRow("compression") << classic + ciphers + "Compression yes"_L1;
        QTest::newRow("key exchange") << ciphers + "KexAlgorithms ecdh-sha2-nistp384"_L1;
        QTest::newRow("post-quantum first") << "KexAlgorithms mlkem768x25519-sha256,curve25519-sha256";
        QTest::newRow("cipher and MAC") << classic + "Ciphers aes192-ctr\nMACs hmac-sha2-512-etm@openssh.com"_L1;
        QTest::newRow("a MAC that libssh2 lacks") << classic + "Ciphers aes128-ctr\nMACs umac-128@openssh.com"_L1;
        QTest::newRow("host key") << classic + "HostKeyAlgorithms ecdsa-sha2-nistp256"_L1;
        QTest::newRow("RHEL") << redHatSettings;
    }

    void agreesTheSameAlgorithms()
    {
        QFETCH(const QString, settings);
        static const QString server = startSshd("LogLevel DEBUG1");
        shell("echo '*' $(cat /run/cluster/keys/host_ecdsa.pub) >>~/.ssh/known_hosts");
        writeSshConfig(settings);
        printedByPlainSsh("ada@"_L1 + server, "true");
        const QString expected = lastAlgorithmsOf(server);
        VERIFY_CONTAINS(expected, "compression: ");
        const auto cluster = open("ada@"_L1 + server);
        QCOMPARE(lastAlgorithmsOf(server), expected);
        const QByteArray text = QByteArray("0123456789").repeated(50'000);
        QVERIFY(runOn(*cluster, {.program = "cat", .input = text}).standardOutput == QLatin1StringView(text));
    }

    void libssh2PrefersAesUnlessCiphersAreChosen()
    {
        qunsetenv("CLOISTER_SSH");
        const QString server = startSshd("LogLevel DEBUG1");
        writeSshConfig("");
        open("ada@"_L1 + server);
        VERIFY_CONTAINS(lastAlgorithmsOf(server), "cipher: aes128-gcm");
    }

    void refusesWhatSshRefuses_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("reason");
        const QString rsaOnly = "PubkeyAcceptedAlgorithms rsa-sha2-512";
        const QString rsaKey = "IdentityFile /run/cluster/keys/rsa\n";
        QTest::newRow("an old key exchange")
            << "KexAlgorithms diffie-hellman-group1-sha1" << "" << "no matching key exchange";
        QTest::newRow("an old cipher") << "Ciphers 3des-cbc" << "" << "no matching cipher";
        QTest::newRow("an old signature") << "PubkeyAcceptedAlgorithms ssh-rsa" << rsaKey << "did not accept";
        QTest::newRow("a short key") << rsaOnly << rsaKey + "RequiredRSASize 3072"_L1 << "did not accept";
        QTest::newRow("a short host key")
            << "HostKey /run/cluster/keys/rsa\nHostKeyAlgorithms rsa-sha2-512"
            << "RequiredRSASize 3072\nStrictHostKeyChecking accept-new\nUserKnownHostsFile /dev/null" << "key";
        QTest::newRow("a kind of key") << "" << rsaOnly << "did not accept";
        QTest::newRow("IPv4") << "" << "AddressFamily inet6\nHostName 127.0.0.1" << "No host";
    }

    void refusesWhatSshRefuses()
    {
        QFETCH(const QString, server);
        QFETCH(const QString, settings);
        QFETCH(const QString, reason);
        const QString site = "ada@"_L1 + startSshd(server);
        writeSshConfig(settings);
        QCOMPARE(runPlainSsh(site, "true").exit.status, 255);
        VERIFY_CONTAINS(loggedInAs(site), reason);
    }

    void aPostQuantumServerAsksOnce()
    {
        QFETCH_GLOBAL(const QByteArray, client);
        const QString site = "pat@"_L1 + startSshd("KexAlgorithms mlkem768x25519-sha256");
        ScriptedUser user{{rightPassword}};
        QCOMPARE(loggedInAs(site, user), "pat");
        QCOMPARE(user.prompts.size(), 1);
        QVERIFY(valueOf(SshRoute::find(site)).usesOpenSsh());

        const QString report =
            runWithAskpass("echo correct horse", {"doctor", site}, QString::fromLatin1(client)).standardOutput;
        VERIFY_CONTAINS(report, client.isEmpty() ? u"libssh2 lacks the server's algorithms, so OpenSSH"_s
                                                 : u"because of CLOISTER_SSH"_s);
        VERIFY_CONTAINS(report, "works  Login shell");
        qputenv("CLOISTER_SSH", "libssh2");
        VERIFY_CONTAINS(loggedInAs(site), "No SSH session");
    }

    void sendsTheSameVariables_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("expected");
        QTest::newRow("none") << "" << "[][][]";
        QTest::newRow("SendEnv") << "SendEnv LC_SE?T LC_CTYPE" << "[a=b c][][POSIX]";
        QTest::newRow("SetEnv") << "SetEnv LC_SET=\"d e\" LC_CTYPE=C" << "[][d e][C]";
    }

    void sendsTheSameVariables()
    {
        QFETCH(const QString, settings);
        QFETCH(const QString, expected);
        qputenv("LC_SENT", "a=b c");
        qputenv("LC_CTYPE", "POSIX");
        const auto restore = qScopeGuard([] {
            qunsetenv("LC_SENT");
            qunsetenv("LC_CTYPE");
        });
        writeSshConfig(settings);
        const QString line = R"(echo "[$LC_SENT][$LC_SET][$LC_CTYPE]")";
        QCOMPARE(printedByPlainSsh("ada@login1", line), expected);
        const auto cluster = open("ada@login1");
        QCOMPARE(printedByCloister(*cluster, line), expected.section(u'[', 0, -2) + "[]"_L1);
        QCOMPARE(printedByCloister(*cluster, line, Command::Mode::Terminal),
                 settings.isEmpty() ? u"[][][C.UTF-8]"_s : expected);
    }

    void onlyTerminalsFollowThisComputersLocale_data()
    {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QByteArray>("locale");
        for (const QString &site : {u"ada@login1"_s, u"local"_s}) {
            QTest::addRow("%s lacks it", qPrintable(site)) << site << "de_DE.UTF-8"_ba;
            QTest::addRow("%s has it", qPrintable(site)) << site << "comma"_ba;
        }
    }

    void onlyTerminalsFollowThisComputersLocale()
    {
        QFETCH(const QString, site);
        QFETCH(const QByteArray, locale);
        shell(CLOISTER_SOURCES "/tests/support/make-locale /opt/locales");
        const QString profile = writeFile("/etc/profile.d/locales.sh", "export LOCPATH=/opt/locales\n");
        writeSshConfig("SendEnv LANG LC_*");
        qputenv("LC_ALL", locale);
        const auto restore = qScopeGuard([&profile] {
            qunsetenv("LC_ALL");
            QFile::remove(profile);
        });
        const auto cluster = open(site);
        const Output output = runOn(*cluster, {.program = "own", .script = "printf %.1f 2"});
        QCOMPARE(output.standardOutput + output.standardError, "2.0");
        VERIFY_CONTAINS(printedByCloister(*cluster, "echo [$LC_ALL]", Command::Mode::Terminal),
                        u"[%1]"_s.arg(QString::fromLatin1(locale)));
    }

    void commandsKeepTheLoginsUtf8()
    {
        writeSshConfig("SetEnv LC_ALL=C.UTF-8");
        QCOMPARE(printedByCloister(*open("ada@login1"), "locale charmap; echo $LC_ALL$LANG"), "UTF-8\nC");
    }

    void setEnvNamesTheTerminal()
    {
        writeSshConfig("SetEnv TERM=vt100");
        QCOMPARE(printedByCloister(*open("ada@login1"), "echo $TERM", Command::Mode::Terminal),
                 printedByPlainSsh("ada@login1", "echo $TERM", {"-tt"}));
    }

    void forwardsTheAgentOnlyIfAsked()
    {
        const SshAgent agent("/run/cluster/keys/ecdsa");
        const QString line = "ssh-add -l 2>&1; true";
        for (const QString &value : QStringList{"no", "yes", "$SSH_AUTH_SOCK"}) {
            writeSshConfig("ForwardAgent "_L1 + value);
            const QString expected = printedByPlainSsh("ada@login1", line);
            QCOMPARE(expected.contains("ECDSA"_L1), value != u"no");
            const auto cluster = open("ada@login1");
            QCOMPARE(printedByCloister(*cluster, line), expected);
            QCOMPARE(printedByCloister(*cluster, line, Command::Mode::Terminal), expected);
        }
    }

    void forwardsX11OnlyIfAsked()
    {
        const VirtualDisplay display({"-noreset"});
        const QString line = "xdpyinfo 2>/dev/null | grep -o dimensions; true";
        for (const QString &value : QStringList{"no", "yes"}) {
            writeSshConfig("ForwardX11 "_L1 + value);
            const QString expected = printedByPlainSsh("ada@login1", line);
            QCOMPARE(expected.isEmpty(), value == u"no");
            QCOMPARE(printedByCloister(*open("ada@login1"), line, Command::Mode::Terminal), expected);
        }
    }

    // XTEST, which fakes key presses, is hidden from untrusted programs.
    void trustsAJobsWindowsOnlyIfSshWould()
    {
        const VirtualDisplay display({"-noreset"});
        const QString line = "xdpyinfo | grep -o -e XTEST -e dimensions | xargs";
        for (const QString &value : QStringList{"no", "yes"}) {
            writeSshConfig("ForwardX11Trusted "_L1 + value);
            const QString expected = printedByPlainSsh("ada@login1", line, {"-X"});
            QCOMPARE(expected, value == u"no" ? "dimensions" : "XTEST dimensions");
            const Command job{
                .program = "bash", .arguments = {"-c", line}, .mode = Command::Mode::Terminal, .forwardsX11 = true};
            QCOMPARE(runOn(*open("ada@login1"), job).standardOutput.trimmed(), expected);
        }
    }

    void findsAKeyByVariablesAndTokens_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"${KEY_NAME}", "%C", "%L", "%k", "key%j", "%r@%h%%"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }

    void findsAKeyByVariablesAndTokens()
    {
        QFETCH(const QString, name);
        qputenv("KEY_NAME", "work");
        // ssh -G expands the same tokens in a ControlPath.
        const QString expanded = shell(shellJoin({"ssh", "-F", "none", "-G", "-S", name, "ada@login1"})
                                       + " 2>/dev/null | sed -n 's/^controlpath //p'"_L1);
        shell("mv ~/.ssh/id_ed25519 ~/.ssh/"_L1 + shellQuote(expanded));
        writeSshConfig("IdentityFile ${HOME}/.ssh/"_L1 + name);
        QCOMPARE(loggedInAs("ada@login1"), printedByPlainSsh("ada@login1", "whoami"));
        writeSshConfig("IdentityFile ~/.ssh/"_L1 + name);
        QCOMPARE(loggedInAs("ada@login1"), "ada");
    }

    void forwardsTheSamePorts()
    {
        const QString line = "head -c 7 </dev/tcp/127.0.0.1/2999";
        for (const QString &kind : QStringList{"LocalForward", "RemoteForward"}) {
            writeSshConfig(kind + " 127.0.0.1:2999 vis1:22"_L1);
            QCOMPARE(printedByPlainSsh("ada@login1", line), "SSH-2.0");
            waitUntil([] { return shell("ss -Htln sport 2999").isEmpty(); }, "ssh's port to close");
            QCOMPARE(printedByCloister(*open("ada@login1"), line), "SSH-2.0");
            waitUntil([] { return shell("ss -Htln sport 2999").isEmpty(); }, "Cloister's port to close");
        }
    }

    void aPortThatIsTakenNeverStopsTheLogin()
    {
        const QString forward = "LocalForward 127.0.0.1:22 vis1:22\n";
        writeSshConfig(forward);
        QCOMPARE(loggedInAs("ada@login1"), printedByPlainSsh("ada@login1", "whoami"));
        writeSshConfig(forward + "ExitOnForwardFailure yes"_L1);
        QCOMPARE(runPlainSsh("ada@login1", "true").exit.status, 255);
        QCOMPARE(loggedInAs("ada@login1"), "ada");
    }

    void runsTheLocalCommandAndShowsItsPrompts()
    {
        writeSshConfig(
            "Host login1\n PermitLocalCommand yes\n LocalCommand ssh -F ~/.ssh/config pat@vis1 whoami >~/.ssh/ran");
        ScriptedUser user{{rightPassword}};
        QCOMPARE(loggedInAs("ada@login1", user), "ada");
        QCOMPARE(readText(".ssh/ran"), "pat\n");
    }

    void runsAProxyCommandInTheUsersShell()
    {
        const QByteArray usual = qgetenv("SHELL");
        const auto restore = qScopeGuard([&usual] { qputenv("SHELL", usual); });
        qputenv("SHELL", "/bin/bash");
        writeSshConfig("ProxyCommand socat {-,TCP:vis1:22}");
        QCOMPARE(open("ada@login1")->identity().hostName, printedByPlainSsh("ada@login1", "hostname"));
    }

    void addsKeysToTheAgent()
    {
        const SshAgent agent("/run/cluster/keys/stranger");
        const auto heldKeys = [] {
            return shell("ssh-add -l | wc -l; ssh-add -q -d ~/.ssh/id_ed25519 2>/dev/null; true");
        };
        shell("cp /run/cluster/keys/ed25519.pub ~/.ssh/id_ed25519.pub");
        writeSshConfig("AddKeysToAgent yes");
        QCOMPARE(loggedInAs("ada@login1"), "ada");
        QCOMPARE(heldKeys(), "2");
        writeSshConfig("AddKeysToAgent ask");
        for (const QString &answer : QStringList{"no", "yes"}) {
            ScriptedUser user{{answer}};
            QCOMPARE(loggedInAs("ada@login1", user), "ada");
            QCOMPARE(heldKeys(), answer == u"yes" ? "2" : "1");
        }
    }

    void theSystemsSshLearnsAHostsOtherKeys()
    {
        qputenv("CLOISTER_SSH", "openssh");
        for (const QString &value : QStringList{"no", "yes"}) {
            shell("echo login1 $(cat /run/cluster/keys/host_ed25519.pub) >~/.ssh/known_hosts");
            writeSshConfig("UpdateHostKeys "_L1 + value);
            QCOMPARE(loggedInAs("ada@login1"), "ada");
            QCOMPARE(readText(".ssh/known_hosts").contains("ecdsa"_L1), value == u"yes");
        }
    }

    void acceptsAChangedHostKeyOnlyIfSshWould()
    {
        shell("echo login1 $(cat /run/cluster/keys/stranger.pub) >~/.ssh/known_hosts");
        writeSshConfig("StrictHostKeyChecking no");
        QCOMPARE(loggedInAs("ada@login1"), printedByPlainSsh("ada@login1", "whoami"));
        writeSshConfig("StrictHostKeyChecking accept-new");
        QCOMPARE(runPlainSsh("ada@login1", "true").exit.status, 255);
        VERIFY_CONTAINS(loggedInAs("ada@login1"), "has changed");
    }
};

CLOISTER_ADD_TEST(SshSettingsTest)
#include "SshSettingsTest.moc"
