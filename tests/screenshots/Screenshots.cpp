#include "base/Text.h"
#include "support/Learner.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/window/Dashboard.h"

#include <QDialog>

using namespace cloister;
using namespace cloister::test;

namespace {

// The pages have few colours but for the edges of letters, so the commonest 256 make a file of a third the size.
QImage withPalette(const QImage &picture)
{
    QHash<QRgb, int> counts;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            ++counts[picture.pixel(x, y)];
    }
    QList<QRgb> byUse = counts.keys();
    std::ranges::sort(byUse, std::greater(), [&counts](QRgb colour) { return std::pair(counts[colour], colour); });
    // Shades that are nearly one would crowd out a thin line's colour.
    QList<QRgb> palette;
    for (const QRgb colour : std::as_const(byUse)) {
        const auto isNear = [colour](QRgb other) {
            return std::abs(qRed(colour) - qRed(other)) + std::abs(qGreen(colour) - qGreen(other))
                       + std::abs(qBlue(colour) - qBlue(other))
                   < 14;
        };
        if (palette.size() < 256 && (counts[colour] > 2000 || std::ranges::none_of(palette, isNear)))
            palette << colour;
    }
    return picture.convertToFormat(QImage::Format_Indexed8, palette);
}

void shoot(Screen &screen, const QString &name, QWidget *part = nullptr)
{
    waitUntil([&screen] { return screen.window().isReady(); }, "the page's data");
    QTest::qWait(400ms); // For the layout, and for what is shown a moment late
    const QImage picture = (part ? part : &screen.window())->grab().toImage().convertToFormat(QImage::Format_RGB32);
    QVERIFY(withPalette(picture).save(u"%1/%2.png"_s.arg(qEnvironmentVariable("CLOISTER_PICTURES"), name), "PNG", 0));
}

} // namespace

// Takes the manual's pictures of the demo, for docs/make-screenshots.
class Screenshots : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY2(qEnvironmentVariableIsSet("CLOISTER_PICTURES"), "CLOISTER_PICTURES names no folder");
    }
    void init() { forgetStoredFiles(); }
    void cleanup() { Theme::instance().setZoom(1); }

    void forResearchers()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.waitFor("% busy");
        shoot(screen, "overview");
        screen.goTo("Files");
        shoot(screen, "files");
        screen.click("newEnvironment");
        screen.choose("recipe", "pytorch");
        shoot(screen, "new-environment");
        screen.click("startJob");
        screen.waitFor("-A bddemo01");
        shoot(screen, "start-a-job");
        screen.goTo("Apps");
        screen.click("start-tensorboard");
        screen.click("run");
        screen.waitFor("Ready");
        shoot(screen, "apps");
        screen.goTo("GPUs");
        QTest::qWait(30s); // For the charts to have something to show
        shoot(screen, "gpus");
    }

    void forTraining()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("batch");
        screen.fill("command", R"(python ~/train.py --batch-size "$batch")");
        screen.fill("sweep", "batch=16,32,64,128");
        shoot(screen, "sweep");
        screen.goTo("Overview");
        screen.click("openJob");
        screen.clickTab("Charts");
        QTest::qWait(20s);
        shoot(screen, "job");
    }

    void forTrainers()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Learn");
        shoot(screen, "learn");
        screen.pickFromMenuBar("Make a workshop pack");
        screen.fill("title", "GPU course");
        screen.find("packMaker")->resize(1120, 660); // It keeps to the screen, and the one with no display is small
        shoot(screen, "make-a-pack", screen.find("packMaker"));
        screen.click("closePack");
        Learner learner(screen);
        learner.start("first-gpu-job");
        learner.goOnTo("Ask for one GPU");
        shoot(screen, "walkthrough");
    }

    void forTheWorkshopDay()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.window().dashboard()->showPage("preflight");
        shoot(screen, "preflight");
        screen.window().dashboard()->showPage("class");
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        shoot(screen, "class-view");
    }

    void forAdministrators()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.window().openSite("demo", "add-site");
        waitUntil([&screen] { return screen.find("shareSite")->isEnabled(); }, "the site to be described");
        screen.find("siteDialog")->resize(1120, 640); // It keeps to the screen, and the one with no display is small
        shoot(screen, "add-site", screen.find("siteDialog"));
    }
};

CLOISTER_ADD_TEST(Screenshots)
#include "Screenshots.moc"
