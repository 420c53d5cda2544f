#include "support/Apps.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/window/Dashboard.h"

#include <QScopeGuard>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString sshIntoJob = "ssh -F ~/entry cloister-test-cluster";

} // namespace

class LiveJobSshTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        writeFile("entry", cloisterPrints({"ssh-config", "ada@test"}).toUtf8());
    }

    void cleanup()
    {
        cancelAllJobs();
        verifyNothingIsLeftOf("ada");
    }

    void withNoJobItSaysSo()
    {
        submit("ada", "--hold");
        VERIFY_CONTAINS(shell(u"! %1 true 2>&1"_s.arg(sshIntoJob)), "You have no running job on Test cluster");
    }

    void theShellIsInsideTheJobAndFilesGoBothWays()
    {
        const QString id = startJob("ada", "--gres=gpu:2 -w gpu2");
        startJob("ada", "-w gpu1");
        QCOMPARE(shell(sshIntoJob + " 'echo $SLURM_JOB_ID $CUDA_VISIBLE_DEVICES $HOSTNAME $USER'"_L1),
                 id + " 0,1 gpu2 ada"_L1);
        VERIFY_CONTAINS(shell(sshIntoJob + " -tt tty </dev/null"_L1), "/dev/pts/");
        QCOMPARE(shell(sshIntoJob + " 'exit 7'; echo $?"_L1), "7");

        shell("cd; head -c 9000001 /dev/urandom >sent && scp -q -F entry sent cloister-test-cluster:there && "
              "rsync -e \"ssh -F $HOME/entry\" cloister-test-cluster:there back && cmp sent back");
        shell(sshIntoJob + " 'nohup sleep 600 &>/dev/null &'"_L1); // It must not outlive the job
        // VS Code reaches its server through a forwarded port.
        VERIFY_CONTAINS(shell(sshIntoJob + " -W gpu2:22 </dev/null | head -n 1"_L1), "SSH-2.0");
        waitUntil([] { return appSteps().isEmpty(); }, "the steps to end");
    }

    void aCommandWaitsForTheSessionsThatUseItsLogin()
    {
        writeFile(".config/cloister/apps/toy.json",
                  R"({"format_version": 1, "name": "Toy", "start": "/opt/site/bin/toy-app $APP_SOCKET"})");
        ServedLink app({"app", "ada@test", "toy", "--run"});
        QProcess session;
        session.start("bash", {"-c", sshIntoJob + " cat"_L1});
        const auto echoes = [&session](const QByteArray &line) {
            session.write(line);
            return session.waitForReadyRead(90000) && session.readAll() == line;
        };
        QVERIFY(echoes("before\n"));
        shell("pkill -INT -f '^[^ ]*cloister app '");
        waitUntil([&app] { return app.notes().contains("waits until it closes"_L1); }, "the command to say so");
        QVERIFY(echoes("after\n"));
        session.closeWriteChannel();
        QVERIFY(session.waitForFinished(90000));
        QCOMPARE(app.awaitEnd(), 0);
    }

    void anEntryCanNameItsJob()
    {
        const QString id = startJob("ada", "");
        startJob("ada", "--gres=gpu:1");
        VERIFY_CONTAINS(cloisterRefuses({"ssh-config", "ada@test", "--job", "abc"}), "is not a job's ID");
        writeFile("fixed", cloisterPrints({"ssh-config", "ada@test", "--job", id}).toUtf8());
        QCOMPARE(shell(u"ssh -F ~/fixed cloister-test-cluster-%1 printenv SLURM_JOB_ID"_s.arg(id)), id);
    }

    void onlyItsOwnKeyGetsIn()
    {
        startJob("ada", "");
        VERIFY_CONTAINS(shell("sed 's|IdentityFile.*|IdentityFile /run/cluster/keys/ed25519|' ~/entry >~/other; "
                              "! ssh -F ~/other cloister-test-cluster true 2>&1"),
                        "Permission denied (publickey)");
    }

    void aPolicyCanForbidIt()
    {
        startJob("ada", "");
        shell(
            R"(mkdir -p /etc/cloister; echo '{"format_version": 2, "ssh_in_jobs": false}' >/etc/cloister/policy.json)");
        const auto removal = qScopeGuard([] { shell("rm -r /etc/cloister"); });
        VERIFY_CONTAINS(shell(u"! %1 true 2>&1"_s.arg(sshIntoJob)), "does not allow SSH into a job");
        QCOMPARE(appSteps(), QStringList());
    }

    void theWindowsLoginIsUsedAndItsEntryIsAddedOnce()
    {
        const QString chosen = startJob("ada", "'--chdir=/tmp'");
        startJob("ada", "--gres=gpu:1");
        const QByteArray own = "ServerAliveCountMax 4\r\nHost elsewhere\n  User me\n";
        writeFile("dotfiles/config", own);
        writeFile("bin/code", "#!/bin/sh\necho \"$@\" >>~/code-was-given\n");
        shell("chmod +x ~/bin/code; ln -s ../dotfiles/config ~/.ssh/config");
        qputenv("PATH", QDir::homePath().toUtf8() + "/bin:" + qgetenv("PATH"));

        Screen screen;
        screen.connectTo("ada@test");
        screen.window().dashboard()->showPage("job", chosen);
        screen.pick("waysIn", "Open in VS Code");
        screen.waitFor("Host cloister-test-cluster");
        QCOMPARE(shell("cat ~/.ssh/config"), own.trimmed());
        screen.click("confirm");
        screen.waitFor("VS Code is opening");
        screen.pick("waysIn", "Open in VS Code");
        waitUntil([] { return shell("cat ~/code-was-given 2>/dev/null || true").count(u'\n') == 1; }, "VS Code, twice");
        VERIFY_CONTAINS(shell("cat ~/code-was-given"),
                        "--folder-uri vscode-remote://ssh-remote+cloister-test-cluster/tmp");
        QCOMPARE(shell("test -L ~/.ssh/config && grep -c ProxyCommand ~/dotfiles/config"), "1");
        VERIFY_CONTAINS(shell("ssh -G -F ~/.ssh/config elsewhere"), "serveralivecountmax 4");

        // Another Cloister, with a login of its own, keeps to the window's choice.
        shell("cd /tmp/cloister-0; mkdir hidden; mv [0-9a-f]* hidden");
        QCOMPARE(shellMeanwhile(sshIntoJob + " printenv SLURM_JOB_ID"_L1), chosen);
        shell("cd /tmp/cloister-0; mv hidden/* .");

        // From here on, a second login would be refused.
        shell("mv /users/ada/.ssh/authorized_keys{,.away}");
        const auto restore = qScopeGuard([] { shell("mv /users/ada/.ssh/authorized_keys{.away,}; rm ~/.ssh/config"); });
        QCOMPARE(shellMeanwhile(sshIntoJob + " printenv SLURM_JOB_ID"_L1), chosen);
        QVERIFY(!runProgram("runuser", {"-u", "bob", "--", "ls", "/tmp/cloister-0"}).exit.succeeded());
    }
};

CLOISTER_ADD_TEST(LiveJobSshTest)
#include "LiveJobSshTest.moc"
