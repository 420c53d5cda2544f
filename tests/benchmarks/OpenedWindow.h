#pragma once

#include "Meters.h"
#include "support/Clusters.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/MainWindow.h"

namespace cloister::test {

// The real window on a page of the site that the program's first argument names, with that page's data in.
inline std::unique_ptr<MainWindow> openedWindow(const QString &page)
{
    QCoreApplication::setApplicationName("cloister");
    auto window = std::make_unique<MainWindow>(sites());
    QObject::connect(window.get(), &MainWindow::connectingFailed, window.get(),
                     [](const Failure &why) { qFatal() << why.text(); });
    window->resize(1280, 720);
    window->show();
    window->openSite(QCoreApplication::arguments().value(1), page);
    while (!window->dashboard() || !window->dashboard()->cluster().isOnline() || !window->isReady())
        pass(100ms);
    return window;
}

} // namespace cloister::test
