#include "cluster/tour/Tours.h"
#include "cluster/simulation/DemoControls.h"
#include "demo/shell/Commands.h"
#include "demo/tools/Tools.h"
#include "model/Workshop.h"
#include "store/TourFile.h"
#include "support/Browser.h"
#include "support/Learner.h"
#include "support/PackWindow.h"
#include "widgets/parts/MarkdownView.h"
#include "widgets/terminal/TerminalView.h"
#include "widgets/tour/TourTarget.h"
#include "widgets/window/Dashboard.h"

#include <QApplication>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTextBlock>

using namespace cloister;
using namespace cloister::test;

namespace {

QString writeOwnTour(const QByteArray &steps)
{
    return writeFile(".config/cloister/walkthroughs/mine.json",
                     "{\"format_version\": 1, \"title\": \"Mine\",\n\"steps\": [" + steps + "]}");
}

void hurryDemo(Screen &screen, int speed = 5)
{
    valueOf(resultOf(changeDemo(screen.window().dashboard()->cluster(), {.speed = speed}, qApp)));
}

} // namespace

class ToursTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    void eachIsCompletedOnItsDemo_data()
    {
        QTest::addColumn<QString>("id");
        QCOMPARE(store::builtInTours().size(), 11);
        for (const Tour &tour : store::builtInTours())
            QTest::newRow(qPrintable(tour.id)) << tour.id;
    }

    // The last two are begun on a site of the wrong kind.
    void eachIsCompletedOnItsDemo()
    {
        QFETCH(const QString, id);
        const Browser browser;
        Screen screen;
        screen.connectTo("demo");
        // The other walkthroughs' jobs must outlast their steps.
        hurryDemo(screen, id == u"batch-job" ? 20 : 3);
        Learner learner(screen);
        learner.start(id);
        const QHash<QString, QString> demos{{"poplar-hello", "demo-ipu"}, {"openshift-ai", "demo-openshift"}};
        QCOMPARE(screen.window().dashboard()->cluster().site().id, demos.value(id, "demo"));
        const QHash<QString, std::pair<QString, QString>> sights{
            {"batch-job", {"Read the log", "48210 Killed"}},
            {"poplar-hello", {"Say hello", "POPLAR version 3.4.0"}},
            {"home-full", {"Find the large folders", "/users/ada/.conda/pkgs"}}};
        if (sights.contains(id)) {
            learner.goOnTo(sights[id].first);
            screen.waitFor(sights[id].second);
        }
        learner.finish();
    }

    void theDemoHasEachStepsProgramsOrThePanelSaysNot()
    {
        static const QRegularExpression program(R"((?:\A|[|;&] )(?:\w+=\S+ )?([\w-]+))");
        const Site site = valueOf(sites().resolve("demo"));
        for (const Tour &tour : store::builtInTours()) {
            const QStringList known =
                demo::commandNames(tour.needs == Tour::Needs::Ipus ? demo::startingPod() : demo::Simulation());
            for (const TourStep &step : stepsFor(site, tour)) {
                const QString unquoted = step.command.section(u'\'', 0, 0);
                bool isKnown = true;
                for (const QRegularExpressionMatch &match : program.globalMatch(unquoted))
                    isKnown = isKnown && known.contains(match.captured(1));
                QVERIFY2(isKnown != needsRealSite(step.command), qPrintable(step.command));
            }
        }
        writeOwnTour(R"({"title": "Unpack", "command": "tar -xf a"}, {"title": "Look", "command": "ls"})");
        Screen screen;
        screen.connectTo("demo");
        Learner(screen).start("mine");
        screen.waitFor("On a real site only:");
        screen.click("tourNext");
        screen.waitFor("In a terminal:");
    }

    void aStepThatPointsAtAMissingControlFails()
    {
        writeOwnTour(R"({"title": "Install", "control": "sdks.install", "until": "used"})");
        Screen screen;
        screen.connectTo("demo");
        Learner learner(screen);
        learner.start("mine");
        VERIFY_CONTAINS(errorOf(learner.findControl(1s)), "points at sdks.install, which is not in view");

        // The learner is told too, once the guide's patience runs out.
        QVERIFY(!screen.isShown("tourSkip") && !screen.find("tourNext")->isEnabled());
        auto *patience = screen.window().findChild<QTimer *>("patience");
        QVERIFY(patience->isActive());
        patience->start(0);
        screen.waitFor("for this step is not on the page");
        screen.click("tourSkip");
        screen.waitFor("Finished: Mine");
    }

    void everyControlThatMayBeNamedExists()
    {
        // These are made only once there is something to show, as the built-in walkthroughs find.
        const QStringList late{"storage.empty-cache", "terminal.view", "apps.open", "apps.stop"};
        for (const QString &site : splitWords("demo demo-openshift")) {
            Screen screen;
            screen.connectTo(site);
            Dashboard &dashboard = *screen.window().dashboard();
            const auto *pages = qobject_cast<QStackedWidget *>(dashboard.currentPage()->parent());
            for (const TourControl &control : tourControls()) {
                const bool isKubernetes =
                    splitWords("readiness profile workbench").contains(control.name.section(u'.', 0, 0));
                if (isKubernetes != (site != u"demo") || late.contains(control.name))
                    continue;
                dashboard.showPage(control.page);
                const TourTarget target(control, dashboard, *pages);
                waitUntil([&target] { return target.exists(); }, control.name);
            }
        }
    }

    void theManualsExampleIsCheckedOpenedAndCompleted()
    {
        const QString example =
            readText(CLOISTER_SOURCES "/docs/lessons.md").section("```json"_L1, 1).section("```"_L1, 0, 0);
        const QString path = writeFile("hello.json", example.toUtf8());
        VERIFY_CONTAINS(runCloister({"parse", "walkthrough", path}).standardOutput, "job-completed");
        writeOwnTour("{}");
        Screen screen;
        screen.connectTo("demo");
        hurryDemo(screen);
        screen.goTo("Learn");
        screen.waitFor("mine.json, line 2");
        screen.click("openTour");
        screen.giveFileName(path);
        screen.waitFor("Step 1 of 4");
        Learner(screen).finish();
    }

    void itIsDoneByKeyboardAlone_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("speed");
        QTest::newRow("in a terminal") << "first-gpu-job" << 5;
        QTest::newRow("with a choice to change") << "batch-job" << 20;
    }

    void itIsDoneByKeyboardAlone()
    {
        QFETCH(const QString, id);
        QFETCH(const int, speed);
        Screen screen;
        screen.connectTo("demo");
        hurryDemo(screen, speed);
        const auto press = [&screen](Qt::Key key) { screen.press(Qt::CTRL | Qt::SHIFT | key); };
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_K);
        for (int tabs = 0; !screen.find("start-"_L1 + id)->hasFocus(); ++tabs) {
            QCOMPARE_LT(tabs, 14);
            screen.press(Qt::Key_Tab);
        }
        screen.press(Qt::Key_Space);
        screen.find("tour");
        Learner learner(screen);
        while (!learner.run().isFinished()) {
            const int index = learner.run().index();
            const auto mayGoOn = [&] { return learner.run().index() != index || screen.find("tourNext")->isEnabled(); };
            QCOMPARE(errorText(learner.findControl()), QString());
            const TourStep step = learner.run().step();
            if (step.control == u"terminal.view") {
                screen.waitFor("ada@gpu");
                press(Qt::Key_G);
                QTest::keyClicks(QApplication::focusWidget(), "mistyped");
            }
            if (!mayGoOn()) {
                press(step.enter.isEmpty() ? Qt::Key_G : Qt::Key_I);
                if (step.enter.isEmpty() || step.control == u"terminal.view")
                    screen.press(step.enter.isEmpty() ? Qt::Key_Space : Qt::Key_Return);
            }
            waitUntil(mayGoOn, step.title);
            if (learner.run().index() == index)
                press(Qt::Key_N);
        }
        press(Qt::Key_N);
        screen.waitFor("Do it again");
        QCOMPARE(screen.clickCount(), 0);
    }

    void itIsLeftAndResumedWithItsJob()
    {
        QString job;
        {
            Screen screen;
            screen.connectTo("demo");
            hurryDemo(screen);
            Learner learner(screen);
            learner.start("batch-job");
            learner.goOnTo("Give it a command");
            screen.click("tourLeave");
            learner.start("batch-job");
            QCOMPARE(learner.title(), "Choose a batch job");
            learner.goOnTo("Read the log");
            job = screen.find<QLineEdit>("tourCommand")->text();
        }
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Learn");
        screen.waitFor("At step 8 of 12");
        Learner learner(screen);
        learner.start("batch-job");
        QCOMPARE(screen.find<QLineEdit>("tourCommand")->text(), job);
        QCOMPARE(errorText(learner.findControl()), QString());
        screen.window().resize(1272, 680);
        waitUntil([&screen] { return screen.find<QScrollArea>("overflow")->verticalScrollBar()->maximum() == 0; },
                  "the log's end to be in view");
        const auto *log = screen.find<TerminalView>();
        for (const int width : {1700, 1100}) {
            const int columns = log->screen().size().width();
            screen.window().resize(width, 680);
            waitUntil(
                [&] {
                    return log->screen().size().width() != columns
                           && log->screen().allText().remove(u'\n').remove(u' ').contains("havebeenOOMKilled"_L1);
                },
                "the log to be whole at a new width");
        }
        screen.goTo("Storage");
        waitUntil([&screen] { return !screen.isShown("tourRing"); }, "the ring to go");
        screen.click("tourShow");
        screen.find("job");
        screen.goTo("Learn");
        screen.click("restart-batch-job");
        screen.waitFor("Step 1 of 12");
    }

    void itResumesWhereItsControlIsBroughtBack()
    {
        {
            Screen screen;
            screen.connectTo("demo");
            Learner learner(screen);
            learner.start("home-full");
            screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
            screen.press(Qt::Key_Space);
            screen.waitFor("Step 2 of 7");
            learner.goOnTo("Empty a cache");
        }
        Screen screen;
        screen.connectTo("demo");
        Learner learner(screen);
        learner.start("home-full");
        QCOMPARE(learner.title(), "Ask what is using it");
        learner.finish();
    }

    void aTimeCountsByItsValueAndAGpuOnlyInTheJobsTerminal()
    {
        Screen screen;
        screen.connectTo("demo");
        hurryDemo(screen);
        Learner learner(screen);
        learner.start("first-gpu-job");
        learner.goOnTo("Ask for ten minutes");
        screen.fill("time", "00:10:00");
        screen.waitFor("Read the command");
        learner.goOnTo("Find your GPU");
        screen.pick("newTerminal", {});
        screen.waitFor("ada@login1:~$");
        screen.typeLine("nvidia-smi -L");
        screen.waitFor("GPU 0: ");
        QTest::qWait(300ms); // The guide looks twice
        QCOMPARE(learner.title(), "Find your GPU");
    }

    void whatIsDoneStaysDone()
    {
        writeOwnTour(R"({"title": "One GPU", "control": "job-wizard.gpus", "enter": "1", "until": "used"})");
        Screen screen;
        screen.connectTo("demo");
        Learner(screen).start("mine");
        screen.waitFor("This is done");
        screen.fill("gpus", "2");
        QTest::qWait(300ms); // The guide looks twice
        QVERIFY(screen.find("tourNext")->isEnabled());
    }

    void theKeyboardGoesWhereTheNextStepNeedsIt()
    {
        Screen screen;
        screen.connectTo("demo");
        hurryDemo(screen);
        Learner learner(screen);
        learner.start("gpu-working");
        learner.goOnTo("Go to the readings");
        screen.press(Qt::Key_Space);
        screen.waitFor("See an idle GPU");
    }

    void aStepsCommandFollowsTheForm()
    {
        Screen screen;
        screen.connectTo("demo");
        Learner learner(screen);
        learner.start("first-gpu-job");
        learner.goOnTo("Check the partition");
        screen.choose("partition", "infer");
        const auto *command = screen.find<QLineEdit>("tourCommand");
        waitUntil([command] { return command->text().contains("--partition=infer"_L1); }, "the form's partition");
    }

    void aRefusalAndAFailureAreSaidAndDoNotMoveItOn()
    {
        writeOwnTour(R"({"title": "Submit", "control": "job-wizard.run", "until": "job-completed", "hint": "Ask me"})");
        Screen screen;
        screen.connectTo("demo");
        hurryDemo(screen);
        Learner learner(screen);
        learner.start("mine");
        screen.click("batch");
        screen.fill("command", "python missing.py");
        screen.fill("folder", "/etc");
        learner.act();
        screen.waitFor("That did not work");
        screen.waitFor("Hint: Ask me");
        screen.fill("folder", "~");
        learner.act();
        screen.waitFor(" failed: exit code 2");
        QVERIFY(!screen.find("tourNext")->isEnabled());
    }

    void aPacksLessonsUseItsEnvironment()
    {
        const QString shared = "/nobackup/projects/bddemo01/ada/ppc64le/envs/torch";
        Site site = valueOf(sites().resolve("demo"));
        site.workshop = std::make_shared<Workshop>(Workshop{
            .title = "GPU day", .environment = shared, .tours = {valueOf(store::builtInTour("conda-and-jupyter"))}});
        auto cluster = std::make_unique<Cluster>(site, sites());
        cluster->open(declinePrompt);
        waitUntil([&cluster] { return cluster->isOnline(); }, "the login");
        QCOMPARE(toursFor(*cluster).tours.size(), 1);
        const QList<TourStep> steps = stepsFor(site, site.workshop->tours.first());
        QVERIFY(std::ranges::none_of(steps, [](const TourStep &step) { return step.control.startsWith(u"env-"); }));

        Dashboard dashboard(std::move(cluster), "demo", site);
        dashboard.show();
        dashboard.showPage("learn");
        QVERIFY(!dashboard.findChild<QWidget *>("start-batch-job"));
        QTest::mouseClick(dashboard.findChild<QWidget *>("start-conda-and-jupyter"), Qt::LeftButton);
        waitUntil([&dashboard] { return dashboard.guide().run() != nullptr; }, "the walkthrough");
        for (int skipped = 0; skipped < 2; ++skipped)
            dashboard.findChild<QAbstractButton *>("tourSkip")->click();
        QCOMPARE(dashboard.guide().run()->step().enter, shared);
    }

    void aLessonIsCompletedUnderAPack()
    {
        const QString pack = writeFile("day.cloister", R"({"format_version": 1, "title": "GPU day", "site": "demo",
            "environment": "/nobackup/projects/bddemo01/ada/ppc64le/envs/torch",
            "caps": {"gpus": 1, "time": "1h"}, "walkthroughs": ["conda-and-jupyter"]})");
        const Browser browser;
        Screen screen;
        dropFile(screen, pack);
        screen.waitFor("Am I ready?");
        hurryDemo(screen, 3);
        Learner learner(screen);
        learner.start("conda-and-jupyter");
        learner.goOnTo("Start JupyterLab");
        screen.waitFor("/envs/torch");
        learner.finish();
    }

    void markdownLoadsNothing()
    {
        const QString picture = QDir::home().filePath("picture.png");
        QVERIFY(QImage(400, 400, QImage::Format_RGB32).save(picture));
        MarkdownView prose;
        prose.showMarkdown(u"![a plot](%1) <img src=\"%1\"> <b>loud</b> [notes](file://%1) [web](https://example.org/) "
                           "**{user}** {other}\n\n| a |\n|---|\n| ![cell](file://%1) |"_s.arg(picture),
                           {{"user", "![x](y) *z* {user}"}});
        const QString shown = prose.toPlainText();
        VERIFY_CONTAINS(shown,
                        u"a plot <img src=\"%1\"> <b>loud</b> notes web ![x](y) *z* {user} {other}"_s.arg(picture));
        VERIFY_CONTAINS(shown, "cell");
        QStringList links;
        for (QTextBlock block = prose.document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange &range : block.textFormats()) {
                QVERIFY(!range.format.isImageFormat());
                if (range.format.isAnchor())
                    links << range.format.anchorHref();
            }
        }
        QCOMPARE(links, QStringList{"https://example.org/"});
    }
};

CLOISTER_ADD_TEST(ToursTest)
#include "ToursTest.moc"
