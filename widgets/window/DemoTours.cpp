#include "widgets/window/DemoTours.h"

#include "cluster/tour/Tours.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/MainWindow.h"
#include "widgets/window/OpenSites.h"

namespace cloister {

DemoTours::DemoTours(MainWindow &window, const OpenSites &open, const Sites &sites)
    : QObject(&window)
    , m_window(window)
    , m_sites(sites)
{
    connect(&open, &OpenSites::opened, this, [this](Dashboard *added) {
        connect(&added->guide(), &TourGuide::demoRequested, this, &DemoTours::openDemo);
        beginIfAwaited(added);
    });
    connect(&open, &OpenSites::wasOpenAlready, this, &DemoTours::beginIfAwaited);
    connect(&open, &OpenSites::failed, this, [this] { m_awaited.reset(); });
}

void DemoTours::openDemo(const Tour &tour)
{
    if (const auto demo = demoFor(m_sites, tour)) {
        m_demo = demo->id;
        m_awaited = tour;
        m_window.openSite(m_demo);
    }
}

void DemoTours::beginIfAwaited(Dashboard *dashboard)
{
    if (!m_awaited || dashboard->cluster().site().id != m_demo)
        return;
    const Tour tour = *m_awaited;
    m_awaited.reset();
    m_window.showSite(*dashboard, "learn");
    if (canTour(dashboard->cluster(), tour))
        dashboard->guide().begin(tour, TourRun::From::WhereItWasLeft);
}

} // namespace cloister
