#include "cluster/apps/AppHosts.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "tools/system/Machine.h"

namespace cloister {

namespace {

// The shares of its CPUs and of its GPUs that are in use, added up. Between equals, the one with fewer people wins.
std::pair<double, qsizetype> busynessOf(const HostLoad &host)
{
    const QList<Sample> &gpus = host.gpus.samples;
    const auto busyGpus = std::ranges::count_if(gpus, [](const Sample &gpu) { return gpu.inUse == true; });
    return {host.load.value_or(0) / std::max(1, host.cpus.value_or(1))
                + double(busyGpus) / double(std::max<qsizetype>(1, gpus.size())),
            host.users.size()};
}

Async<HostLoad> readLoadOf(SiteSession &session, const QString &host, QObject *context)
{
    Query<HostLoad> query = machine::loadQuery(session.ipuRules());
    query.command = session.onHost(host, query.command);
    return session.connection().ask(query, context);
}

} // namespace

AppHosts::AppHosts(SiteSession &session, NodeFeeds &inventory)
    : m_session(session)
    , m_inventory(inventory)
{
}

QStringList AppHosts::names() const
{
    const auto isForApps = [](const Node &node) {
        return node.role == Node::Role::Visualisation && !node.isScheduled();
    };
    QStringList names = transformed(filtered(m_inventory.nodes().value(), isForApps), &Node::name);
    if (!m_session.capabilities().hasJobs || m_session.isOnVisualisationNode()) {
        const auto isHere = [this](const QString &name) { return m_session.isConnectedTo({.name = name}); };
        if (std::ranges::none_of(names, isHere))
            names.prepend(m_session.identity().shortHostName());
    }
    return names;
}

Result<void> AppHosts::check(const QString &name) const
{
    const QList<Node> nodes = m_inventory.nodes().value();
    const auto node = std::ranges::find(nodes, name, &Node::name);
    if (node == nodes.end() || !node->isScheduled() || node->isStandalone || node->role != Node::Role::Compute
        || m_session.isConnectedTo(*node))
        return {};
    return fail({.source = "app",
                 .message = tr("%1 is a compute node, so you need a job to work there.").arg(name),
                 .advice = tr("Name one of your running jobs, or start a new one.")});
}

void AppHosts::probe()
{
    if (!m_nextProbe.hasExpired() || names().isEmpty())
        return;
    m_nextProbe.setRemainingTime(1min);
    launch(probeEach());
}

Task<> AppHosts::probeEach()
{
    constexpr qsizetype mostProbed = 12;
    for (const QString &name : names().mid(0, mostProbed)) {
        m_loads.insert(name, co_await readLoadOf(m_session, name, this));
        emit changed();
    }
}

QString AppHosts::leastBusy() const
{
    const QStringList reachable =
        filtered(names(), [this](const QString &name) { return !m_loads.contains(name) || m_loads[name]; });
    const auto best = std::ranges::min_element(reachable, {}, [this](const QString &name) {
        return std::pair(!m_loads.contains(name), busynessOf(m_loads.value(name).value_or(HostLoad())));
    });
    return best != reachable.end() ? *best : QString();
}

QString AppHosts::loadOf(const QString &name) const
{
    if (!m_loads.contains(name))
        return {};
    return m_loads[name] ? loadText(*m_loads[name]) : tr("cannot be reached");
}

Task<std::optional<double>> readGpuUse(SiteSession &session, QString host, QObject *context)
{
    const HostLoad load = (co_await readLoadOf(session, host, context)).value_or(HostLoad());
    double sum = 0;
    int count = 0;
    for (const Sample &gpu : load.gpus.samples) {
        sum += gpu.utilisation.value_or(0);
        count += gpu.utilisation ? 1 : 0;
    }
    co_return count > 0 ? std::optional(sum / count) : std::nullopt;
}

} // namespace cloister
