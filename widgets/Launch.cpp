#include "widgets/Launch.h"

#include "base/Text.h"
#include "cluster/session/Sites.h"
#include "widgets/sites/AllSitesPage.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/MainWindow.h"
#include "widgets/window/WindowMemory.h"

#include <QApplication>
#include <QDir>
#include <QEventLoop>
#include <QFontDatabase>
#include <QLibraryInfo>
#include <QThreadPool>
#include <QTimer>

#include <future>

namespace cloister {

namespace {

// The portable bundle carries a few, for a host that has none.
void provideFonts()
{
    // Qt lists Serif, Sans Serif and Monospace even where it has no font for them.
    if (QFontDatabase::families().size() > 3)
        return;
    for (const QFileInfo &file :
         QDir(QLibraryInfo::path(QLibraryInfo::DataPath) + "/fonts"_L1).entryInfoList({"*.ttf"}))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont::insertSubstitution("monospace", "DejaVu Sans Mono");
    QApplication::setFont(QFont("DejaVu Sans", 9));
}

Result<void> takeScreenshot(MainWindow &window, const WindowRequest &request)
{
    Result<void> outcome;
    QEventLoop loop;
    QObject::connect(&window, &MainWindow::connectingFailed, &loop, [&](const Failure &why) {
        outcome = fail(why);
        loop.quit();
    });
    // Ready twice running, so that the last data has been laid out.
    int timesReady = 0;
    QTimer check;
    check.callOnTimeout(&loop, [&] {
        timesReady = window.isReady() ? timesReady + 1 : 0;
        if (timesReady < 2)
            return;
        if (!window.grab().save(request.screenshot)) {
            outcome = fail({"screenshot",
                            Tr::tr("%1 could not be saved.").arg(request.screenshot),
                            {},
                            Tr::tr("Its folder must exist, and its name must end in .png or .jpg.")});
        }
        loop.quit();
    });
    check.start(150ms);
    QTimer::singleShot(0, &loop, [&] { window.openSite(request.site, request.page); });
    loop.exec();
    return outcome;
}

} // namespace

QStringList pageNames()
{
    return Dashboard::pageNames() << AllSitesPage::pageName;
}

Result<void> launchWindow(const Sites &sites, const WindowRequest &request)
{
    std::future<StartupRequest> opening =
        std::async(std::launch::async, [&] { return StartupRequest::read(sites, request.site, request.page); });
    // Wayland finds the icon by this.
    QApplication::setDesktopFileName("org.cloister.Cloister");
    // A visualisation node's many cores are everyone's.
    QThreadPool::globalInstance()->setMaxThreadCount(std::min(QThread::idealThreadCount(), 4));
    provideFonts();
    Theme::instance();
    MainWindow window(sites);
    if (request.size.isValid())
        window.resize(request.size);
    else if (!request.screenshot.isEmpty())
        window.resize(1280, 720);
    if (!request.screenshot.isEmpty()) {
        window.show();
        window.setPrompter(request.unattendedPrompter);
        return takeScreenshot(window, request);
    }
    const WindowMemory memory(window, request.size.isValid() ? WindowMemory::Geometry::Given
                                                             : WindowMemory::Geometry::Remembered);
    window.start(opening.get());
    window.show();
    QApplication::exec();
    return {};
}

} // namespace cloister
