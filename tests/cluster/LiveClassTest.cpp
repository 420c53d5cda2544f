#include "cluster/workshop/Attendance.h"
#include "cluster/workshop/ClassWatch.h"
#include "cluster/workshop/Preflight.h"
#include "support/Screen.h"
#include "support/SshServers.h"

#include <QClipboard>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString sharedEnvironment = QStringLiteral("/projects/course/env");

// A pack for the test cluster, with `changes` in place of its own fields.
QString coursePack(const Json &changes = Json::object())
{
    Json pack{{"format_version", 1},      {"title", "GPU day"},   {"contact", "grace@example.org"},
              {"site", "test"},           {"account", "alpha"},   {"reservation", "later"},
              {"job", {{"time", "10m"}}}, {"space_needed", "1G"}, {"environment", sharedEnvironment}};
    pack.update(changes);
    return writeFile("course.cloister", QByteArray::fromStdString(pack.dump()));
}

PreflightReport preflightOf(const QString &site, const QStringList &answers = {})
{
    Cluster cluster(valueOf(sites().resolve(site)), sites());
    Preflight preflight(cluster);
    ScriptedUser user{answers};
    preflight.start(user.prompter());
    waitUntil([&preflight] { return preflight.isFinished(); }, "the check");
    const QString text = preflight.report().text();
    for (const QString &answer : answers)
        QVERIFY2(!text.contains(answer), qPrintable(text));
    return preflight.report();
}

// Checks that just that step fails, and gives the report.
QString failingOnly(const QString &title, const PreflightReport &report)
{
    QStringList failing;
    for (const PreflightStep &step : report.steps) {
        if (step.fails())
            failing << step.title();
    }
    QVERIFY2(failing.join(", "_L1) == title && report.isReady() == title.isEmpty(), qPrintable(report.text()));
    return report.text();
}

void reserve(const QString &name, const QString &settings)
{
    shell(u"scontrol create reservation ReservationName=%1 Duration=120 %2"_s.arg(name, settings));
}

// "bob failed: exit code 3", one to a line, and then the caveats.
QString rollOf(ClassWatch &watch)
{
    const Attendance roll = takeAttendance(fetch(watch), QDateTime::currentDateTimeUtc());
    QStringList lines;
    for (const Attendee &learner : roll.learners)
        lines << u"%1 %2: %3"_s.arg(learner.user, keyword(learner.state), learner.brief);
    return (lines + roll.caveats).join(u'\n');
}

QString rollFor(const QString &site, const QString &reservation)
{
    const auto cluster = open(site);
    ClassWatch watch(*cluster);
    watch.choose(reservation);
    return rollOf(watch);
}

} // namespace

class LiveClassTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell("install -d -m 755 /projects/course{,/env,/env/bin,/env/lib}; install /bin/true "
              "/projects/course/env/bin/python");
        // ghost's account is ready before the Unix user is.
        shell("sacctmgr -i add account pupils parent=alpha; sacctmgr -i add user ghost account=pupils || true");
        reserve("later", "StartTime=now+3days Nodes=gpu1 PartitionName=gpu Users=ada,bob,otto");
        reserve("today", "StartTime=now Nodes=gpu2 Accounts=alpha Users=-kim");
        reserve("group", "StartTime=now+1days Nodes=gpu1 Groups=alpha");
    }

    void aLearnerIsReadyDaysAheadAndNothingChanges()
    {
        const QString files = shell("find /users/otto /nobackup/projects/alpha | sort");
        const PreflightReport report = preflightOf("otto@"_L1 + coursePack(), {rightPassword, "328482"});
        const QString text = failingOnly({}, report);
        QCOMPARE(std::ranges::count(report.steps, Finding::Verdict::Works, &PreflightStep::verdict), 7);
        VERIFY_CONTAINS(text, "Ready: otto on Test cluster");
        VERIFY_CONTAINS(text, "The reservation later begins in 2 d 23 h");
        QCOMPARE(shell("squeue -a -h -t all"), "");
        QCOMPARE(shell("find /users/otto /nobackup/projects/alpha | sort"), files);

        failingOnly({}, preflightOf("bob@"_L1 + coursePack({{"reservation", "today"}})));
        failingOnly({}, preflightOf("bob@"_L1 + coursePack({{"reservation", "group"}})));
        failingOnly({}, preflightOf("bob@test"));
    }

    void eachWayOfNotBeingReadyIsNamed()
    {
        const auto bobWith = [](const Json &changes) { return preflightOf("bob@"_L1 + coursePack(changes)); };
        VERIFY_CONTAINS(failingOnly("Account", bobWith({{"account", "gamma"}})),
                        "not in the account gamma. Yours: alpha");
        VERIFY_CONTAINS(failingOnly("Reservation", bobWith({{"reservation", "gone"}})),
                        "does not list the reservation");
        VERIFY_CONTAINS(failingOnly("Space", bobWith({{"space_needed", "30G"}})), "needs 30");
        VERIFY_CONTAINS(failingOnly("Environment", bobWith({{"environment", "/projects/none"}})), "no environment at");
        // The reservation has none of that partition's nodes, which Slurm tells only if it is asked about the day.
        VERIFY_CONTAINS(failingOnly("Trial job", bobWith({{"job", {{"partition", "infer"}}}})), "configuration");

        const QString stranger = failingOnly("Reservation", preflightOf("pat@"_L1 + coursePack(), {rightPassword}));
        VERIFY_CONTAINS(stranger, "pat is not allowed to use the reservation later");
        VERIFY_CONTAINS(stranger, "Ask your trainer: grace@example.org");
        const QString today = coursePack({{"reservation", "today"}});
        VERIFY_CONTAINS(failingOnly("Reservation", preflightOf("kim@"_L1 + today, {rightPassword})),
                        "kim is not allowed");
        const QString asBeta = coursePack({{"reservation", "today"}, {"account", "beta"}});
        VERIFY_CONTAINS(failingOnly("Reservation", preflightOf("ada@"_L1 + asBeta)), "account beta is not allowed");

        for (const QString &closed : QStringList{"/projects/course", sharedEnvironment + "/lib"_L1}) {
            shell("chmod 700 "_L1 + closed);
            const PreflightReport report = bobWith(Json::object());
            shell("chmod 755 "_L1 + closed);
            VERIFY_CONTAINS(failingOnly("Environment", report), u"You may not use %1."_s.arg(closed));
        }
    }

    void aFailedLoginSaysWhatToDo_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "libssh2"_ba;
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void aFailedLoginSaysWhatToDo()
    {
        QFETCH(const QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        const auto restore = qScopeGuard([] { qunsetenv("CLOISTER_SSH"); });
        const QString pack = u'@' + coursePack();
        VERIFY_CONTAINS(failingOnly("Login", preflightOf("Bob"_L1 + pack)), "nearly always in lower case");
        VERIFY_CONTAINS(failingOnly("Login", preflightOf("pat"_L1 + pack, {"hunter2"})),
                        "did not accept that password");
        VERIFY_CONTAINS(failingOnly("Login, Login code", preflightOf("otto"_L1 + pack, {rightPassword})),
                        "none was given");
        VERIFY_CONTAINS(failingOnly("Login, Login code", preflightOf("otto"_L1 + pack, {rightPassword, "111111"})),
                        "you are not enrolled");
        VERIFY_CONTAINS(failingOnly("Login", preflightOf("ada@login1:2")), "could not be reached");

        shell("chage -d 0 olga; chage -E 1 max");
        VERIFY_CONTAINS(failingOnly("Login", preflightOf("olga"_L1 + pack)), "Your password has expired");
        VERIFY_CONTAINS(failingOnly("Login", preflightOf("max"_L1 + pack)), "has expired or is locked");

        writeFile("/users/zed/.zprofile", "echo 'Your new secret key is JBSWY3DPEHPK3PXP'; exit\n");
        const QString enrolling = failingOnly("Login, Login code", preflightOf("zed"_L1 + pack));
        VERIFY_CONTAINS(enrolling, "You are not enrolled");
        QVERIFY(!enrolling.contains("JBSW"_L1));
    }

    void theCommandExitsWithTheVerdict()
    {
        const Output ready = runCloister({"preflight", "bob@"_L1 + coursePack(), "--trust", "--json"});
        QVERIFY2(ready.exit.succeeded(), qPrintable(ready.standardOutput + ready.standardError));
        QCOMPARE(Json::parse(ready.standardOutput.toStdString())["ready"], true);
        const Output refused = runCloister({"preflight", "nobody-here@"_L1 + coursePack(), "--trust"});
        QCOMPARE(refused.exit.status, 1);
        VERIFY_CONTAINS(refused.standardOutput, "NOT READY: nobody-here");
        VERIFY_CONTAINS(refused.standardError, "grace@example.org");
    }

    void theWindowOffersTheCheckAfterAFailedLogin()
    {
        const QString pack = coursePack({{"site", {{"host", "ssh://login1:22"}}}});
        QCOMPARE(runCloister({"preflight", "bob@"_L1 + pack, "--trust"}).exit.status, 0);
        Screen screen;
        screen.window().openSite("Bob@"_L1 + pack);
        screen.click("offerPreflight");
        screen.waitFor("You are not ready yet");
        screen.click("copyPreflight");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "NOT READY: Bob");
        screen.fill("preflightUser", "bob smith");
        screen.click("checkAgain");
        screen.waitFor("is not a user name");
        screen.fill("preflightUser", "bob");
        screen.click("checkAgain");
        screen.waitFor("You are ready");
        screen.waitFor("This name works");
    }

    void theClassIsListedTroubleFirst()
    {
        waitForState(submit("bob", "--reservation=today", "exit 3"), "FAILED");
        waitForState(submit("ada", "--reservation=today", "true"), "COMPLETED");
        const QString running = startJob("pat", "--reservation=today --gres=gpu:4");
        const QString waiting = submit("otto", "--reservation=today --gres=gpu:1");
        submit("tess", "-w gpu2");
        waitUntil([&waiting] { return jobField(waiting, "Reason") != u"None"; }, "Slurm's reason");

        const auto cluster = open("ada@test");
        ClassWatch watch(*cluster);
        const QString roll = rollOf(watch);
        QVERIFY2(roll.startsWith("bob failed: exit code 3\ntess waiting: not in the reservation\n"
                                 "otto waiting: the reservation is full\nfinn not_started"_L1),
                 qPrintable(roll));
        VERIFY_CONTAINS(roll, "ghost not_started");
        VERIFY_CONTAINS(roll, "pat running: on gpu2");
        QVERIFY2(roll.endsWith("ada finished: finished without an error"_L1) && !roll.contains("kim"_L1),
                 qPrintable(roll));

        // A later poll is one scontrol and one squeue.
        int commands = 0;
        const QObject counting;
        connect(&cluster->connection(), &Connection::commandStarted, &counting, [&commands] { ++commands; });
        shell("scancel "_L1 + running);
        waitForState(waiting, "RUNNING");
        VERIFY_CONTAINS(rollOf(watch), "otto running");
        QCOMPARE(commands, 2);

        submit("bob", "--reservation=later -t 10");
        watch.choose("later");
        waitUntil(
            [&watch] { return rollOf(watch).startsWith("bob waiting: its reservation has not begun\nada not"_L1); },
            "the future reservation's roll");
        VERIFY_CONTAINS(rollFor("ada@test", "group"), "members of a Unix group");

        const Output listed = runCloister({"class", "ada@test", "--reservation", "today", "--json"});
        QCOMPARE(Json::parse(listed.standardOutput.toStdString())["counts"]["failed"], 1);
        VERIFY_CONTAINS(cloisterRefuses({"class", "ada@test", "--reservation", "gone"}),
                        "It lists: later, today, group");
    }

    // It needs the last test's jobs, and leaves the cluster without accounting.
    void whatSlurmHidesIsSaid()
    {
        const auto rollBecomes = [](const QString &part) {
            QString roll;
            if (!QTest::qWaitFor([&] { return (roll = rollFor("ada@test", "today")).contains(part); }, 30s))
                VERIFY_CONTAINS(roll, part);
            return roll;
        };
        shell("echo PrivateData=jobs,reservations >>/etc/slurm/slurm.conf; scontrol reconfigure");
        waitUntil([] { return runProgram("scontrol", {"show", "config"}).standardOutput.contains("jobs,res"_L1); },
                  "the controller");
        VERIFY_CONTAINS(rollBecomes("otto running"), "These come from accounting");
        const QString hidden = failingOnly("Reservation", preflightOf("pat@"_L1 + coursePack(), {rightPassword}));
        VERIFY_CONTAINS(hidden, "pat is not allowed");

        shell("echo PrivateData=jobs >>/etc/slurm/slurmdbd.conf; sacctmgr -i reconfigure");
        VERIFY_CONTAINS(rollBecomes("only yours are shown"), "bob hidden");
        shell("sacctmgr -i add coordinator account=alpha names=ada");
        QVERIFY(!rollBecomes("otto running").contains("PrivateData"_L1));

        shell("kill $(cat /run/slurmdbd.pid)");
        VERIFY_CONTAINS(rollBecomes("accounting is unavailable"), "bob failed");
    }
};

CLOISTER_ADD_TEST(LiveClassTest)
#include "LiveClassTest.moc"
