#pragma once

#include "cluster/Cluster.h"

// What a trainer can change about a simulated site. It all goes through the site's own `demo` program.
namespace cloister {

class GpuWatch;

struct DemoSettings
{
    QString scenario;
    int speed = 1; // Simulated seconds to a real one
    int seed = 1;
    QStringList scenarios; // Those that fit this site, "normal" first

    bool operator==(const DemoSettings &) const = default;
};

// What is left out stays as it is. A reset comes first, and goes back to "normal" at the same speed.
struct DemoChange
{
    QString scenario; // Choosing the present one again sets its scene afresh
    std::optional<int> speed;
    std::optional<int> seed; // Implies a reset
    bool reset = false;
};

inline constexpr int fastestDemoSpeed = 600;
inline constexpr int highestDemoSeed = 999'999;

// Every site's: normal, full-queue, full-home, idle-gpu, drained-node and out-of-memory.
QStringList demoScenarioNames();
QString demoScenarioTitle(const QString &name);
QString demoScenarioSummary(const QString &name);

// Both fail, and run nothing, on a site that is not simulated.
Async<DemoSettings> readDemoSettings(Cluster &cluster, QObject *context);
// The cluster's feeds catch up afterwards.
Async<DemoSettings> changeDemo(Cluster &cluster, DemoChange change, QObject *context);

// Hears of what changes in a simulated site, in its terminal or through another copy of Cloister.
class DemoWatch : public QObject
{
    Q_OBJECT

public:
    // It does nothing on a real site.
    explicit DemoWatch(Cluster &cluster, QObject *parent = nullptr);

    // Has the cluster's feeds catch up with each change.
    void keepFresh();
    // Has `gpus` count idle time by the demo's clock.
    void keepInStep(GpuWatch &gpus);

signals:
    void wasReset();
    void settingsChanged();
    void jobsChanged();
    void filesChanged();
    void environmentsChanged();

private:
    void followConnection();
    void read(const QByteArray &bytes);

    Cluster &m_cluster;
    QPointer<Process> m_process;
};

} // namespace cloister
