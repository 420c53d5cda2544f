#pragma once

#include "model/Tour.h"

#include <QObject>

namespace cloister {

class Dashboard;
class MainWindow;
class OpenSites;
class Sites;

// Takes a walkthrough that the site in view cannot give to the demo that can, and begins it there.
class DemoTours : public QObject
{
    Q_OBJECT

public:
    DemoTours(MainWindow &window, const OpenSites &open, const Sites &sites);

private:
    void openDemo(const Tour &tour);
    void beginIfAwaited(Dashboard *dashboard);

    MainWindow &m_window;
    const Sites &m_sites;
    QString m_demo;
    std::optional<Tour> m_awaited;
};

} // namespace cloister
