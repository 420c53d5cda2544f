#include "store/SiteFile.h"
#include "support/Screen.h"
#include "widgets/sites/SiteDialog.h"
#include "widgets/window/Dashboard.h"

#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>

using namespace cloister;
using namespace cloister::test;

namespace {

// Each entry is the start of one in the menu that the last has opened.
void pickFromSitesMenu(Screen &screen, const QStringList &entries)
{
    QMenuBar *bar = screen.window().menuBar();
    const auto named = [](const QWidget *menu, const QString &text) {
        const QList<QAction *> actions = menu->actions();
        const auto found =
            std::ranges::find_if(actions, [&](const QAction *a) { return a->text().remove(u'&').startsWith(text); });
        QVERIFY2(found != actions.end(), qPrintable(text));
        return *found;
    };
    QAction *action = named(bar, "Sites");
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(action).center());
    for (const QString &entry : entries) {
        QMenu *menu = action->menu();
        waitUntil([menu] { return menu->isVisible(); }, "the menu");
        action = named(menu, entry);
        menu->setActiveAction(action);
        QTest::keyClick(menu, Qt::Key_Return);
    }
}

QString ownSitePath(const QString &name)
{
    return QDir::home().filePath(".config/cloister/sites/"_L1 + name);
}

} // namespace

class LiveAddSiteTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        setUpLogin();
        forgetStoredFiles();
        sites().reread();
        writeFile(".ssh/config", "Host mine\n HostName login1\n User ada\n");
        shell("rm -f /run/cluster/switches/logins-*");
    }
    void cleanup()
    {
        shell("rm -f /opt/site/bin/sacctmgr");
        cancelAllJobs();
    }

    void oneUserAddsAndSharesItAndAnotherWorksThere()
    {
        const QString shared = QDir::home().filePath("shared.json");
        {
            Screen screen;
            screen.click("addSite");
            screen.fill("answer", "mine");
            screen.click("confirm");
            screen.waitFor("check them, then save");
            screen.clickTab("What was found");
            for (const char *found :
                 {"V100", "T4", "up to 30 min", "alpha, beta", "/nobackup/projects/alpha", "1 module"})
                screen.waitFor(QLatin1StringView(found));
            screen.clickTab("The file");

            screen.fill("site.name", "Our lab");
            screen.fill("site.job_folder", "scratch");
            screen.waitFor("\"job_folder\" must be a path that starts with /");
            QVERIFY(!screen.find("saveSite")->isEnabled());
            screen.fill("site.job_folder", "/nobackup/projects/{project}/ada");
            screen.clickTab("Storage");
            screen.click("storageAdd");
            screen.fill("storage.path", "/users/ada/.ssh");
            screen.fill("storage.label", "Keys");
            screen.click("saveSite");
            screen.waitFor("It is on the welcome page now");
            QCOMPARE(valueOf(store::readSiteFile(ownSitePath("testcluster.json"))).destination, "mine");

            screen.click("shareSite");
            screen.giveFileName(shared);
            screen.waitFor("Saved as "_L1 + shared);
            screen.click("closeSite");
            QCOMPARE(screen.window().windowTitle(), u"Our lab — Cloister"_s);
            screen.goTo("Storage");
            screen.waitFor("Keys");

            screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
            screen.click("testcluster");
            screen.fill("host", "testcluster");
            screen.click("connect");
            screen.find("navigation");
            QCOMPARE(screen.window().dashboards().size(), 1);
            QCOMPARE(readText(switches + "logins-ada"_L1), "ada\n");
        }
        const QString text = readText(shared);
        QVERIFY2(!text.contains("ada") && !text.contains("mine") && !text.contains("/users"), qPrintable(text));
        VERIFY_CONTAINS(text, shell("ssh-keygen -lf /run/cluster/keys/host_ed25519.pub | cut -d' ' -f2"));

        forgetStoredFiles();
        shell("rm ~/.ssh/config ~/.ssh/known_hosts");
        sites().reread();
        Screen screen;
        pickFromSitesMenu(screen, {"Import"});
        screen.giveFileName(shared);
        screen.click("saveSite");
        screen.waitFor("only if you trust its author");
        screen.click("confirm");
        screen.waitFor("It is on the welcome page now");
        screen.click("closeSite");
        screen.find("shared");

        ScriptedUser bob{{"yes"}};
        screen.window().setPrompter(bob.prompter());
        screen.connectTo("bob@shared");
        VERIFY_CONTAINS(bob.prompts.value(0).instructions, "matches a fingerprint");
        screen.goTo("Storage");
        screen.waitFor("/users/bob/.ssh");
        const QString job =
            cloisterPrints({"job", "bob@shared", "--kind", "batch", "--gpus", "1", "--run", "--", "sleep", "60"});
        QCOMPARE(jobField(job.trimmed().section(u'\n', -1), "WorkDir"), "/nobackup/projects/alpha/bob");
    }

    void aConnectedHostIsAddedThoughAPartFailsAndThenEdited()
    {
        shell("printf '#!/bin/sh\\necho slurmdbd is down >&2; exit 1\\n' | install -m 755 /dev/stdin "
              "/opt/site/bin/sacctmgr");
        const QByteArray earlier = "// Mine\n{\"format_version\": 1, \"host\": \"elsewhere\"}";
        const QString path = writeFile(ownSitePath("testcluster.json"), earlier);
        Screen screen;
        screen.connectTo("bob@login1");
        pickFromSitesMenu(screen, {"Add this site"});
        screen.waitFor("left for you to fill in: Accounts.");
        screen.waitFor(R"("gpu_model": "V100")");
        screen.waitFor("/nobackup/projects/{project}");
        screen.click("saveSite");
        screen.waitFor(u"Replace your site “testcluster”?"_s);
        QCOMPARE(readText(path).toUtf8(), earlier);
        screen.click("confirm");
        screen.waitFor("is kept as testcluster.json.bak");
        QCOMPARE(readText(path + ".bak"_L1).toUtf8(), earlier);
        screen.click("closeSite");

        pickFromSitesMenu(screen, {"Edit a site", "Testcluster"});
        screen.find<SiteDialog>();
        screen.clickTab("Partitions");
        screen.choose("partitionsItem", "3");
        screen.click("partitionsRemove");
        screen.choose("partitionsItem", "1");
        screen.fill("partitions.description", "Short tests");
        screen.click("closeSite");
        screen.waitFor("Close without saving?");
        QTest::keyClick(screen.find<QMessageBox>(), Qt::Key_Escape);
        screen.click("saveSite");
        screen.waitFor("It is on the welcome page now");
        const Site site = screen.window().dashboard()->cluster().site();
        QCOMPARE(site.partitions.size(), 3);
        QCOMPARE(site.partition("test").description, "Short tests");
        QCOMPARE(readText(switches + "logins-bob"_L1), "bob\n");
    }

    void theCommandPrintsTheFileAndChangesNothing()
    {
        const QString listing = "find /users/ada /projects /nobackup -not -path '*/.cache*' | sort";
        const QString before = shell(listing);
        const QString file = cloisterPrints({"discover", "mine"});
        QCOMPARE(shell(listing), before);
        QVERIFY(!file.contains("ada") && !file.contains("mine"));

        const Site site = valueOf(store::parseSiteFile(file.toUtf8(), "site.json"));
        QCOMPARE(site.destination, "login1");
        QCOMPARE(site.clusterNames, QStringList{"testcluster"});
        QCOMPARE(site.partitions.size(), 4);
        const SitePartition gpu = site.partition("gpu");
        QVERIFY(gpu.isDefault && gpu.gpusPerNode == 4 && gpu.maxTime == 48h && gpu.arch == site.loginArch);
        QCOMPARE(site.partition("infer").gpuModel, "T4");
        QCOMPARE(site.partition("others").ipusPerNode, 4);
        QCOMPARE(findBy(site.storage, &StorageArea::path, "/projects/{project}").label, "Project {project}");
        QCOMPARE(site.jobFolder, "/nobackup/projects/{project}/{user}");
        QCOMPARE(site.conda.environmentsFolder, "/nobackup/projects/{project}/{user}/envs");
        QCOMPARE(site.conda.modules[site.loginArch], QStringList{"cuda/12.4.1"});

        QCOMPARE(runCloister({"discover", "mine", "--save", "lab"}).standardOutput, ownSitePath("lab.json\n"));
        VERIFY_CONTAINS(runCloister({"discover", "lab", "--save", "LAB"}).standardError, "exists already");
    }
};

CLOISTER_ADD_TEST(LiveAddSiteTest)
#include "LiveAddSiteTest.moc"
