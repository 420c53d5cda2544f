#include "support/Screen.h"
#include "widgets/login/PromptDialog.h"
#include "widgets/parts/Table.h"
#include "widgets/window/Dashboard.h"

using namespace cloister;
using namespace cloister::test;

namespace {

void startLogin(Screen &screen, const QString &site)
{
    screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    screen.fill("host", site);
    screen.click("connect");
}

} // namespace

class LiveSitesTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void aLostSiteBlanksNoOtherAndSignsInAgain()
    {
        const QString id = startJob("bob", "-J real --gres=gpu:1");
        Screen screen;
        // With a passphrase, it waits for the user to log in again.
        shell("install -m 600 /run/cluster/keys/locked ~/.ssh/id_ed25519");
        screen.window().setPrompter([](const Prompt &, const auto &reply) { reply(QStringList{"open sesame"}); });
        screen.connectTo("demo");
        screen.connectTo("bob@test");
        screen.pickSite("All sites");
        screen.waitFor(u"Test cluster | %1 | real | Running | 1 × V100"_s.arg(id));
        screen.waitFor("Demo cluster (simulated) | ");
        QVERIFY(screen.find("freeReal") && screen.find("freeSimulated") && !screen.isShown("simulated"));
        VERIFY_CONTAINS(screen.text(), "\nof 128\n");

        cutConnectionsOf("bob");
        screen.waitFor("connection lost");
        VERIFY_CONTAINS(screen.text(), "\nwas ");
        VERIFY_CONTAINS(screen.text(), u"real | Running | 1 × V100 | at "_s);
        VERIFY_CONTAINS(screen.text(), "\nof 128\n");

        const QString later = startJob("bob", "-J afterwards");
        screen.click("noticeAction");
        screen.waitFor(later + " | afterwards"_L1);
        screen.waitForNo("\nwas ");
        QVERIFY(screen.find<Table>()->shownKeys().mid(0, 2).contains("2/"_L1 + later));
        screen.selectRow("2/"_L1 + id);
        screen.waitFor(id + " real"_L1);
    }

    void twoUsersOfOneClusterSeeItsCardsOnce()
    {
        startJob("ada", "-J hers");
        startJob("bob", "-J his");
        Screen screen;
        screen.connectTo("ada@test");
        screen.connectTo("bob@test");
        screen.connectTo("ada@login1");
        QCOMPARE(screen.window().dashboards().size(), 2);
        QCOMPARE(screen.window().dashboard()->cluster().identity().user, "ada");
        screen.pickSite("All sites");
        screen.waitFor("Test cluster as ada@login1 | ");
        screen.waitFor("Test cluster as bob@login1 | ");
        waitUntil([&screen] { return screen.window().isReady(); }, "both sites");
        const auto models = freeByModel(screen.window().allSites().summaries(), false);
        QVERIFY(!models.isEmpty());
        for (const FreeModel &model : models)
            QCOMPARE(model.sites.size(), 1);
    }

    void aPromptNamesItsSiteAndDecliningLosesNothing()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.fill("name", "unsent");
        startLogin(screen, "otto@test");
        QCOMPARE(screen.find<PromptDialog>()->windowTitle(), "Log in to Test cluster");
        screen.click("decline");
        waitUntil([&screen] { return screen.find("host")->isEnabled(); }, "the login to end");
        screen.click("back");
        screen.waitFor("--job-name=unsent");
        QCOMPARE(screen.window().dashboards().size(), 1);
    }

    void twoLoginsAskOneAtATime()
    {
        Screen screen;
        const QString other =
            writeFile("other.json", R"({"format_version": 1, "name": "Other", "host": "otto@login1"})");
        screen.window().openSite("otto@test");
        screen.window().openSite(other);
        const auto dialogs = [&screen] { return screen.window().findChildren<PromptDialog *>(); };
        waitUntil([&] { return dialogs().size() == 2; }, "both questions");
        QCOMPARE(std::ranges::count_if(dialogs(), &QWidget::isVisible), 1);
        const QString first = screen.find<PromptDialog>()->windowTitle();
        screen.click("decline");
        QCOMPARE_NE(screen.find<PromptDialog>()->windowTitle(), first);
    }
};

CLOISTER_ADD_TEST(LiveSitesTest)
#include "LiveSitesTest.moc"
