#include "demo/state/Simulation.h"

#include "base/Text.h"

namespace cloister::demo {

const QList<SimPartition> &simPartitions()
{
    static const QList<SimPartition> partitions{{"gpu", 48 * anHour}, {"test", anHour / 2}, {"infer", 48 * anHour}};
    return partitions;
}

namespace {

const QList<SimNode> &usualNodes()
{
    static const QList<SimNode> usual = [] {
        QList<SimNode> list;
        for (int n = 1; n <= 32; ++n) {
            list << SimNode{u"gpu%1"_s.arg(n, 3, 10, QChar(u'0')), "v100",
                            n > 30 ? QStringList{"gpu", "test"} : QStringList{"gpu"}, 520'000};
        }
        for (int n = 1; n <= 4; ++n)
            list << SimNode{u"infer%1"_s.arg(n, 3, 10, QChar(u'0')), "t4", {"infer"}, 256'000};
        list[12].outage = "GPU 2 has memory errors; engineer booked";
        list[26].outage = "Not responding";
        list[26].down = true;
        return list;
    }();
    return usual;
}

} // namespace

qint64 SimJob::mibPerCpu() const
{
    const auto isInPartition = [this](const SimNode &node) { return node.partitions.contains(partition); };
    const auto node = std::ranges::find_if(usualNodes(), isInPartition);
    return (node == usualNodes().end() ? usualNodes().first() : *node).memoryMib / (gpusPerNode * cpusPerGpu);
}

QList<SimNode> Simulation::nodes() const
{
    QList<SimNode> list = usualNodes();
    if (settings.scenario == u"drained-node")
        list[30].outage = "GPU 1 has fallen off the bus; awaiting a part";
    return list;
}

void Simulation::anchorClock()
{
    anchor = now;
    realAnchor = realNow;
}

SimJob *Simulation::find(qint64 id)
{
    const auto found = std::ranges::find(jobs, id, &SimJob::id);
    return found != jobs.end() ? &*found : nullptr;
}

QList<SimJob *> Simulation::findAll(const QString &id)
{
    QList<SimJob *> found;
    for (SimJob &job : jobs) {
        if (job.shownId() == id || (job.array > 0 && QString::number(job.array) == id))
            found << &job;
    }
    return found;
}

Environment *Simulation::findEnvironment(const QString &prefix)
{
    const auto found = std::ranges::find(environments, prefix, &Environment::prefix);
    return found != environments.end() ? &*found : nullptr;
}

} // namespace cloister::demo
