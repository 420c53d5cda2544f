#include "cluster/workshop/Packs.h"
#include "base/ThisSystem.h"
#include "cluster/sites/PrivateText.h"
#include "cluster/sites/SiteSharing.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/PackPlan.h"
#include "model/Workshop.h"
#include "store/PackFile.h"
#include "store/SiteFile.h"
#include "support/PackWindow.h"
#include "widgets/window/Dashboard.h"

#include <QStringEncoder>

using namespace cloister;
using namespace cloister::test;

namespace {

QString releasedPack()
{
    return readText(CLOISTER_SOURCES "/tests/store/formats/pack-1.cloister");
}

QString packWith(const QString &from = {}, const QString &to = {})
{
    QVERIFY(releasedPack().contains(from));
    return writeFile("day.cloister", (from.isEmpty() ? releasedPack() : releasedPack().replace(from, to)).toUtf8());
}

Site packSite(const QString &from = {}, const QString &to = {})
{
    return valueOf(sites().resolve(packWith(from, to)));
}

Output offlineJob(const QStringList &options)
{
    return runCloister(QStringList{"job", "ada@"_L1 + packWith(), "--offline", "--trust"} + options);
}

} // namespace

class PacksTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    // The file is as a released version took it. It is never edited.
    void format1OpensWhole()
    {
        const Site site = packSite();
        const Workshop workshop = *site.workshop;
        QCOMPARE(QStringList({workshop.title, workshop.contact, workshop.account, workshop.reservation,
                              workshop.environment, site.name, site.destination}),
                 QStringList({u"GPU day – Zürich"_s, "training@example.org", "course", "gpu-day",
                              "/p/course/envs/torch", "Example", "login.example.org"}));
        QCOMPARE(workshop.jobDefaults.size(), store::packJobFields().size());
        QCOMPARE(workshop.jobDefaults["time"], "00:15:00");
        QVERIFY(workshop.caps == (Workshop::Caps{2, 1h, 3}));
        QCOMPARE(workshop.spaceNeeded, 2 * GiB);
        QCOMPARE(workshop.tours.size(), 2);
        QVERIFY(workshop.tours[0].steps.size() > 1);
        QCOMPARE(workshop.tours[1].steps.value(0).command, "ls /p/course/data");

        const Json written = store::packJson(store::siteToJson(site), workshop);
        QCOMPARE(written["walkthroughs"][0].get<QString>(), "first-gpu-job");
        Workshop again = *valueOf(store::parsePack(written.dump().c_str(), "x", sites().catalogue())).workshop;
        again.jobDefaults.insert({{"image", {}}, {"sdk", {}}, {"framework", {}}});
        QVERIFY(again == workshop);
    }

    void readsTheSameHoweverItWasSaved()
    {
        const QString clean = releasedPack();
        const Output expected = runCloister({"parse", "pack", packWith()});
        VERIFY_CONTAINS(expected.standardOutput, "\"time_seconds\": 3600");
        const QString commented = "// For Monday\n{ /* ours */"_L1 + clean.sliced(1);
        const auto withMark = [](QStringConverter::Encoding encoding, const QString &text) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
        };
        for (const QByteArray &bytes :
             {withMark(QStringConverter::Utf8, QString(commented).replace(u'\n', "\r\n"_L1)),
              withMark(QStringConverter::Utf16LE, clean), QString(commented).replace(u'\n', u'\r').toUtf8(),
              QString(clean)
                  .replace(R"("batch")"_L1, R"(" Batch")"_L1)
                  .replace(R"("course")"_L1, R"("course ")"_L1)
                  .toUtf8()})
            QCOMPARE(runCloister({"parse", "pack", "-"}, bytes).standardOutput, expected.standardOutput);
        QVERIFY(valueOf(sites().resolve(writeFile("day (1).Cloister.txt", clean.toUtf8()))).workshop);
    }

    void anErrorNamesItsCauseAndLine()
    {
        for (const auto &[from, to, line, cause] : QList<std::tuple<QString, QString, int, QString>>{
                 {"\"jobs\": 3}", "\"jobs\": 3,}", 13, "comma"},
                 {"\"course\",", u"“course”,"_s, 5, "curly quote"},
                 {"\"reservation\"", "\"reservaton\"", 6, "Did you mean \"reservation\"?"},
                 {"\"batch_command\"", "\"batch_comand\"", 22, "Did you mean \"batch_command\"?"},
                 {"\"login.", "\"ada@login.", 21, "must not name a user"},
                 {"\"login.", "\"https://login.", 21, "must be a host's name"},
                 {"\"login.", "\"ssh login.", 21, "must be a host's name"},
                 {"\"/p/course/envs", "\"~/envs", 7, "starts with /"},
                 {"\"lesson\"", R"("lesson\nls")", 9, "must be one line"},
                 {"\"srun\"", "\"ls; srun\"", 11, R"(must be "srun", "torchrun" or "site")"},
                 {"\"15m\"", "\"2h\"", 9, "within \"caps.time\""},
                 {"\"gpus\": 1", "\"gpus\": 3", 9, "within \"caps.gpus\""},
                 {"\"first-gpu-job\"", "\"first-job\"", 16, "find-your-way"},
                 {"\"ours\"", "\"first-gpu-job\"", 17, "repeats"}}) {
            const QString error = errorOf(sites().resolve(packWith(from, to)));
            VERIFY_CONTAINS(error, u"day.cloister, line %1:"_s.arg(line));
            VERIFY_CONTAINS(error, cause);
        }
        VERIFY_CONTAINS(errorOf(sites().resolve(packWith("\"format_version\": 1", "\"format_version\": 99"))), "newer");
        VERIFY_CONTAINS(errorOf(sites().resolve("ada@gone.cloister")), "gone.cloister could not be read");
        VERIFY_CONTAINS(errorOf(sites().resolve(writeFile("day.json", releasedPack().toUtf8()))), "is a workshop pack");
    }

    void aUserMayComeBeforeThePath()
    {
        const QString path = writeFile("me@work/a@b.cloister",
                                       releasedPack().replace("login.example.org"_L1, "ssh://h:2222"_L1).toUtf8());
        QCOMPARE(valueOf(sites().resolve(path)).destination, "ssh://h:2222");
        QCOMPARE(valueOf(sites().resolve("ada@realm@"_L1 + path)).destination, "ssh://ada@realm@h:2222");
        VERIFY_CONTAINS(errorOf(sites().resolve("-oProxyCommand=x@"_L1 + path)), "not a user name");
    }

    void aJobStartsFromThePackAndKeepsToItsCaps()
    {
        const Output output = offlineJob({});
        for (const char *part : {"--account=course", "--reservation=gpu-day", "--time=00:15:00", "--job-name=lesson",
                                 "CONDA_PREFIX=/p/course/envs/torch", "srun python lesson.py"})
            VERIFY_CONTAINS(output.standardOutput + output.standardError, QString::fromLatin1(part));
        const QString shell = offlineJob({"--kind", "shell", "--reservation", ""}).standardOutput;
        QVERIFY(shell.contains("--pty"_L1) && !shell.contains("lesson.py"_L1) && !shell.contains("--reservation"_L1));

        const QString script = writeFile("own.sh", "#!/bin/bash\n#SBATCH --gpus=3\ntrue\n");
        for (const auto &[options, refusal] : QList<std::pair<QStringList, QString>>{
                 {{"--gpus", "3"}, "--gpus: This workshop allows each job at most 2 GPUs"},
                 {{"--nodes", "3"}, "--nodes: This workshop allows each job at most 2 GPUs"},
                 {{"--time", "61m"}, "--time: This workshop allows each job at most 1 hour"},
                 {{"--array", "1-4"}, "--array: This workshop allows each person 3 jobs at once"},
                 {{"--from", script}, "at most 2 GPUs"},
                 {{"--from", script}, "at most 1 hour"}}) {
            const Output refused = offlineJob(options);
            QCOMPARE(refused.exit.status, 1);
            VERIFY_CONTAINS(refused.standardError, refusal);
        }
        QCOMPARE(offlineJob({"--gpus", "2", "--time", "1h", "--array", "1-3"}).exit.status, 0);

        const Output environment =
            runCloister({"env", packWith(), "--offline", "--name", "mine", "--prefix", "/p/course/mine"});
        QCOMPARE(environment.exit.status, 0);
        VERIFY_CONTAINS(environment.standardError, u"ready-made environment, “torch”"_s);
    }

    void theCommandLineAsksAboutAPackButNotASiteFile()
    {
        const QStringList job{"job", packWith(), "--offline"};
        const Output refused = runCloister(job);
        QCOMPARE(refused.exit.status, 1);
        QCOMPARE(refused.standardOutput, "");
        for (const char *part : {"login.example.org", "gpubatch", "python lesson.py", "ls /p/course/data",
                                 "https://example.org/conda", "/p/course/envs/torch", "--trust"})
            VERIFY_CONTAINS(refused.standardError, QString::fromLatin1(part));
        VERIFY_CONTAINS(runCloister({"open", job[1], "--screenshot", "x.png"}).standardError, "not trusted yet");

        const auto onTerminal = [&job](const QByteArray &answer) {
            return runProgram("script", {"-qec", shellJoin(QStringList{CLOISTER_PROGRAM} + job), "/dev/null"}, answer);
        };
        VERIFY_CONTAINS(onTerminal("\n").standardOutput, "was not trusted");
        VERIFY_CONTAINS(onTerminal("yes\n").standardOutput, "#SBATCH");
        QCOMPARE(runCloister(job).exit.status, 0);

        const QString file = writeFile("s.json", R"({"format_version": 1, "host": "h", "mpi_launcher": "x"})");
        QCOMPARE(runCloister({"job", file, "--offline"}).exit.status, 0);
    }

    void trustGoesByWhatCanBeRun()
    {
        QVERIFY(rememberTrust(packSite()));
        QVERIFY(isTrusted(valueOf(sites().resolve("bob@"_L1 + packWith()))));
        QVERIFY(isTrusted(packSite("GPU day", "GPU week")) && isTrusted(packSite("\n", "\r\n")));
        for (const char *part : {"login.example", "gpubatch", "lesson.py", "/p/course/data", "example.org/conda",
                                 "envs/torch", "cuda", "lesson-%j", "}/gpu-day"})
            QVERIFY2(!isTrusted(packSite(QString::fromLatin1(part), QString::fromLatin1(part) + u'x')), part);
        for (const char *more : {R"("mpi_launcher": "x")", R"("access": "local")", R"("fingerprints": ["SHA256:A"])"})
            QVERIFY2(!isTrusted(packSite("\"name\": \"Example\"", QString::fromLatin1(more))), more);

        const QString shown =
            describePermissions(permissionsOf(packSite("lesson.py", R"(a\r\u001b[2K\u202e\n\n\n\nrm b)")));
        VERIFY_CONTAINS(shown, "python a<U+000D><U+001B>[2K<U+202E>\n    rm b");

        writeFile(".config/cloister/trusted.json",
                  readText(CLOISTER_SOURCES "/tests/store/formats/trusted-1.json").toUtf8());
        QVERIFY(isTrusted({.destination = "ada@login.example.org"}) && !isTrusted(packSite()));
    }

    void everyHostThatAFileCanReachIsShown()
    {
        const auto shownFor = [](const Json &fields) {
            Json file{{"format_version", 1}, {"host", "ada@h"}};
            file.update(fields);
            return describePermissions(permissionsOf(valueOf(store::parseSiteFile(file.dump().c_str(), "s.json"))));
        };
        QCOMPARE(shownFor(Json::object()), "Logs in, with your password or key, to:\n    h");
        VERIFY_CONTAINS(shownFor({{"host", "a;b@h"}}), "a;b@h");
        VERIFY_CONTAINS(shownFor({{"host_patterns", Json::array({"*"})}}), "when you log in to the hosts:\n    *");
        VERIFY_CONTAINS(shownFor({{"cluster_names", Json::array({"bede"})}}), "calls itself:\n    bede");
        const Json computeNodes{{"names", "n[1-2]"}, {"address", "{name}.example.org"}};
        VERIFY_CONTAINS(shownFor({{"nodes", Json::array({computeNodes})}}), "n1.example.org n2.example.org");
    }

    void whatIsPrivateIsFound()
    {
        const Identity owner{.user = "max", .home = "/users/max"};
        for (const char *text : {"/users/max", "cd /users/max/run", "/scratch/max/envs", "scp x max@h:",
                                 "HF_TOKEN=abc a", "a --password hunter2", "https://me:pw@h/conda", "ls ~max/data"})
            QVERIFY2(!whyPrivate(QString::fromLatin1(text), owner).isEmpty(), text);
        for (const char *text : {"/users/maxine", "/p/climax", "train --max 3 --max_tokens=9", "TOKEN=$(cat ~/t) a"})
            QCOMPARE(whyPrivate(QString::fromLatin1(text), owner), "");

        const Site site{.id = "lab",
                        .access = Site::Access::Local,
                        .conda = {.channels = {"https://me:pw@h/t/ab-0123456789abcdef/ours"}}};
        const SharedSite shared = valueOf(shareSite(SiteDraft(site), owner));
        VERIFY_CONTAINS(shared.text, "\"https://h/ours\"");
        VERIFY_CONTAINS(shared.notes.join(u' '), "token was taken out");

        const PackForm form{{"title", "Day"}, {"account", "max"}};
        const PackPlan plan = planPack(form, {.site = Json("demo"), .owner = owner}, {}, sites());
        VERIFY_CONTAINS(plan.problems.value(0).message, "This is your user name");
    }

    void aDroppedSiteFileIsShownBeforeItIsUsed()
    {
        Screen screen;
        const QString file = writeFile("s.json", R"({"format_version": 1, "access": "local", "mpi_launcher": "a;b"})");
        dropFile(screen, file);
        screen.waitFor("a;b");
        screen.click("declinePack");
        QVERIFY(!isTrusted(valueOf(sites().resolve(file))) && !screen.isShown("cancelConnecting"));
        screen.fill("host", file);
        screen.click("connect");
        screen.click("openPack");
        screen.find("overview");
        QVERIFY(StartupRequest::read(sites()).site.hasFile);

        writeFile("s.json", R"({"format_version": 1, "access": "local", "mpi_launcher": "c"})");
        QVERIFY(!StartupRequest::read(sites()).site.hasFile);
        QVERIFY(StartupRequest::read(sites(), file).site.hasFile);
    }

    void aPackFromFinderIsOpened()
    {
        Screen screen;
        QFileOpenEvent event(writeFile("day.cloister", "{,"));
        // Only on macOS are the application's own events watched.
        QCoreApplication::sendEvent(isMacOs ? static_cast<QObject *>(QCoreApplication::instance()) : &screen.window(),
                                    &event);
        screen.waitFor("day.cloister");
    }

    void onlyTheSamePackReplacesAKeptOne()
    {
        const auto keep = [](const QString &title, const Json &site) {
            const Json pack{{"format_version", 1}, {"title", title}, {"site", site}};
            const QString file = writeFile("received.cloister", QByteArray::fromStdString(pack.dump()));
            return valueOf(keepPack(file, valueOf(sites().resolve(file)), sites()));
        };
        const auto at = [](const char *host) { return Json{{"host", host}}; };
        QCOMPARE(keep("C day", at("old.example.org")), "c-day.cloister");
        QCOMPARE(keep("C day", Json("demo")), "c-day-2.cloister");
        QCOMPARE(keep("C++ day", at("other.example.org")), "c-day-3.cloister");
        QCOMPARE(valueOf(sites().resolve("c-day.cloister")).destination, "old.example.org");
        QCOMPARE(keep("C Day", at("new.example.org")), "c-day.cloister");
        QCOMPARE(valueOf(sites().resolve("c-day.cloister")).destination, "new.example.org");

        QCOMPARE(errorText(cloister::forgetPack("c-day.cloister")), "");
        QCOMPARE(keep("C day", Json("demo")), "c-day-2.cloister");
        QCOMPARE(keptPacks(sites()).size(), 2);

        writeFile(".config/cloister/packs/damaged.cloister", "{,");
        QCOMPARE(keep("Damaged", Json("demo")), "damaged-2.cloister");
        QCOMPARE(keep("Damaged", at("old.example.org")), "damaged.cloister");
    }

    void aRehearsalOnTheDemo()
    {
        const QString file = QDir::home().filePath("download.cloister");
        {
            Screen trainer;
            trainer.connectTo("demo");
            openPackMaker(trainer);
            trainer.waitFor("the file is named after it");
            QVERIFY(!trainer.text().contains("Give the workshop a name"_L1));
            QVERIFY(!trainer.find("savePack")->isEnabled());
            trainer.fill("contact", "ada@example.org");
            trainer.waitFor("Give the workshop a name");
            trainer.fill("title", "Dry run");
            trainer.fill("job.time", "2h");
            trainer.waitFor("over the workshop's own limit");
            trainer.fill("job.time", "7m");
            trainer.fill("environment", "/projects/none");
            trainer.waitFor("There is no environment at /projects/none");
            trainer.fill("environment", "/nobackup/projects/bddemo01/ada/ppc64le/envs/torch");
            trainer.waitFor(R"("site": "demo")");
            savePack(trainer, file);
        }
        {
            Screen learner;
            dropFile(learner, file);
            learner.waitFor("Am I ready?");
            learner.press(Qt::CTRL | Qt::SHIFT | Qt::Key_J);
            learner.waitFor("--time=00:07:00");
            learner.fill("time", "3h");
            learner.waitFor("This workshop allows each job at most 1 hour");
            learner.click("timeFix");
            learner.waitFor("--time=01:00:00");
        }
        QVERIFY(QFile::remove(file));
        Screen later;
        later.waitFor("Dry run");
        later.click("joinWorkshop");
        later.waitFor("Am I ready?");
        QCOMPARE(later.window().dashboard()->cluster().site().workshop->title, "Dry run");
        later.window().showWelcome();
        later.click("forgetWorkshop");
        later.click("confirm");
        waitUntil([&later] { return !later.isShown("joinWorkshop"); }, "the workshop to go");
        QVERIFY(keptPacks(sites()).isEmpty());
    }
};

CLOISTER_ADD_TEST(PacksTest)
#include "PacksTest.moc"
