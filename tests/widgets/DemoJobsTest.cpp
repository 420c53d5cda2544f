#include "base/Text.h"
#include "cluster/Cluster.h"
#include "cluster/alerts/JobAlerts.h"
#include "cluster/jobs/SavedForms.h"
#include "support/Browser.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/parts/Table.h"
#include "widgets/window/Dashboard.h"

#include <QClipboard>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QKeySequence>
#include <QProcess>
#include <QRegularExpression>

using namespace cloister;
using namespace cloister::test;

// The desktop's notification service, on a real D-Bus.
class Desktop : public QDBusVirtualObject
{
public:
    QString introspect(const QString & /*path*/) const override { return {}; }
    bool handleMessage(const QDBusMessage &message, const QDBusConnection & /*connection*/) override
    {
        QMetaObject::invokeMethod(
            this, [this, message] { shown << message.signature() + u' ' + message.arguments().value(3).toString(); });
        return true;
    }

    QStringList shown;
};

class DemoJobsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_bus.start("dbus-daemon", {"--session", "--print-address"});
        QVERIFY(m_bus.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", m_bus.readLine().trimmed());
        QDBusConnection bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
        QVERIFY(bus.registerService("org.freedesktop.Notifications")
                && bus.registerVirtualObject("/org/freedesktop/Notifications", &m_desktop));
    }

    void cleanupTestCase()
    {
        m_bus.kill();
        m_bus.waitForFinished();
    }

    void init() { forgetStoredFiles(); }

    void aNewJobDoesNotInheritAnArray()
    {
        Screen screen;
        screen.connectTo("demo");
        QVERIFY(rememberJobForm(
            screen.window().dashboard()->cluster(),
            {.kind = JobForm::Kind::Batch, .command = "echo earlier", .array = "1-40", .dependency = "singleton"}));
        screen.click("startJob");
        screen.waitFor("echo earlier");
        QVERIFY(!screen.text().contains(QRegularExpression("1-40|singleton")));
    }

    void aFirstNotebookTakesThreeClicksAndItsRepeatTwo()
    {
        Browser browser;
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("app");
        screen.click("run");
        VERIFY_CONTAINS(httpGet(browser.nextAddress()), "JupyterLab (simulated)");
        QCOMPARE(screen.clickCount(), 3);

        screen.goTo("Overview");
        screen.click("repeatJob");
        screen.click("run");
        VERIFY_CONTAINS(httpGet(browser.nextAddress()), "200 OK");
        QCOMPARE(screen.clickCount(), 5);

        QVERIFY(!screen.window().close());
        screen.click("releaseJobs");
        waitUntil([&screen] { return !screen.window().isVisible(); }, "the window to close");
        QVERIFY(std::ranges::none_of(fetch(open("demo")->myJobs()), &Job::isApp));
    }

    void answersAreRememberedAndTemplatesSaved()
    {
        {
            Screen screen;
            screen.connectTo("demo");
            screen.click("startJob");
            screen.click("batch");
            screen.fill("command", u"python a.py —fast"_s);
            screen.click("commandFix");
            screen.pick("templates", "Save as a template");
            screen.fill("answer", "R&D");
            screen.click("confirm");
            screen.fill("command", "python train.py --epochs 9");
            screen.click("run");
            screen.waitFor("Epoch   1 [#");
        }
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.waitFor("\npython train.py --epochs 9");
        screen.pick("templates", "R&&D");
        screen.waitFor("\npython a.py --fast");
        screen.pick("templates", "Open a script on the cluster");
        screen.fill("answer", "~/train.sh");
        screen.click("confirm");
        screen.waitFor("From train.sh. Only the lines");
        QVERIFY(!screen.text().contains("--chdir"_L1));
        screen.fill("time", "3h");
        screen.waitFor("#SBATCH --time=03:00:00\n");
    }

    void withNoBrowserANotebooksLinkCanBeCopied()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("app");
        screen.click("run");
        screen.waitFor("ssh -N -L");
        screen.click("confirm");
        waitUntil([] { return QApplication::clipboard()->text().startsWith("http://127.0.0.1:"_L1); }, "the link");
        VERIFY_CONTAINS(httpGet(QUrl(QApplication::clipboard()->text())), "JupyterLab (simulated)");
    }

    void aDamagedFileIsReportedAndTheJobStillRuns()
    {
        const QString file = writeFile(".config/cloister/job-forms.json", "{format_version: 1, templ");
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("batch");
        screen.fill("command", "python train.py --epochs 9");
        screen.click("run");
        screen.waitFor("Epoch   1 [#");
        screen.waitFor(file + ", line 1"_L1);
        QTest::mouseClick(screen.find("storedFile")->findChild<QWidget *>("noticeAction"), Qt::LeftButton);
        screen.waitForNo(file);
        QCOMPARE(readText(file), "{format_version: 1, templ");
    }

    void theSoonestPartitionIsOneClickAway()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.waitFor("--partition=gpu");
        screen.fill("time", "1h");
        screen.click("compareStarts");
        screen.waitFor("T4 in infer: now");
        QVERIFY(!screen.isShown("start-test"));
        screen.click("start-infer");
        screen.waitFor("--partition=infer");
    }

    void theHistorySaysWhyAndWhatToAskFor()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Jobs");
        screen.clickTab("My usage");
        screen.waitFor("bddemo02 | 1 | 6.3 | 202.7 | 0.87");
        screen.clickTab("History");
        screen.waitFor("ran out of memory");
        VERIFY_CONTAINS(QString::fromUtf8(screen.find<Table>()->csv()), ",its node failed\r\n");
        screen.selectRow("4349");
        screen.click("openJob");
        screen.waitFor("DUE TO TIME LIMIT");
        screen.click("rightSize");
        screen.waitFor("--time=04:00:00");
    }

    void aSelectionRunsAgain()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Jobs");
        screen.waitFor("sweep");
        QTest::keySequence(screen.find<Table>(), QKeySequence::SelectAll);
        screen.click("runAgain");
        screen.waitFor("--job-name=sweep");
        screen.click("confirm");
        waitUntil([&screen] { return screen.find<Table>()->shownKeys().size() == 6; }, "three more jobs");
    }

    void alertsReachTheDesktopAndTheOverviewUnlessMuted()
    {
        QVERIFY(JobAlerts::setMuted(Alert::Kind::Ended, true));
        Screen screen;
        screen.connectTo("demo");
        screen.waitFor("sweep");
        runCloister({"job", "demo", "--kind", "batch", "--name", "told", "--run", "--", "sleep 600"});
        screen.waitFor("told has started");
        waitUntil(
            [this] {
                return m_desktop.shown.join(u'\n').contains(
                    QRegularExpression(R"(susssasa\{sv\}i Job \d+ told has started \(simulated\))"));
            },
            "a notification");

        Cluster &cluster = screen.window().dashboard()->cluster();
        runOn(cluster, {.program = "scancel", .arguments = {findBy(cluster.myJobs().value(), &Job::name, "told").id}});
        screen.waitForNo("told has started");
        QVERIFY(!screen.text().contains("has ended"_L1));
    }

    void theLastTenMinutesAreAnnounced()
    {
        writeFile(".local/share/cloister/demo.json",
                  readText(CLOISTER_SOURCES "/tests/store/formats/demo-1.json").replace("3600"_L1, "1200"_L1).toUtf8());
        Screen screen;
        screen.connectTo("demo");
        screen.waitFor("Job 5000 kept will soon be stopped");
        screen.click("dismissAlert");
        screen.waitForNo("will soon be stopped");
    }

private:
    QProcess m_bus;
    Desktop m_desktop;
};

CLOISTER_ADD_TEST(DemoJobsTest)
#include "DemoJobsTest.moc"
