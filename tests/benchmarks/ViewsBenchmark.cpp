// Drives the real window in front of a very large simulated cluster, and prints a line for each figure.
// Usage: ViewsBenchmark [--screenshots FOLDER] [stalls] [growth] [charts]
#include "benchmarks/LargeWindow.h"
#include "model/GpuHistory.h"
#include "store/JobRecords.h"
#include "support/Test.h"
#include "widgets/gpus/GpuCharts.h"
#include "widgets/nodes/NodeMap.h"

#include <QComboBox>

using namespace cloister;
using namespace cloister::test;

namespace {

void report(const QString &figure, const QString &value)
{
    QTextStream(stdout) << figure.leftJustified(58) << ' ' << value << Qt::endl;
}

void reportStall(const QString &name, const std::function<void()> &action)
{
    Stall stall;
    stall.during(action);
    report("Longest stall, "_L1 + name, QString::asprintf("%.0f ms (%.0f ms of CPU)", stall.clock, stall.cpu));
}

void measureJobs(LargeWindow &large)
{
    large.go("jobs");
    reportStall("first listing 100,000 jobs", [&] { large.go("jobs", 1); });
    auto *table = large.shown<Table>();
    if (table->shownKeys().size() != large.size.jobs)
        qFatal("The table has %lld rows.", table->shownKeys().size());
    table->selectKey(table->shownKeys().at(3));
    reportStall("refreshing 100,000 jobs", [&] { large.refresh(2); });
    reportStall("sorting 100,000 jobs", [&] { large.sortByEveryColumn(); });
    reportStall("filtering 100,000 jobs", [&] { large.typeAndErase("tra user17"); });
    reportStall("scrolling 100,000 jobs", [&] { large.scroll(table->verticalScrollBar()); });
    large.photograph("jobs");
}

void measureNodes(LargeWindow &large)
{
    reportStall("opening the map of 10,000 nodes", [&] { large.go("nodes", 0); });
    auto *map = large.shown<NodeMap>();
    map->setFocus();
    QTest::keyClick(map, Qt::Key_PageDown);
    QTest::keyClick(map, Qt::Key_PageDown);
    large.settle();
    large.photograph("map");
    reportStall("refreshing the map", [&] { large.refresh(1); });
    reportStall("filtering the map", [&] { large.typeAndErase("h100 n051"); });
    auto *area = static_cast<QScrollArea *>(map->parentWidget()->parentWidget()->parentWidget());
    Stall zooming;
    for (int level = 1; level <= 3; ++level) {
        zooming.during([&] {
            QTest::keyClick(map, Qt::Key_Plus);
            large.settle();
        });
        large.photograph(u"map-zoom-%1"_s.arg(level));
        zooming.during([&] { large.scroll(area->verticalScrollBar()); });
    }
    report("Longest stall, zooming and scrolling the map",
           QString::asprintf("%.0f ms (%.0f ms of CPU)", zooming.clock, zooming.cpu));
    QTest::keyClick(map, Qt::Key_0);
    reportStall("regrouping the map", [&] {
        large.shown<QComboBox>("nodeGrouping")->setCurrentIndex(int(NodeGroups::By::State));
        large.settle();
    });
    large.photograph("map-by-state");
    large.go("nodes", 1);
    reportStall("sorting 10,000 nodes", [&] { large.sortByEveryColumn(); });
}

void measureIdling(LargeWindow &large)
{
    constexpr auto time = 10s;
    large.go("jobs", 0);
    large.refresh(1);
    const PaintMeter paints;
    const double before = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
    pass(time);
    report(
        "Between two polls, CPU",
        QString::asprintf("%.2f %% of a core", (millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - before) / (time / 100ms)));
    report("Between two polls, repainted", u"%1 pixels a second"_s.arg(paints.pixels / time.count()));
}

void measureStalls()
{
    LargeWindow large(10'000, 100'000);
    large.photograph("overview");
    reportStall("refreshing the overview of 10,000 nodes", [&] { large.refresh(2); });
    measureJobs(large);
    measureNodes(large);
    measureIdling(large);
    large.window.showAllSites();
    reportStall("refreshing All sites", [&] { large.refresh(2); });
}

// The median time from the start of squeue's answer until it is painted, and the memory that the open site takes.
std::pair<double, double> costOf(int nodes, int jobs)
{
    const double heapBefore = heapMegabytes();
    LargeWindow large(nodes, jobs);
    large.go("jobs", 1);
    QList<double> times;
    for (int i = 0; i < 5; ++i) {
        large.refresh(1);
        times << std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now()
                                                           - large.size.lastQueueAnswer.load())
                     .count();
    }
    QThreadPool::globalInstance()->waitForDone();
    std::ranges::sort(times);
    return {times[times.size() / 2], heapMegabytes() - heapBefore};
}

void measureGrowth()
{
    const auto [smallTime, smallHeap] = costOf(1'000, 10'000);
    const auto [largeTime, largeHeap] = costOf(10'000, 100'000);
    const auto growth = [](double from, double to, const char *unit) {
        return QString::asprintf("%.1f x (%.0f to %.0f %s)", to / from, from, to, unit);
    };
    report("From 10,000 to 100,000 jobs, answer until painted", growth(smallTime, largeTime, "ms"));
    report("From 10,000 to 100,000 jobs, heap", growth(smallHeap, largeHeap, "MB"));
}

Readings roundAt(qint64 time)
{
    Readings round;
    for (int node = 0; node < LargeCluster::watchedNodes; ++node) {
        for (int index = 0; index < LargeCluster::gpusPerNode; ++index) {
            const QString model = u"NVIDIA A100-SXM4-%1GB"_s.arg(80); // A new text, as from a parser
            const demo::SimReading now = demo::simReading(model, index, 95 - 5 * node, time);
            round.samples << Sample{.time = QDateTime::fromSecsSinceEpoch(time, QTimeZone::UTC),
                                    .node = QString::fromLatin1(LargeHost::nodeName(node)),
                                    .index = index,
                                    .model = model,
                                    .utilisation = now.utilisation,
                                    .memoryUsed = now.memoryUsed * MiB,
                                    .memoryTotal = now.memoryTotal * MiB,
                                    .temperature = now.temperature,
                                    .power = now.power,
                                    .powerLimit = now.powerLimit};
        }
    }
    return round;
}

// Takes a reading for every 2 s, and draws the charts for every 10 min.
GpuHistory chartTwoDays()
{
    constexpr qint64 hour = 3600;
    constexpr qsizetype different = 601;
    const qint64 start = QDateTime::currentSecsSinceEpoch() - 48 * hour;
    QList<Readings> rounds;
    for (qsizetype i = 0; i < different; ++i)
        rounds << roundAt(start + 2 * i);
    GpuHistory history;
    Notice notice;
    GpuCharts charts(notice, [&history] { return history; });
    charts.resize(900, 600);
    charts.show();
    const double before = heapMegabytes();
    QStringList heaps;
    for (qint64 second = 2; second <= 48 * hour; second += 2) {
        Readings round = rounds.at(second / 2 % different);
        const QDateTime now = QDateTime::fromSecsSinceEpoch(start + second, QTimeZone::UTC);
        for (Sample &sample : round.samples)
            sample.time = now;
        history.add(round);
        if (second % 600 == 0) {
            charts.present();
            pass(1ms);
        }
        if (QList<qint64>{hour, 12 * hour, 24 * hour, 48 * hour}.contains(second))
            heaps << QString::number(heapMegabytes() - before, 'f', 1);
    }
    report("64 GPUs, heap after 1, 12, 24 and 48 simulated hours", heaps.join(", "_L1) + " MB"_L1);
    return history;
}

// The job's two days are on record when it appears, so the charts have a full history to draw.
void measureCharts()
{
    constexpr auto time = 30s;
    const GpuHistory history = chartTwoDays();
    LargeWindow large(10'000, 0);
    store::JobRecords(large.cluster().storageKey())
        .saveReadings(QString::number(LargeCluster::firstJobId), history.devices());
    large.size.jobs = 1;
    large.go("gpus");
    large.refresh(1);
    pass(5s);
    auto *table = large.shown<Table>();
    if (table->shownKeys().size() != history.devices().size())
        qFatal("%lld GPUs are charted.", table->shownKeys().size());
    table->selectKey(table->shownKeys().constFirst());

    const double before = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
    pass(time);
    report(
        "64 GPUs charted every 2 s, CPU",
        QString::asprintf("%.1f %% of a core", (millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - before) / (time / 100ms)));
    reportStall("charting 64 GPUs", [] { pass(5s); });
    large.photograph("gpus");
}

} // namespace

int main(int argc, char **argv)
{
    const QTemporaryDir home;
    isolate(home.path());
    const QApplication application(argc, argv);
    QStringList parts = QApplication::arguments().sliced(1);
    if (parts.value(0) == u"--screenshots") {
        screenshotFolder = parts.value(1);
        parts = parts.mid(2);
    }
    const QMap<QString, void (*)()> measures{
        {"stalls", measureStalls}, {"growth", measureGrowth}, {"charts", measureCharts}};
    if (!std::ranges::all_of(parts, [&measures](const QString &part) { return measures.contains(part); })) {
        QTextStream(stderr) << "Usage: ViewsBenchmark [--screenshots FOLDER] [stalls] [growth] [charts]\n";
        return 2;
    }
    writeFile(".config/cloister/sites/large.json",
              R"({"format_version": 1, "name": "Large cluster", "access": "simulated", "poll_interval": "10m"})");
    for (const QString &part : parts.isEmpty() ? QStringList{"stalls", "growth", "charts"} : parts)
        measures[part]();
    return 0;
}
