#include "widgets/pages/NodesPage.h"

#include "cluster/Inventory.h"
#include "cluster/Wording.h"
#include "model/Text.h"
#include "widgets/pages/NodeDetails.h"
#include "widgets/pages/NodePodView.h"
#include "widgets/parts/NodeMap.h"
#include "widgets/parts/Table.h"

#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace cloister {

namespace {

enum NodesTab { MapTab, TableTab, PodTab };

QList<KeyedModel<Node>::Column> nodeColumns()
{
    return {{Tr::tr("Node"), &Node::name},
            {Tr::tr("Role"), roleText},
            {Tr::tr("State"), qOverload<const Node &>(stateText)},
            {Tr::tr("Accelerators"), [](const Node &node) { return describeAccelerators(node.accelerators); }},
            {Tr::tr("Free"), [](const Node &node) { return numberText(freeCards(node)); }, freeCards},
            {Tr::tr("CPUs"), [](const Node &node) { return numberText(node.cpus); }, &Node::cpus},
            {Tr::tr("Memory"), [](const Node &node) { return sizeText(node.memory); }, &Node::memory},
            {Tr::tr("Arch"), [](const Node &node) { return node.arch.isEmpty() ? QString(unknownMark) : node.arch; }},
            {Tr::tr("Partitions"), [](const Node &node) { return node.partitions.join(", "_L1); }}};
}

} // namespace

NodesPage::NodesPage(Cluster &cluster)
    : Page(cluster, tr("Nodes"))
    , m_model(new KeyedModel<Node>(&Node::name, nodeColumns(), this))
    , m_table(new Table(m_model, tr("Nodes")))
    , m_filter(m_table->makeFilterBox(tr("Filter by name, state or model")))
    , m_map(new NodeMap)
    , m_details(new NodeDetails(cluster))
    , m_host(new ElidedLabel("muted"))
    , m_notice(new Notice)
    , m_tabs(new QTabBar)
    , m_pod(new NodePodView(cluster.ipuPod()))
{
    m_map->setRoomy(true);
    QScrollArea *mapArea = makeScrolling(makeColumn({m_map, nullptr}));
    auto *views = new QStackedWidget;
    views->addWidget(makeCard(
        makeColumn({mapArea, makeRow({NodeMap::makeLegend(cluster.scheduler() != Site::Scheduler::None), nullptr})})));
    views->addWidget(m_table);
    m_state = new StateView(views);
    m_tabs->addTab(tr("Map"));
    m_tabs->addTab(tr("Table"));
    if (cluster.hasIpuPod())
        m_tabs->addTab(tr("IPU POD"));
    // A lone host's map has one tile, and its POD far more to say.
    if (cluster.hasIpuPod() && cluster.scheduler() == Site::Scheduler::None)
        m_tabs->setCurrentIndex(PodTab);
    connect(m_tabs, &QTabBar::currentChanged, this, [this, views](int tab) {
        views->setCurrentIndex(tab == TableTab ? TableTab : MapTab);
        followTab();
    });

    m_host->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout *top = makeRow({m_tabs, m_host, m_filter}, gap);
    top->setStretchFactor(m_host, 1);
    QVBoxLayout *column = makeColumn({m_notice, top, makeRow({m_state, m_details, m_pod}, gap)});
    column->setStretch(2, 1);
    setContent(column);

    connect(m_map, &NodeMap::selected, this, [this, mapArea](const QString &name) {
        m_table->selectKey(name);
        const QPoint centre = m_map->tileRect(name).center();
        mapArea->ensureVisible(centre.x(), centre.y());
    });
    connect(m_table, &Table::selectedKeysChanged, this, &NodesPage::followSelection);
    connect(m_table, &Table::filtered, this, &NodesPage::presentFiltered);
    followTab();
}

void NodesPage::reveal(const QString &key)
{
    if (m_tabs->currentIndex() == PodTab && !key.isEmpty())
        m_tabs->setCurrentIndex(MapTab);
    m_filter->clear();
    m_table->selectKey(key);
}

void NodesPage::present()
{
    const auto &load = cluster().hostLoad();
    const QString state =
        load.hasData() ? loadText(load.value()) : load.failure().value_or(Failure{.message = tr("checking…")}).message;
    if (!cluster().kubernetes())
        m_host->setText(tr("You are on %1: %2").arg(cluster().identity().shortHostName(), state));
    m_model->setRows(cluster().knownNodes());
    m_notice->showFailure(cluster().nodesCaveat());
    m_map->setMyNodes(nodesOf(cluster().myJobs().value()));
    presentFiltered();
    if (cluster().scheduler() == Site::Scheduler::None && m_table->selectedKeys().isEmpty())
        m_table->selectKey(cluster().identity().shortHostName());
    m_details->present(m_model->find(m_table->selectedKeys().value(0)));
    m_pod->present();
}

void NodesPage::presentFiltered()
{
    const QStringList keys = m_table->shownKeys();
    const QSet<QString> shown(keys.begin(), keys.end());
    QList<Node> nodes = m_model->rows();
    nodes.removeIf([&shown](const Node &node) { return !shown.contains(node.name); });
    m_map->setNodes(nodes);
    m_state->follow(
        cluster().nodes(), !nodes.isEmpty(),
        {.icon = "nodes",
         .title = m_filter->text().isEmpty() ? tr("No nodes are listed") : tr("No node matches the filter")});
}

void NodesPage::followSelection()
{
    const auto node = m_model->find(m_table->selectedKeys().value(0));
    m_map->setSelected(node ? node->name : QString());
    m_details->present(node);
    QMetaObject::invokeMethod(this, &NodesPage::chooseFeeds, Qt::QueuedConnection);
}

void NodesPage::followTab()
{
    const bool showsPod = m_tabs->currentIndex() == PodTab;
    m_pod->setHidden(!showsPod);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_state, m_details, m_filter})
        widget->setHidden(showsPod);
    chooseFeeds();
}

// Everyone's jobs are fetched only while a node's are on screen, and the POD only while it is.
void NodesPage::chooseFeeds()
{
    const auto node = m_model->find(m_table->selectedKeys().value(0));
    QList<Feed *> wanted{&cluster().nodes()};
    if (!cluster().kubernetes())
        wanted << &cluster().hostLoad();
    if (m_tabs->currentIndex() == PodTab)
        wanted << &cluster().ipuPod();
    else if (node && node->isScheduled() && !node->isStandalone)
        wanted << &cluster().allJobs();
    if (wanted != feeds())
        setFeeds(wanted);
}

} // namespace cloister
