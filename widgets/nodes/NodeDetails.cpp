#include "widgets/nodes/NodeDetails.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "model/Inventory.h"

namespace cloister {

namespace {

QString acceleratorsText(const Node &node)
{
    QStringList lines;
    for (const Accelerator &item : node.accelerators) {
        lines << describeAccelerators({item});
        if (node.isScheduled())
            lines << (node.isStandalone ? Tr::tr("%1 in use, %2 free") : Tr::tr("%1 allocated, %2 free"))
                         .arg(numberText(item.allocated), numberText(item.free));
        lines << freeNotes(item);
    }
    return lines.isEmpty() ? Tr::tr("none") : lines.join(u'\n');
}

QString allocatedOfText(const QString &allocated, const QString &total, bool isKnown)
{
    return isKnown ? Tr::tr("%1 of %2 allocated").arg(allocated, total) : total;
}

FactList::Facts factsOfLoad(const HostLoad &load, const QDateTime &time)
{
    FactList::Facts facts{{Tr::tr("At %1").arg(formatMoment(time)), loadText(load)},
                          {Tr::tr("Users"), load.users.join(", "_L1)},
                          {Tr::tr("Unreadable"), load.gpus.errors.join(u'\n')}};
    for (const Sample &gpu : load.gpus.samples)
        facts.emplace_back(u"%1 %2"_s.arg(kindName(gpu.kind)).arg(gpu.index),
                           Tr::tr("%1 busy, %2").arg(utilisationText(gpu), sizeText(gpu.memoryUsed)));
    return facts;
}

} // namespace

NodeDetails::NodeDetails(Cluster &cluster)
    : m_cluster(cluster)
    , m_name(new ElidedLabel("heading"))
    , m_facts(new FactList)
    , m_look(makeButton(tr("Check its load"), "checkLoad"))
    , m_hint(makeParagraph(tr("Select a node to see its hardware and jobs."), "muted"))
{
    m_look->setToolTip(tr("Logs in to it once from the connected host, without a prompt."));
    connect(m_look, &QPushButton::clicked, this, &NodeDetails::lookAtHost);
    setLayout(makeColumn(
        {makeCard(makeColumn({makeScrolling(makeColumn({m_name, m_facts, m_look, m_hint, nullptr}, 10))}))}));
    setWidthInCharacters(this, 46);
}

void NodeDetails::summarise(const QList<Node> &nodes)
{
    constexpr qsizetype mostModels = 12;
    m_nodeCount = nodes.size();
    m_summary.clear();
    for (const Accelerator &sum : sumAccelerators(nodes).mid(0, mostModels))
        m_summary.emplace_back(sum.label(), tr("%1 of %2 free").arg(numberText(sum.free), QString::number(sum.total)));
    QMap<QString, int> counts;
    for (const Node &node : nodes) {
        if (node.isScheduled() && !node.state.isEmpty())
            ++counts[node.state];
    }
    for (const auto &[state, count] : counts.asKeyValueRange())
        m_summary.emplace_back(stateWord(state), tr("%Ln node(s)", nullptr, count));
    if (const int others = int(std::ranges::count(nodes, false, &Node::isScheduled)); others > 0 && !counts.isEmpty())
        m_summary.emplace_back(tr("Other"), tr("%Ln node(s)", nullptr, others));
}

void NodeDetails::present(const std::optional<Node> &node)
{
    m_node = node;
    m_hint->setVisible(!node && m_nodeCount > 0);
    if (!node) {
        m_name->setText(tr("%Ln node(s)", nullptr, int(m_nodeCount)));
        m_facts->setFacts(m_summary);
        m_look->hide();
        return;
    }
    m_name->setText(node->name);
    m_facts->setFacts(
        FactList::Facts{{tr("Role"), roleText(*node)},
                        {tr("State"), stateText(*node)},
                        {tr("Reason"), node->reason},
                        {tr("Architecture"), node->arch.isEmpty() ? QString(unknownMark) : node->arch},
                        {tr("CPUs"), allocatedOfText(numberText(node->allocatedCpus), numberText(node->cpus),
                                                     node->allocatedCpus.has_value())},
                        {tr("Memory"), allocatedOfText(sizeText(node->allocatedMemory), sizeText(node->memory),
                                                       node->allocatedMemory.has_value())},
                        {tr("Accelerators"), acceleratorsText(*node)},
                        {tr("Partitions"), node->partitions.join(", "_L1)},
                        {tr("Features"), node->features.join(", "_L1)},
                        {tr("Jobs"), jobsText(*node)}}
        + loadFacts(*node));
    const bool isShared = !node->isScheduled() || node->role != Node::Role::Compute;
    m_look->setVisible(isShared && !m_cluster.isConnectedTo(*node));
    m_look->setEnabled(m_cluster.isOnline() && (!m_looks.contains(node->name) || m_looks[node->name].load));
}

void NodeDetails::lookAtHost()
{
    if (!m_node)
        return;
    m_looks[m_node->name] = {};
    whenDone(m_cluster.probeHost(*m_node, this), [this, name = m_node->name](const Result<HostLoad> &load) {
        m_looks[name] = {QDateTime::currentDateTime(), load};
        present(m_node);
    });
    present(m_node);
}

QString NodeDetails::jobsText(const Node &node)
{
    const auto &feed = m_cluster.allJobs();
    if (!node.isScheduled() || node.isStandalone)
        return {};
    if (!feed.hasData())
        return feed.failure() ? tr("could not be listed") : tr("loading…");
    // Searching 100,000 jobs takes a frame, and one refresh presents the node several times.
    if (m_jobs.node != node.name || m_jobs.updated != feed.updated()) {
        m_jobs = {.node = node.name, .updated = feed.updated()};
        for (const Job &job : feed.value()) {
            if (job.nodes.contains(node.name))
                m_jobs.lines << u"%1 %2 (%3)"_s.arg(job.id, job.name.left(40), job.user);
        }
    }
    QStringList lines = m_jobs.lines;
    if (lines.isEmpty())
        return node.allocatedCpus > 0 ? tr("none that you are allowed to see") : tr("none");
    constexpr qsizetype mostListed = 30;
    if (lines.size() > mostListed)
        lines = lines.first(mostListed) << tr("and %n more", nullptr, int(lines.size() - mostListed));
    return lines.join(u'\n');
}

FactList::Facts NodeDetails::loadFacts(const Node &node) const
{
    if (const auto &feed = m_cluster.hostLoad(); m_cluster.isConnectedTo(node) && feed.hasData())
        return factsOfLoad(feed.value(), feed.updated());
    const auto look = m_looks.find(node.name);
    if (look == m_looks.end())
        return {};
    const auto &load = look->load;
    if (!load)
        return {{tr("Load"), tr("checking…")}};
    return *load ? factsOfLoad(**load, look->time) : FactList::Facts{{tr("Load"), load->error().text()}};
}

} // namespace cloister
