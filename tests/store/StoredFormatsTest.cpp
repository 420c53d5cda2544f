#include "base/Text.h"
#include "cluster/alerts/JobAlerts.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/sites/Trust.h"
#include "cluster/storage/StorageTrend.h"
#include "cluster/tour/Tours.h"
#include "model/CodeBlocks.h"
#include "model/Workshop.h"
#include "store/AppFiles.h"
#include "store/Drafts.h"
#include "store/FileShortcuts.h"
#include "store/JobForms.h"
#include "store/JobRecords.h"
#include "store/JsonFile.h"
#include "store/KeptPacks.h"
#include "store/KeptUsage.h"
#include "store/LastSeen.h"
#include "store/Migrations.h"
#include "store/PackFile.h"
#include "store/PolicyFile.h"
#include "store/RecipeFiles.h"
#include "store/Settings.h"
#include "store/SiteCatalogue.h"
#include "store/SiteFile.h"
#include "store/SnapshotFile.h"
#include "store/StartedApps.h"
#include "store/StorageTrends.h"
#include "store/TourFile.h"
#include "store/TourProgressFile.h"
#include "store/TrustFile.h"
#include "store/WindowFile.h"
#include "support/Clusters.h"
#include "support/Test.h"
#include "tools/course/ClassFolder.h"

using namespace cloister;
using namespace cloister::store;
using namespace cloister::test;

namespace {

const QString settingsFile = ".config/cloister/settings.json";

const QString formatsFolder = CLOISTER_SOURCES "/tests/store/formats/";
QSet<QString> openedFormats;

QByteArray released(const QString &name)
{
    openedFormats << name;
    return valueOf(readFile(formatsFolder + name, MiB));
}

// No field was lost on the way through. JupyterLab was once a kind of job, and is now an app.
void verifyWrittenBackAs(const QString &name, const QString &path)
{
    static const QRegularExpression saved(R"re("(saved|format_version)": ?\d+)re");
    QString migrated = QString::fromUtf8(released(name));
    static const QRegularExpression notebook(R"re((\{\n(?:\s+"account".*\n)?)((?:[^{}]*\n)?(\s+))"kind": "jupyter")re");
    migrated.replace(notebook, uR"(\1\3"app": "jupyter",)"_s + u'\n' + uR"(\2"kind": "app")"_s);
    QCOMPARE(readText(path).remove(saved), migrated.remove(saved));
}

int demoSpeed(const QString &site)
{
    return Json::parse(cloisterPrints({"demo", site, "--json"}).toStdString()).at("speed").get<int>();
}

} // namespace

// The files in formats/ are as released versions wrote them. They are never edited, and must always open whole.
class StoredFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void site1()
    {
        const Site site = valueOf(parseSiteFile(released("site-1.json"), "example.json"));
        QCOMPARE(site.destination, "login.example.org");
        QVERIFY(site.matches("a.example.org") && site.matches("x", "example"));
        QCOMPARE(site.pollInterval, 2min);
        QCOMPARE(site.nodes.value(1).address, "vis2.example.org");
        QCOMPARE(describeAccelerators(site.nodes.value(1).accelerators), u"2 × T4"_s);
        QCOMPARE(site.partition("arm").batchCommand, "armbatch");
        QCOMPARE(site.partition("arm").maxTime, 48h);
        QCOMPARE(site.partition("arm").memoryPerGpu, 120 * GiB);
        QCOMPARE(site.jobFolder, "/p/{project}/{user}");
        QCOMPARE(site.storage.value(0).scope, Quota::Scope::Project);
        QCOMPARE(site.conda.modules["aarch64"], QStringList{"cuda"});
    }

    void recipe1()
    {
        const Recipe recipe = valueOf(parseRecipeFile(released("recipe-1.json"), "Example.json"));
        QCOMPARE((QStringList{recipe.id, recipe.name, recipe.importTest, recipe.gpuTest} + recipe.marks),
                 QStringList({"example", "Example", "import example", "import example; example.gpus()", "example"}));
        const RecipeVariant old = valueOf(recipe.variant("x86_64", "cuda", "2020"));
        QCOMPARE((QStringList{old.python, old.note} + old.channels + old.optional + old.steps.value(0).packages),
                 QStringList({"3.7", "Old.", "ours", "extra", "example"}));
        QVERIFY(old.strictChannels && old.isDiscontinued && old.pipSize == 2 * GiB && old.steps.value(1).usesPip);
        QCOMPARE(recipe.variants.value(1).whyImpossible, "There is no build.");
        QCOMPARE(recipe.variants.value(1).nearest, "jax");
    }

    void walkthrough1()
    {
        writeFile(".config/cloister/walkthroughs/first.json", released("walkthrough-1.json"));
        const TourStep step{"Look",          "It is here.\n\nAnd there.",
                            "terminal.view", "ls /p",
                            "ls /p/data",    "terminal-shows",
                            "data",          "Type it.",
                            {"demo"}};
        const Tour tour{"ours", "Our data", "Where it is.", Tour::Needs::Host, "full-home", 5, {step}, "Done."};
        QVERIFY(loadOwnTours().tours == QList{tour});
    }

    void walkthrough2()
    {
        const Tour json = valueOf(parseTour(released("walkthrough-2.json"), "a.json"));
        const Tour markdown = valueOf(parseTour(released("lesson-2.md"), "a.md"));
        QCOMPARE(json.pictures.value("plot.png"), "PNG");
        for (const Tour &tour : {json, markdown}) {
            QCOMPARE(tour.steps.value(0).file, "data.csv");
            QCOMPARE(codeBlocksOf(tour).value(0).commands(), QStringList{"cp /p/data.csv ."});
        }
    }

    void pack1()
    {
        QVERIFY(keepPack(writeFile("day.cloister", released("pack-1.cloister")), "kept.cloister"));
        verifyWrittenBackAs("kept-pack-1.cloister", keptPackPaths().value(0));
        const Site site = valueOf(SiteCatalogue::load().resolve("ada@kept.cloister"));
        const Workshop &workshop = *site.workshop;
        QCOMPARE(QStringList({workshop.title, workshop.contact, workshop.account, workshop.reservation,
                              workshop.environment, workshop.jobDefaults["command"], site.destination}),
                 QStringList({u"GPU day – Zürich"_s, "training@example.org", "course", "gpu-day",
                              "/p/course/envs/torch", "python lesson.py", "ada@login.example.org"}));
        QVERIFY(workshop.caps == (Workshop::Caps{2, 1h, 3}) && workshop.spaceNeeded == 2 * GiB);
        QCOMPARE(workshop.tours.value(0).id, "first-gpu-job");
        QCOMPARE(workshop.tours.value(1).steps.value(0).command, "ls /p/course/data");
        QCOMPARE(site.partition("gpu").batchCommand, "gpubatch");
    }

    void trusted1()
    {
        const QString path = writeFile(".config/cloister/trusted.json", released("trusted-1.json"));
        QVERIFY(isTrusted({.destination = "login.example.org"}) && !isTrusted({.destination = "other.example.org"}));
        QVERIFY(addTrusted(valueOf(loadTrusted()).value(0)));
        verifyWrittenBackAs("trusted-1.json", path);
    }

    void olderEncodings()
    {
        forgetStoredFiles();
        writeFile(".config/cloister/sites/lab.json", released("windows-1252-site.json"));
        writeFile(".config/cloister/packs/day.cloister", released("windows-1252-pack.cloister.txt"));
        writeFile(".local/share/cloister/recipes/ours.json", released("utf-16-unmarked-recipe.json"));
        writeFile(".config/cloister/walkthroughs/ours.json", released("mixed-encodings-walkthrough.json"));
        writeFile(".config/cloister/trusted.json", released("trusted-windows-1252-pack-1.json"));
        QCOMPARE(convertOwnFilesToUtf8().size(), 4);

        QCOMPARE(valueOf(SiteCatalogue::load().resolve("lab")).name, u"Zürich – “Škoda” lab"_s);
        const Site pack = valueOf(SiteCatalogue::load().resolve("day.cloister"));
        QCOMPARE(pack.workshop->title, u"Zürich – day 1"_s);
        QVERIFY(isTrusted(pack));
        QCOMPARE(valueOf(readRecipeBook().find("ours")).name, u"Zürich"_s);
        QCOMPARE(loadOwnTours().tours.value(0).title, u"Zürich"_s);
    }

    void settings1()
    {
        writeFile(settingsFile, released("settings-1.json"));
        QVERIFY(Settings::update([](Settings &) {}));
        verifyWrittenBackAs("settings-1.json", settingsFile);
        QVERIFY(Sites::remember("local"));
        QVERIFY(JobAlerts::isMuted(Alert::Kind::Started) && !JobAlerts::isMuted(Alert::Kind::Idle));
        QCOMPARE(Sites::recent(), QStringList({"local", "ada@bede"}));
    }

    void window1()
    {
        const QString path = writeFile(".config/cloister/window.json", released("window-1.json"));
        QVERIFY(updateWindowLayout([](WindowLayout &) {}));
        verifyWrittenBackAs("window-1.json", path);
        QVERIFY(updateWindowLayout([](WindowLayout &layout) { layout.setTable({.name = "Jobs"}); }));
        const WindowLayout layout = valueOf(loadWindowLayout());
        QCOMPARE(layout.geometry.toHex(), "01d9d0cb00030000");
        QCOMPARE(layout.appearance, Qt::ColorScheme::Dark);
        QVERIFY(layout.tables == QList<TableLayout>({{"Nodes", {{"State", 140}, {"Node"}}, "Node", true}, {"Jobs"}}));
    }

    void jobForms1()
    {
        const QString path = writeFile(".config/cloister/job-forms.json", released("job-forms-1.json"));
        QVERIFY(JobForms::update([](JobForms &) {}));
        verifyWrittenBackAs("job-forms-1.json", path);
        QVERIFY(saveJobTemplate("other", {}));
        const JobForms forms = valueOf(JobForms::load());
        JobForm::Values values = forms.templates["every field"].values();
        for (const QString &later :
             splitWords("gpu-model constraint script script-path app app-fields place sweep restarts"))
            QCOMPARE(values.take(later), "");
        QVERIFY(!values.values().contains(QString()) && !values.values().contains(u"false"_s));
        QCOMPARE(values["kept"], "#SBATCH --exclusive");
        QCOMPARE(forms.last["ada@bede"].kind, JobForm::Kind::App);
        QCOMPARE(forms.last["ada@bede"].app, "jupyter");
    }

    void jobForms2()
    {
        const QString path = writeFile(".config/cloister/job-forms.json", released("job-forms-2.json"));
        QVERIFY(JobForms::update([](JobForms &) {}));
        verifyWrittenBackAs("job-forms-2.json", path);
        const JobForm every = valueOf(JobForms::load()).templates["every field"];
        QCOMPARE(every.values().keys(QString()), splitWords("app app-fields place restarts sweep"));

        writeFile(".local/share/cloister/jobs/ada@bede/70.form.json", released("job-form-2.json"));
        const JobForm form = valueOf(JobRecords("ada@bede").form({.id = "70"}));
        QCOMPARE(QStringList({form.gpuModel, form.constraint, form.scriptPath}), splitWords("a100 ib|opa /p/train.sh"));
        QVERIFY(form.isOpenedScript());
    }

    void siteAndPack2()
    {
        const Site fromFile = valueOf(parseSiteFile(released("site-2.json"), "example.json"));
        const Site fromPack = valueOf(sites().resolve(writeFile("two.cloister", released("pack-2.cloister"))));
        const Site rewritten =
            valueOf(parseSiteFile(QByteArray::fromStdString(siteFileJson(fromFile).dump()), "example.json"));
        for (const Site &site : {fromFile, fromPack, rewritten}) {
            QVERIFY(site.jobDefaultsIn("gh") == (SiteJobDefaults{"a100", "gh200", {"--nodes=1"}}));
            QCOMPARE(site.jobDefaultsIn("other").constraint, "ib");
            QVERIFY(site.partition("gh").gpusComeWithNodes && site.partition("gh").isChosenBySlurm);
        }
        VERIFY_CONTAINS(describePermissions(permissionsOf(fromPack)), "Adds these options to each job:\n    --nodes=1");
    }

    void jobForms3()
    {
        const QString path = writeFile(".config/cloister/job-forms.json", released("job-forms-3.json"));
        QVERIFY(JobForms::update([](JobForms &) {}));
        verifyWrittenBackAs("job-forms-3.json", path);

        writeFile(".local/share/cloister/jobs/ada@bede/70.form.json", released("job-form-3.json"));
        const JobForm form = valueOf(JobRecords("ada@bede").form({.id = "70"}));
        QVERIFY(form.kind == JobForm::Kind::App && form.app == u"tensorboard");
        QCOMPARE(form.appValues()["logdir"], "runs");
    }

    void jobForms4()
    {
        const QString path = writeFile(".config/cloister/job-forms.json", released("job-forms-4.json"));
        QVERIFY(JobForms::update([](JobForms &) {}));
        QCOMPARE(readText(path).toUtf8(), released("job-forms-4.json"));

        writeFile(".local/share/cloister/jobs/ada@bede/70.form.json", released("job-form-4.json"));
        const JobRecords records("ada@bede");
        const Job restarted{.id = "70_1", .name = "tune", .submitTime = QDateTime::fromSecsSinceEpoch(1'798'292'800)};
        const JobForm form = valueOf(records.form(restarted));
        QCOMPARE(QStringList({form.launcher, form.arrayTasks(), form.restarts}), splitWords("torchrun 0-3 3"));
        QVERIFY(records.saveForm("71", form, records.script(restarted)));
        verifyWrittenBackAs("job-form-4.json", ".local/share/cloister/jobs/ada@bede/71.form.json");
    }

    void app1AndSiteAndPack3()
    {
        const App app = valueOf(parseAppFile(released("app-1.json"), "Board.json"));
        QVERIFY(app.listensOnPort && app.startLimit == 2min && app.fields[0].isPath && app.fields[0].isRequired);
        QCOMPARE(app.job, (JobForm::Values{{"cpus", "2"}, {"gpus", "0"}, {"memory", "4G"}, {"time", "01:30:00"}}));
        QCOMPARE(app.files["board.ini"], "[board]\nquiet=1");

        const Site fromFile = valueOf(parseSiteFile(released("site-3.json"), "example.json"));
        const Site fromPack = valueOf(sites().resolve(writeFile("three.cloister", released("pack-3.cloister"))));
        const Json repacked = packJson(siteToJson(fromPack), *fromPack.workshop);
        const Site rewritten =
            valueOf(sites().resolve(writeFile("again.cloister", QByteArray::fromStdString(repacked.dump()))));
        for (const Site &site : {fromFile, fromPack, rewritten}) {
            QVERIFY(site.apps == QList{app});
            QVERIFY(site.appSoftware["jupyter"] == (AppSoftware{"/shared/lab", "cuda", {}}));
        }
        QVERIFY(findBy(appsOf(rewritten), &App::id, "paraview").isGraphical());

        const QString asked = describePermissions(permissionsOf(fromPack));
        for (const char *part : {"--token-file", "quiet=1", "module load paraview/5.13", "board>=2",
                                 "/images/desktop.sif", "runs='~/runs'"})
            VERIFY_CONTAINS(asked, QString::fromLatin1(part));
    }

    void pack4()
    {
        const Site pack = valueOf(sites().resolve(writeFile("four.cloister", released("pack-4.cloister"))));
        const Workshop &workshop = *pack.workshop;
        QVERIFY(
            workshop.files
            == (QList<CourseFile>{{"run.sh", "#!/bin/bash\r\necho hello\n", true}, {"data/bytes.bin", "\0\xff"_ba}}));
        QCOMPARE(workshop.jobDefaults["folder"], "{home}/gpu-day");
        const Json repacked = packJson(siteToJson(pack), workshop);
        QVERIFY(
            *valueOf(sites().resolve(writeFile("again.cloister", QByteArray::fromStdString(repacked.dump())))).workshop
            == workshop);
        for (const char *part : {"course/material", "course/class", "echo hello", "2 bytes, SHA-256"})
            VERIFY_CONTAINS(describePermissions(permissionsOf(pack)), QString::fromLatin1(part));
    }

    void classReport1()
    {
        const Json stored = Json::parse(released("class-report-1.json").toStdString());
        const LearnerReport report = valueOf(course::readReport(stored, "ada", 0s));
        QVERIFY(report.isInTrouble && report.stepTitle == u"Submit it"
                && valueOf(report.help).error == u"No such file");
        QVERIFY(course::reportJson(report, report.stepSince) == stored);
    }

    void policy2()
    {
        const Policy policy = valueOf(parsePolicy(released("policy-2.json"), "policy.json"));
        QVERIFY(!policy.sshInJobs && policy.tunnels);
    }

    void startedApps1()
    {
        const QString path =
            writeFile(".local/share/cloister/started-apps/ada@bede.json", released("started-apps-1.json"));
        const QList<StartedApp> apps = valueOf(loadStartedApps("ada@bede"));
        QVERIFY(apps.value(0).place.job == u"4812" && apps.value(1).place.host == u"vis1");
        QVERIFY(rememberStartedApp("ada@bede", apps.value(0)));
        QCOMPARE(readText(path).toUtf8(), released("started-apps-1.json"));
    }

    void files1()
    {
        const QString path = writeFile(".local/share/cloister/files/ada@bede.json", released("files-1.json"));
        const FileShortcuts shortcuts = valueOf(FileShortcuts::load("ada@bede"));
        QCOMPARE(pathBytes(shortcuts.bookmarks.value(0)), "/projects/abc/caf\xe9 ");
        QCOMPARE(shortcuts.projects.value(0),
                 (SyncedProject{"/home/ada/vision", "/users/ada/vision", {".git"}, {"*.png"}, true}));
        QVERIFY(FileShortcuts::update("ada@bede", [](FileShortcuts &) {}));
        QCOMPARE(readText(path).toUtf8(), released("files-1.json"));
    }

    void draft1()
    {
        writeFile(".local/share/cloister/drafts/ada@bede/any.json", released("draft-1.json"));
        const Draft draft = valueOf(loadDrafts("ada@bede").value(0));
        QVERIFY(draft.path == u"/users/ada/train.py" && draft.oldChecksum.size() == 64);
        QCOMPARE(draft.bytes, "edited\r\n");
    }

    void jobRecords1()
    {
        writeFile(".local/share/cloister/jobs/ada@bede/70.form.json", released("job-form-1.json"));
        writeFile(".local/share/cloister/jobs/ada@bede/70.gpus.json", released("job-gpus-1.json"));
        const JobRecords records("ada@bede");
        QCOMPARE(valueOf(records.form({.id = "70_2"})).command, "python train.py");
        const QList<Sample> samples = records.readings({.id = "70"}).value(0);
        QCOMPARE(samples.size(), 2);
        QVERIFY(samples[0].utilisation == 91 && samples[0].power == 151.5 && samples[0].memoryTotal == 32 * GiB);
        QVERIFY(samples[1].followsGap && !samples[1].utilisation);
        QVERIFY2(!records.form({.id = "70", .submitTime = QDateTime::fromSecsSinceEpoch(1'900'000'000)}),
                 "an ID that was used again");
        QVERIFY(samples[0].job == u"70" && samples[0].vendor == u"nvidia");
        QVERIFY(records.saveForm("71", valueOf(records.form({.id = "70"}))) && records.saveReadings("71", {samples}));
        verifyWrittenBackAs("job-form-1.json", ".local/share/cloister/jobs/ada@bede/71.form.json");
        verifyWrittenBackAs("job-gpus-1.json", ".local/share/cloister/jobs/ada@bede/71.gpus.json");
    }

    void storageTrends1()
    {
        const QString path = writeFile(".local/share/cloister/storage/ada@bede.json", released("storage-1.json"));
        QVERIFY(StorageTrends::update("ada@bede", [](StorageTrends &) {}));
        verifyWrittenBackAs("storage-1.json", path);
        const auto added = StorageTrends::update("ada@bede", [](StorageTrends &trends) {
            for (int minutes = 10; minutes <= 60; minutes += 10)
                trends.add("/users/ada", {1'798'192'800 + 60 * minutes, 17 * GiB});
        });
        const QList<UsagePoint> points = valueOf(added).areas.value("/users/ada");
        QCOMPARE(points.size(), 3);
        QCOMPARE(trendOf(points, {.hard = 20 * GiB}).text,
                 "Up 7 GB in 7 days. At that rate it is full in about 3 days.");
    }

    void pack5()
    {
        const Site pack = valueOf(sites().resolve(writeFile("five.cloister", released("pack-5.cloister"))));
        QCOMPARE(pack.workshop->jobDefaults["launcher"], "torchrun");
    }

    void usage1()
    {
        const QString path = writeFile(".local/share/cloister/usage/ada@bede.json", released("usage-1.json"));
        QVERIFY(KeptUsage::update("ada@bede", [](KeptUsage &) {}));
        verifyWrittenBackAs("usage-1.json", path);
        const KeptUsage kept = valueOf(KeptUsage::load("ada@bede"));
        QCOMPARE(valueOf(kept.report.projects[0].tightest(u"gres/gpu")).left(), 352'800);
        QCOMPARE(kept.waits["gpu 1/0"].overall, 1min);
    }

    void lastSeen1()
    {
        const QString path = writeFile(".local/share/cloister/last-seen/ada@bede.json", released("last-seen-1.json"));
        QVERIFY(saveLastSeen("ada@bede", valueOf(loadLastSeen("ada@bede"))));
        verifyWrittenBackAs("last-seen-1.json", path);
    }

    void progress1()
    {
        const QString path = writeFile(".local/share/cloister/progress/site.json", released("progress-1.json"));
        QVERIFY(saveTourProgress("site", "find-your-way", valueOf(loadTourProgress("site")).value("find-your-way")));
        verifyWrittenBackAs("progress-1.json", path);
        QCOMPARE(errorText(saveTourProgress("site", "other", {.step = 2})), QString());
        const ProgressByTour all = valueOf(loadTourProgress("site"));
        const TourProgress left{11, "Start JupyterLab", false, "4812", true, "/nobackup/ada/envs/lesson"};
        QVERIFY(all["conda-and-jupyter"] == left && all["find-your-way"].isFinished && all["other"].step == 2);
        QCOMPARE(stepReached({{"First"}, {"Start JupyterLab"}}, left), 1);
        QCOMPARE(stepReached({{"First"}}, left), 0);
    }

    void policy1()
    {
        const QByteArray clean = released("policy-1.json");
        for (const QByteArray &bytes :
             QByteArrayList{clean, "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n\r\n")}) {
            const Policy policy = parsePolicyFile(bytes);
            QVERIFY(!policy.problem && !policy.diskScans && !policy.tunnels && !policy.detachedWork);
            QVERIFY(policy.pollInterval == 2min && policy.shortestInterval == 30s && policy.monitorInterval == 10s);
            QCOMPARE(policy.monitorSteps, 1);
            QCOMPARE(policy.contact, "help@example.org");
        }
        QCOMPARE(parsePolicyFile(QByteArray(R"({"format_version": 1})")).summary(), "no limits");
    }

    void aPolicyThatIsNotUnderstoodAllowsNothing()
    {
        for (const auto &[bytes, cause] : QList<std::pair<QByteArray, QString>>{
                 {"", "empty"},
                 {R"({"tunnels": true})", "format_version"},
                 {R"({"format_version": 3})", "newer"},
                 {R"({"format_version": 1, "tunels": false})", "tunels"},
                 {R"({"format_version": 1, "tunnels": "no"})", "true or false"},
                 {R"({"format_version": 1, "poll_interval": 120})", "poll_interval"},
                 {R"({"format_version": 1, "monitor_steps": -1})", "monitor_steps"}}) {
            const Policy policy = parsePolicyFile(bytes);
            VERIFY_CONTAINS(valueOf(policy.warning()).message, cause);
            QVERIFY(policy.monitorSteps == 0 && !policy.diskScans && !policy.tunnels && !policy.detachedWork);
        }
    }

    void snapshots_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("1") << "snapshot-1.json";
        QTest::newRow("2") << "snapshot-2.json";
    }

    void snapshots()
    {
        QFETCH(const QString, name);
        const QString path = writeFile("snapshot.json", released(name));
        Snapshot snapshot = valueOf(loadSnapshot(path));
        QCOMPARE(snapshot.time.toSecsSinceEpoch(), 1'700'000'000);
        QVERIFY(snapshot.loginAsks && snapshot.hasScheduler);
        QCOMPARE(sumAccelerators(snapshot.nodes).value(0).free, 6);
        QCOMPARE(snapshot.nodes.value(0).allocatedCpus, 2);
        QCOMPARE(snapshot.jobs.value(0).taskStates.value("pending"), 2);
        QCOMPARE(snapshot.storage.value(0).quotas.value(0).space.soft, 2048);
        QCOMPARE(errorText(saveSnapshot(path, snapshot)), QString());
        QCOMPARE(readText(path).toUtf8(), released("snapshot-2.json"));
        QVERIFY(!(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));

        for (int number = 0; number < 10'000; ++number) {
            snapshot.nodes << snapshot.nodes.at(number % 2);
            snapshot.nodes.last().name = u"node%1"_s.arg(number);
        }
        QCOMPARE(errorText(saveSnapshot(path, snapshot)), QString());
        QVERIFY(valueOf(loadSnapshot(path)).nodes == snapshot.nodes);
        QCOMPARE_LT(QFile(path).size(), 300 * KiB);
    }

    void snapshot1KeepsTheMeaningOfItsNumbers()
    {
        const QByteArray bytes = released("snapshot-1.json")
                                     .replace(R"([0,"mixed")", R"([2,"mixed")")
                                     .replace(R"([0,"V100")", R"([3,"V100")")
                                     .replace(R"("V100",0,)", R"("V100",2,)")
                                     .replace(R"([0,"ada")", R"([3,"ada")");
        const QString path = writeFile("snapshot.json", bytes);
        QCOMPARE(errorText(saveSnapshot(path, valueOf(loadSnapshot(path)))), QString());
        VERIFY_CONTAINS(readText(path), R"(["slice","V100")");
        const Snapshot snapshot = valueOf(loadSnapshot(path));
        QCOMPARE(snapshot.nodes.value(0).role, Node::Role::Visualisation);
        QCOMPARE(snapshot.nodes.value(0).accelerators.value(0).kind, Accelerator::Kind::Slice);
        QCOMPARE(snapshot.jobs.value(0).acceleratorKind, Accelerator::Kind::Gaudi);
        QCOMPARE(snapshot.storage.value(0).quotas.value(0).scope, Quota::Scope::Disk);
    }

    void aDamagedSnapshotIsRefused()
    {
        for (const auto &[good, bad] :
             QList<std::pair<QByteArray, QByteArray>>{{R"("shape":[0,0])", R"("shape":[0,1])"},
                                                      {"[2,null]", "[2]"},
                                                      {R"([[0,"V100")", R"([[9,"V100")"},
                                                      {R"("time":1700000000)", R"("time":null)"}})
            VERIFY_CONTAINS(
                errorOf(loadSnapshot(writeFile("snapshot.json", released("snapshot-1.json").replace(good, bad)))),
                "damaged");
        const QByteArray unknownWord = released("snapshot-2.json").replace("compute", "kitchen");
        VERIFY_CONTAINS(errorOf(loadSnapshot(writeFile("snapshot.json", unknownWord))), "damaged");
    }

    void openSite1()
    {
        const QString path = writeFile(".local/share/cloister/open-site.json", released("open-site-1.json"));
        QCOMPARE(loadOpenSite(), "ada@login1");
        QVERIFY(saveOpenSite("ada@login1"));
        verifyWrittenBackAs("open-site-1.json", path);
    }

    void wholeDemos1()
    {
        forgetStoredFiles();
        writeFile(".local/share/cloister/demo.json", released("demo-whole-1.json"));
        writeFile(".local/share/cloister/demo-ipu.json", released("demo-ipu-1.json"));
        writeFile(".local/share/cloister/demo-openshift.json", released("demo-openshift-1.json"));
        QCOMPARE(QList({demoSpeed("demo"), demoSpeed("demo-ipu"), demoSpeed("demo-openshift")}), QList({3, 5, 3}));
        QCOMPARE(findBy(fetch(open("demo")->environments()), &Environment::name, "kept").arch, "ppc64le");
        VERIFY_CONTAINS(cloisterPrints({"status", "demo-openshift"}), "kept-storage");
        forgetStoredFiles();
    }

    void demo1()
    {
        writeFile(".local/share/cloister/demo.json", released("demo-1.json"));
        const auto cluster = open("demo");
        QCOMPARE(findBy(fetch(cluster->myJobs()), &Job::name, "kept").nodes, QStringList{"gpu003"});
        QCOMPARE(fetch(cluster->environments()).value(0).name(), "kept");
    }

    void demo1KeepsAJobWaitingForAnother()
    {
        const QByteArray waiting = R"("jobs": [{"id": 4999, "name": "next", "account": "bddemo01", "partition": "gpu",
                                                "submitted": 4102444000, "dependency": "afterok:5000"},)";
        writeFile(".local/share/cloister/demo.json", released("demo-1.json").replace(R"("jobs": [)", waiting));
        const auto cluster = open("demo");
        VERIFY_CONTAINS(runOn(*cluster, {.program = "scontrol", .arguments = {"show", "job", "4999"}}).standardOutput,
                        "Dependency=afterok:5000(unfulfilled)");
    }

    void settingsThatCannotBeReadAreNeverOverwritten()
    {
        for (const QByteArray &bytes : QByteArrayList{R"({"format_version": 99, "treasure": 1})", "{oops"}) {
            writeFile(settingsFile, bytes);
            VERIFY_CONTAINS(errorOf(Sites::remember("local")), "settings.json");
            QCOMPARE(readText(settingsFile).toUtf8(), bytes);
        }
    }

    // This must stay last.
    void everyFileWasOpened()
    {
        QStringList left = QDir(formatsFolder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
        left.removeIf([](const QString &name) { return name == u"README.md" || openedFormats.contains(name); });
        QCOMPARE(left, QStringList());
    }
};

CLOISTER_ADD_TEST(StoredFormatsTest)
#include "StoredFormatsTest.moc"
