#include "widgets/nodes/NodesPage.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "model/Inventory.h"
#include "widgets/nodes/NodeDetails.h"
#include "widgets/nodes/NodeMap.h"
#include "widgets/nodes/NodeMapView.h"
#include "widgets/nodes/NodePodView.h"
#include "widgets/nodes/NodeTiles.h"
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
            {Tr::tr("State"), qOverload<const Node &>(stateText), {}, nodeStateIcon},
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
    m_model->allowBackgroundWork();
    auto *views = new QStackedWidget;
    views->addWidget(new NodeMapView(m_map, cluster.capabilities().hasJobs));
    views->addWidget(m_table);
    m_state = new StateView(views);
    m_tabs->setAccessibleName(tr("How to show the nodes"));
    m_tabs->addTab(tr("Map"));
    m_tabs->addTab(tr("Table"));
    if (cluster.hasIpuPod())
        m_tabs->addTab(tr("IPU POD"));
    // A lone host's map has one tile, and its POD far more to say.
    if (cluster.hasIpuPod() && !cluster.capabilities().hasJobs)
        m_tabs->setCurrentIndex(PodTab);
    connect(m_tabs, &QTabBar::currentChanged, this, [this, views](int tab) {
        views->setCurrentIndex(tab == TableTab ? TableTab : MapTab);
        followTab();
    });

    m_host->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout *top = makeRow({m_tabs, stretched(m_host), m_filter}, gap);
    setContent(makeColumn({m_notice, top, stretched(makeRow({m_state, m_details, m_pod}, gap))}));

    m_table->offerInMenu({m_details});
    connect(m_map, &NodeMap::selected, m_table, &Table::selectKey);
    connect(m_table, &Table::selectedKeysChanged, this, &NodesPage::followSelection);
    connect(m_model, &SortFilterModel::arranged, this, &NodesPage::presentArranged);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        m_table->selectKey(m_model->shownRow(m_filter->text().trimmed()) >= 0 ? m_filter->text().trimmed()
                                                                              : m_model->shownKeys().value(0));
        if (m_model->rowCount() > 0)
            mainView()->setFocus();
    });
    followTab();
}

bool NodesPage::isReady() const
{
    return Page::isReady() && !m_model->isBusy();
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
    if (!cluster().workbenches())
        m_host->setText(tr("You are on %1: %2").arg(cluster().identity().shortHostName(), state));
    if (const QList<Node> nodes = cluster().inventory().known(); !nodes.isSharedWith(m_model->rows()))
        m_model->setRows(nodes);
    m_notice->showFailure(cluster().inventory().caveat());
    m_map->setMyNodes(nodesOf(cluster().myJobs().value()));
    presentState();
    if (!cluster().capabilities().hasJobs && m_table->selectedKeys().isEmpty())
        m_table->selectKey(cluster().identity().shortHostName());
    m_details->present(m_model->find(m_table->selectedKeys().value(0)));
    m_pod->present();
}

QWidget *NodesPage::mainView() const
{
    if (m_tabs->currentIndex() == PodTab)
        return m_pod->partitionTable();
    return m_tabs->currentIndex() == TableTab ? static_cast<QWidget *>(m_table) : m_map;
}

void NodesPage::presentArranged()
{
    const QList<Node> matching = m_model->matchingRows();
    m_map->setNodes(matching);
    m_details->summarise(matching);
    presentState();
    followSelection();
}

void NodesPage::presentState()
{
    StateView::Message empty{.icon = "nodes", .title = tr("No nodes are listed")};
    if (m_model->isBusy())
        empty = {.icon = "wait", .title = tr("Loading…")};
    else if (!m_filter->text().isEmpty())
        empty.title = tr("No node matches the filter");
    m_state->follow(cluster().nodes(), m_model->rowCount() > 0, empty);
}

void NodesPage::followSelection()
{
    const auto node = m_model->find(m_table->selectedKeys().value(0));
    // A node can be selected in rows that have not reached the map yet, which could not scroll to it.
    m_map->setSelected(node && m_map->groups().indices.contains(node->name) ? node->name : QString());
    m_details->present(node);
    showDetailsIfWanted();
    QMetaObject::invokeMethod(this, &NodesPage::chooseFeeds, Qt::QueuedConnection);
}

void NodesPage::followTab()
{
    const bool showsPod = m_tabs->currentIndex() == PodTab;
    m_pod->setHidden(!showsPod);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_state, m_filter})
        widget->setHidden(showsPod);
    showDetailsIfWanted();
    chooseFeeds();
}

// The table needs the whole width for its columns, so there the pane waits for a node.
void NodesPage::showDetailsIfWanted()
{
    const int tab = m_tabs->currentIndex();
    m_details->setVisible(tab == MapTab || (tab == TableTab && !m_table->selectedKeys().isEmpty()));
}

// Everyone's jobs are fetched only while a node's are on screen, and the POD only while it is.
void NodesPage::chooseFeeds()
{
    const auto node = m_model->find(m_table->selectedKeys().value(0));
    QList<Feed *> wanted{&cluster().nodes()};
    if (!cluster().workbenches())
        wanted << &cluster().hostLoad();
    if (m_tabs->currentIndex() == PodTab)
        wanted << &cluster().ipuPod();
    else if (node && node->isScheduled() && !node->isStandalone)
        wanted << &cluster().allJobs();
    if (wanted != feeds())
        setFeeds(wanted);
}

} // namespace cloister
