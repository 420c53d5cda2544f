#include "widgets/nodes/NodePodView.h"

#include "cluster/wording/Wording.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

namespace cloister {

NodePodView::NodePodView(const FeedOf<IpuPod> &feed)
    : m_feed(feed)
    , m_partitions(new KeyedModel<IpuPartition>(&IpuPartition::name, partitionColumns(), this))
    , m_ipus(new KeyedModel<Ipu>(&Ipu::key, ipuColumns(), this))
    , m_partitionTable(new Table(m_partitions, tr("V-IPU partitions")))
    , m_summary(new ElidedLabel("heading"))
    , m_problems(new Notice)
{
    auto *ipus = new Table(m_ipus, tr("IPUs"));
    for (Table *table : {m_partitionTable, ipus})
        table->setSelectionMode(QAbstractItemView::NoSelection);
    QHBoxLayout *tables = makeRow({stretched(m_partitionTable, 2), stretched(ipus, 3)}, gap);
    m_state = new StateView(makePanel(makeColumn({m_summary, stretched(tables)})));
    setLayout(makeColumn({m_problems, stretched(m_state)}));
}

void NodePodView::present()
{
    const IpuPod &pod = m_feed.value();
    QStringList problems;
    for (const Failure &problem : pod.problems)
        problems << problem.text();
    m_problems->warn(problems.join(u'\n'));
    m_summary->setText(podText(pod));
    m_partitions->setRows(pod.partitions);
    m_ipus->setRows(pod.ipus);
    m_state->follow(m_feed, !pod.partitions.isEmpty() || !pod.ipus.isEmpty(),
                    {"nodes", tr("The POD has no partitions"),
                     tr("Its IPUs appear once a job or an administrator creates a partition.")});
}

QList<KeyedModel<IpuPartition>::Column> NodePodView::partitionColumns() const
{
    const auto free = [this](const IpuPartition &partition) { return m_feed.value().freeIn(partition); };
    return {{tr("V-IPU partition"), nameText},
            {tr("State"), qOverload<const IpuPartition &>(stateText)},
            {tr("IPUs"), [](const IpuPartition &partition) { return numberText(partition.size); }, &IpuPartition::size},
            {tr("Free"), [free](const IpuPartition &partition) { return numberText(free(partition)); }, free}};
}

QList<KeyedModel<Ipu>::Column> NodePodView::ipuColumns()
{
    return {{tr("IPU-Machine"), &Ipu::machine},
            {tr("Type"), [](const Ipu &ipu) { return ipu.reading.model; }},
            {tr("V-IPU partition"), &Ipu::partition},
            {tr("ID"), [](const Ipu &ipu) { return QString::number(ipu.reading.index); },
             [](const Ipu &ipu) { return ipu.reading.index; }},
            {tr("Attached"), [](const Ipu &ipu) { return processesText(ipu.reading); }}};
}

} // namespace cloister
