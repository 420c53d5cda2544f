#include "base/Json.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/workshop/PackSource.h"
#include "model/LoginNotices.h"
#include "remote/ssh/BusyServer.h"
#include "remote/ssh/SshWording.h"
#include "support/PackWindow.h"
#include "support/SshServers.h"
#include "widgets/window/Dashboard.h"

#include <QLineEdit>
#include <QProcess>
#include <QTcpServer>
#include <QTcpSocket>

using namespace cloister;
using namespace cloister::test;

namespace {

constexpr int classSize = 30;
const QString classEnvironment = "/projects/alpha/envs/class";

QStringList learnerNames()
{
    QStringList names;
    for (int number = 1; number <= classSize; ++number)
        names << u"learner%1"_s.arg(number);
    return names;
}

QString writeClassPack(const QString &host, const QString &reservation)
{
    const Json pack{{"format_version", 1},
                    {"title", "GPU day"},
                    {"site", {{"host", host}}},
                    {"account", "course"},
                    {"reservation", reservation},
                    {"environment", classEnvironment},
                    {"job", {{"kind", "batch"}, {"partition", "gpu"}, {"time", "5m"}, {"command", "lesson"}}},
                    {"caps", {{"gpus", 1}, {"time", "10m"}, {"jobs", 1}}}};
    return writeFile("gpu-day.cloister", QByteArray::fromStdString(pack.dump()));
}

// The real program, on a laptop of its own.
std::unique_ptr<QProcess> startLearner(const QString &name, const QString &client, const QString &pack)
{
    const QString home = "/tmp/"_L1 + name;
    writeFile(home + "/.ssh/known_hosts"_L1, readText(".ssh/known_hosts").toUtf8());
    auto process = std::make_unique<QProcess>();
    process->setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
    process->setStandardErrorFile(home + "/errors"_L1);
    process->start("env", {"HOME="_L1 + home, "XDG_RUNTIME_DIR="_L1 + home, "CLOISTER_SSH="_L1 + client,
                           "SSH_ASKPASS=/tmp/askpass", "SSH_ASKPASS_REQUIRE=force", CLOISTER_PROGRAM, "job",
                           name + u'@' + pack, "--trust", "--run"});
    return process;
}

} // namespace

class LivePackTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell(shellJoin(QStringList{CLOISTER_SOURCES "/tests/cluster/enrol-class"} + learnerNames()));
        shell("scontrol create reservation ReservationName=today StartTime=now Duration=60 Nodes=gpu[1-2] "
              "Accounts=course PartitionName=gpu");
        shell("scontrol create reservation ReservationName=tomorrow StartTime=now+1day Duration=60 Nodes=gpu1 "
              "Accounts=course");
    }

    void cleanup() { qunsetenv("CLOISTER_SSH"); }

    // Nobody types until all are at the prompt, or for 20 s, which is the worst that a room can do to sshd. It
    // turns away 30% to 45% of those after the tenth, so the chance that it turns away nobody is under 1 in 10,000.
    void aWholeClassSignsInTogether()
    {
        const QString server =
            startSshd("AuthenticationMethods keyboard-interactive\nPerSourcePenalties yes",
                      "auth requisite pam_unix.so\nauth required pam_oath.so usersfile=${HOME}/.oath");
        VERIFY_CONTAINS(shell("/usr/sbin/sshd -T -f /run/cluster/sshd-"_L1 + server.section(u':', 1)),
                        "maxstartups 10:30:100");
        writeFile("/tmp/askpass",
                  "#!/bin/sh\necho \"$1\" >>~/asked\n"
                  "case $1 in *OATH*) echo 328482 ;; *) flock -s /tmp/desk echo correct horse ;; esac\n");
        QProcess trainer;
        trainer.start("flock", {"/tmp/desk", "sh", "-c", "echo held; cat"});
        QVERIFY(trainer.waitForReadyRead());

        const QString pack = writeClassPack(server, "today");
        const QStringList names = learnerNames();
        std::vector<std::unique_ptr<QProcess>> learners;
        for (const QString &name : names)
            learners.push_back(startLearner(name, learners.size() % 2 == 0 ? u"libssh2"_s : u"openssh"_s, pack));
        std::ignore = QTest::qWaitFor(
            [&names] {
                return std::ranges::all_of(
                    names, [](const QString &name) { return QFile::exists(u"/tmp/%1/asked"_s.arg(name)); });
            },
            QDeadlineTimer(20s));
        trainer.closeWriteChannel();
        QVERIFY(trainer.waitForFinished());

        int turnedAway = 0;
        QStringList ids;
        for (const auto &learner : learners) {
            const QString home = "/tmp/"_L1 + names[ids.size()];
            QVERIFY(learner->state() == QProcess::NotRunning || learner->waitForFinished(300'000));
            QVERIFY2(learner->exitCode() == 0, qPrintable(home + u'\n' + readText(home + "/errors"_L1)));
            ids << QString::fromUtf8(learner->readAllStandardOutput()).trimmed();
            turnedAway += readText(home + "/errors"_L1).contains(busyNotice()) ? 1 : 0;
            QCOMPARE(readText(home + "/asked"_L1).count(u'\n'), 2);
        }
        qInfo("%d of %d were turned away at least once", turnedAway, classSize);
        QVERIFY(turnedAway > 0 && countInSshdLogs("drop connection") > 0);
        QCOMPARE(countInSshdLogs("Accepted keyboard-interactive/pam for learner"), classSize);

        waitUntil([] { return shell("squeue -h").isEmpty(); }, "the jobs to end");
        for (int index = 0; index < classSize; ++index) {
            const QString log = readText(u"/users/%1/slurm-%2.out"_s.arg(names[index], ids[index]));
            QVERIFY2(log.contains(QRegularExpression(names[index] + R"( had GPU \d in today)"_L1)), qPrintable(log));
        }
    }

    void onlyAConnectionThatWasTurnedAwayIsTriedAgain_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "libssh2"_ba;
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void onlyAConnectionThatWasTurnedAwayIsTriedAgain()
    {
        QFETCH(QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        const QString server = startSshd("MaxStartups 1");
        QTcpSocket other;
        int notices = 0;
        const auto signInPastOther = [&](const QString &login, ScriptedUser &user) {
            other.connectToHost("login1", server.section(u':', 1).toUShort());
            QVERIFY(other.waitForReadyRead());
            auto cluster = std::make_unique<Cluster>(valueOf(sites().resolve(login + server)), sites());
            cluster->open([&](const Prompt &prompt, const auto &reply) {
                if (prompt.isBusyNotice) {
                    ++notices;
                    other.abort();
                }
                user.prompter()(prompt, reply);
            });
            waitUntil([&cluster] { return cluster->state() != Cluster::State::Connecting; }, "the login");
            return cluster;
        };
        ScriptedUser nobody;
        const auto ada = signInPastOther("ada@", nobody);
        QVERIFY2(ada->isOnline(), qPrintable(ada->failure().value_or(Failure()).text()));
        QVERIFY(notices == 1 && !ada->neededAnswers());

        const qsizetype wrongBefore = countInSshdLogs("Failed password");
        ScriptedUser careless{.answers = {"wrong"}};
        QVERIFY(!signInPastOther("pat@", careless)->isOnline());
        QCOMPARE(notices, 2);
        QCOMPARE(countInSshdLogs("Failed password"), wrongBefore + 1);

        // This one also closes the connection with no word, but only after seeing the key.
        const QString closed = startSshd({}, "auth required pam_permit.so\naccount requisite pam_deny.so");
        QVERIFY(!loggedInAs("ada@"_L1 + closed).contains("refused the connection before"_L1));
        QCOMPARE(readText(u"/var/log/sshd-%1.log"_s.arg(closed.section(u':', 1))).count("Access denied for user"_L1),
                 1);
    }

    void aProxysOwnFailureIsNeverTriedAgain()
    {
        const auto triesOnce = [](const QString &site, ScriptedUser user = {}) {
            bool wasRetried = false;
            Cluster cluster(valueOf(sites().resolve(site)), sites());
            cluster.open([&](const Prompt &prompt, const auto &reply) {
                wasRetried |= prompt.isBusyNotice;
                user.prompter()(prompt, reply);
            });
            waitUntil([&] { return wasRetried || cluster.state() != Cluster::State::Connecting; }, "the failure");
            return !wasRetried && !cluster.isOnline();
        };
        writeSshConfig("Host broken\n ProxyCommand false\nHost far\n ProxyJump pat@login1\n"
                       "Host hushed\n ProxyJump quiet\n"
                       "Host quiet\n HostName login1\n User pat\n BatchMode yes\n LogLevel QUIET");
        const qsizetype wrongBefore = countInSshdLogs("Failed password");
        QVERIFY(triesOnce("far", {.answers = {"wrong"}}));
        QCOMPARE(countInSshdLogs("Failed password"), wrongBefore + 1);
        QVERIFY(triesOnce("hushed"));
        for (const char *client : {"libssh2", "openssh"}) {
            qputenv("CLOISTER_SSH", client);
            QVERIFY2(triesOnce("broken"), client);
        }
    }

    void aServerThatAlwaysHangsUpCanBeGivenUpOn()
    {
        QTcpServer banning;
        QVERIFY(banning.listen(QHostAddress::LocalHost));
        int tries = 0;
        connect(&banning, &QTcpServer::newConnection, this, [&] {
            ++tries;
            banning.nextPendingConnection()->close();
        });
        Screen screen;
        screen.fill("host", u"ada@127.0.0.1:%1"_s.arg(banning.serverPort()));
        screen.click("connect");
        screen.waitFor("if the site has blocked your address");
        waitUntil([&tries] { return tries > 1; }, "a second try");
        screen.click("decline");
        screen.waitFor("refused the connection before");
        QVERIFY(tries < 12);
    }

    void aFileMayGiveAPortAsItIsTyped()
    {
        const QString pack = writeClassPack(startSshd({}), "today");
        for (const char *client : {"libssh2", "openssh"}) {
            qputenv("CLOISTER_SSH", client);
            QCOMPARE(loggedInAs("ada@"_L1 + pack), "ada");
        }
    }

    void patienceHasAnEnd()
    {
        int tries = 0;
        const auto refuse = [&tries]() -> Result<void> {
            ++tries;
            return fail(turnedAway("h", {}));
        };
        const auto agree = [](const Prompt &) { return Answers(QStringList()); };
        VERIFY_CONTAINS(errorOf(retryWhileServerIsBusy(refuse, {.hostName = "h"}, agree, 1ms)),
                        "busy with other logins");
        QCOMPARE(std::exchange(tries, 0), 12);
        QVERIFY(!retryWhileServerIsBusy(refuse, {.hostName = "h"}, [](const Prompt &) { return Answers(); }, 1ms));
        QCOMPARE(tries, 1);
    }

    void aJobSaysWhyItWouldWait()
    {
        const auto refusal = [](const QString &reservation, const QStringList &options) {
            return cloisterRefuses(
                QStringList{"job", "bob@"_L1 + writeClassPack("login1", reservation), "--trust", "--run"} + options);
        };
        VERIFY_CONTAINS(refusal("tomorrow", {"--kind", "shell"}), "tomorrow, has not begun. This job would wait until");
        VERIFY_CONTAINS(refusal("yesterday", {}), "is over, has not been made yet");
        startJob("bob", "--account course --reservation today");
        VERIFY_CONTAINS(refusal("today", {}), "allows each person 1 job at once, and you have 1");
        QCOMPARE(shell("squeue -h -o %u"), "bob");
        cancelAllJobs();
    }

    void aPackCanBeMadeFromATypedLogin()
    {
        Cluster cluster(Site{.id = "ada@login1", .name = "ada@login1", .destination = "ada@login1"}, sites());
        QCOMPARE(valueOf(resultOf(gatherPackSource(cluster, this))).form["site.host"], "login1");
    }

    void aTrainerMakesAPackAndALearnerDropsIt()
    {
        writeSshConfig("Host work\n HostName login1\n User ada");
        asUser("ada", "mkdir -p env/bin /projects/alpha/closed/bin && chmod 700 /projects/alpha/closed");
        const QString file = QDir::home().filePath("download.cloister");
        {
            Screen trainer;
            trainer.connectTo("work");
            QVERIFY(rememberJobForm(trainer.window().dashboard()->cluster(), {.kind = JobForm::Kind::Batch,
                                                                              .account = "course",
                                                                              .partition = "gpu",
                                                                              .environment = "/users/ada/env",
                                                                              .command = "lesson",
                                                                              .folder = "/users/ada/day",
                                                                              .reservation = "today",
                                                                              .mail = "END",
                                                                              .mailTo = "ada@example.org"}));
            openPackMaker(trainer);
            trainer.fill("title", "GPU day");
            for (const char *words :
                 {"points into your home folder", "e-mail settings were left out", "Your own login"})
                trainer.waitFor(QString::fromLatin1(words));
            QVERIFY(!trainer.find("savePack")->isEnabled());
            trainer.fill("environment", "/projects/alpha/closed");
            trainer.waitFor("chmod -R o+rX /projects/alpha/closed");
            QVERIFY(!trainer.find("savePack")->isEnabled());
            asUser("ada", "cd /projects/alpha && mkdir -p deep/bin deep/lib/python/site/torch && chmod -R o+rX deep && "
                          "chmod 700 deep/lib/python/site/torch");
            trainer.fill("environment", "/projects/alpha/deep");
            trainer.waitFor("site/torch is closed to them");
            trainer.fill("environment", classEnvironment);
            trainer.waitFor("Only members of alpha can use it");
            savePack(trainer, file);
        }
        const QString text = readText(file);
        QVERIFY2(!text.contains(QRegularExpression(R"(\b(ada|work)\b)")), qPrintable(text));
        VERIFY_CONTAINS(text, "{home}/day");

        Screen learner;
        dropFile(learner, file);
        learner.waitFor("Logs in, with your password or key, to:\n    login1");
        QVERIFY(!learner.find("openPack")->isEnabled());
        learner.fill("userName", "bob smith");
        learner.click("openPack");
        learner.waitFor("is not a user name");
        learner.fill("userName", "bob");
        learner.click("openPack");
        learner.waitFor("Am I ready?");
        learner.press(Qt::CTRL | Qt::SHIFT | Qt::Key_J);
        learner.waitFor("--reservation=today");
        learner.click("run");
        learner.waitFor("bob had GPU 0 in today");
        QCOMPARE(fetch(learner.window().dashboard()->cluster().environments()).value(0).prefix, classEnvironment);

        QVERIFY(QFile::remove(file));
        learner.window().showWelcome();
        learner.click("joinWorkshop");
        QCOMPARE(learner.find<QLineEdit>("userName")->text(), "bob");
        QVERIFY(!learner.isShown("powers"));
        learner.click("openPack");
        QCOMPARE(learner.window().dashboards().size(), 1);
    }
};

CLOISTER_ADD_TEST(LivePackTest)
#include "LivePackTest.moc"
