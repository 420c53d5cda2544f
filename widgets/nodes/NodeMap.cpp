#include "widgets/nodes/NodeMap.h"

#include "widgets/parts/Controls.h"

#include <QCoreApplication>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <utility>

namespace cloister {

NodeMap::NodeMap()
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Node map"));
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void NodeMap::setNodes(const QList<Node> &nodes)
{
    if (std::exchange(m_given, nodes) != nodes)
        regroup();
}

void NodeMap::setGrouping(NodeGroups::By by)
{
    m_grouping = by;
    regroup();
    scrollTo(indexOf(m_selected));
}

void NodeMap::setMyNodes(const QSet<QString> &names)
{
    if (std::exchange(m_myNodes, names) != names)
        update();
}

void NodeMap::setSelected(const QString &name)
{
    if (name == m_selected)
        return;
    updateTile(indexOf(std::exchange(m_selected, name)));
    updateTile(indexOf(name));
    scrollTo(indexOf(name));
}

QRect NodeMap::tileRect(const QString &name) const
{
    return m_grid.tile(indexOf(name));
}

TileZoom NodeMap::zoom() const
{
    return m_chosenZoom.value_or(zoomToFit(m_groups.nodes.size()));
}

void NodeMap::zoomBy(int steps)
{
    setZoom(zoomAfter(steps), anchorInView());
}

void NodeMap::resetZoom()
{
    setZoom(std::nullopt, anchorInView());
}

void NodeMap::regroup()
{
    const TileZoom zoomBefore = zoom();
    const NodeGroups before = std::exchange(m_groups, NodeGroups::of(m_given, m_grouping));
    m_longestName.clear();
    for (const Node &node : std::as_const(m_given)) {
        if (node.name.size() > m_longestName.size())
            m_longestName = node.name;
    }
    if (zoom() != zoomBefore)
        emit zoomChanged();
    if (layOut())
        return;

    // Over X11 forwarding or VNC every repainted pixel is sent, but a region of many parts is slow to clip to.
    constexpr qsizetype mostSingleUpdates = 100;
    QList<int> changed = m_grid.tilesIn(visibleRegion().boundingRect());
    changed.removeIf([&](int index) { return before.nodes[index] == m_groups.nodes.at(index); });
    if (changed.size() > mostSingleUpdates) {
        update();
        return;
    }
    for (const int index : std::as_const(changed))
        updateTile(index);
    for (qsizetype group = 0; group < before.groups.size(); ++group) {
        if (before.groups[group] != m_groups.groups.at(group))
            update(m_grid.title(group));
    }
}

TileGrid NodeMap::gridFor(int width, double growth) const
{
    QList<TileGrid::Group> groups;
    for (const NodeGroups::Group &group : m_groups.groups)
        groups << TileGrid::Group{group.size, fontMetrics().size(Qt::TextSingleLine, group.title) + QSize(0, 4)};
    const QSize tile = tileSize(zoom(), font(), m_longestName) * growth;
    // Around a small tile, the selection's outline lies outside it.
    return {groups, tile, tileSpacing(zoom()), width, zoom() == TileZoom::Names ? 0 : tileHalo.left()};
}

double NodeMap::growthToFill() const
{
    constexpr int mostTenths = 34;
    for (int tenths = mostTenths; zoom() == TileZoom::Names && tenths > 10; --tenths) {
        if (gridFor(width(), tenths / 10.0).height() <= height())
            return tenths / 10.0;
    }
    return 1;
}

// Says whether any tile has moved.
bool NodeMap::layOut()
{
    m_growth = growthToFill();
    const TileGrid before = std::exchange(m_grid, gridFor(width(), m_growth));
    if (before == m_grid)
        return false;
    updateGeometry();
    update();
    return true;
}

void NodeMap::setZoom(std::optional<TileZoom> chosen, int anchor)
{
    const auto *area = ancestorOf<QScrollArea>(this);
    const int heightInView = area ? mapTo(area->viewport(), m_grid.tile(anchor).center()).y() : 0;
    m_chosenZoom = chosen;
    if (layOut())
        scrollTo(anchor, heightInView);
    emit zoomChanged();
}

TileZoom NodeMap::zoomAfter(int steps) const
{
    return TileZoom(std::clamp(int(zoom()) + steps, int(TileZoom::Dots), int(TileZoom::Names)));
}

int NodeMap::anchorInView() const
{
    const QList<int> inView = m_grid.tilesIn(visibleRegion().boundingRect());
    return inView.contains(indexOf(m_selected)) ? indexOf(m_selected) : inView.value(inView.size() / 2, -1);
}

void NodeMap::scrollTo(int index, std::optional<int> heightInView)
{
    auto *area = ancestorOf<QScrollArea>(this);
    if (!area || index < 0)
        return;
    // The scroll bar learns of a new height only once the request has passed through each widget in between.
    for (QWidget *widget = this; widget != area; widget = widget->parentWidget())
        QCoreApplication::sendPostedEvents(widget->parentWidget(), QEvent::LayoutRequest);
    const QPoint centre = mapTo(area->widget(), m_grid.tile(index).center());
    if (heightInView)
        area->verticalScrollBar()->setValue(centre.y() - *heightInView);
    else
        area->ensureVisible(centre.x(), centre.y());
}

void NodeMap::updateTile(int index)
{
    if (index >= 0)
        update(m_grid.tile(index) + tileHalo);
}

bool NodeMap::event(QEvent *event)
{
    if (event->type() == QEvent::FontChange)
        layOut();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const int index = indexAt(help->pos());
    QToolTip::showText(help->globalPos(), index < 0 ? QString() : plainToolTip(describeNode(m_groups.nodes.at(index))),
                       this, m_grid.tile(index));
    return true;
}

void NodeMap::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.setPen(Theme::colours().muted);
    for (qsizetype group = 0; group < m_groups.groups.size(); ++group) {
        if (const QRect title = m_grid.title(group); title.intersects(event->rect()))
            painter.drawText(title, Qt::AlignTop | Qt::TextSingleLine,
                             fontMetrics().elidedText(m_groups.groups.at(group).title, Qt::ElideRight, title.width()));
    }
    const TilePainter tiles(painter, zoom(), m_growth);
    for (const int index : m_grid.tilesIn(event->rect())) {
        const Node &node = m_groups.nodes.at(index);
        if (const QRect rect = m_grid.tile(index); event->region().intersects(rect))
            tiles.paint(node, rect, m_myNodes.contains(node.name), node.name == m_selected);
    }
    if (const QRect selected = tileRect(m_selected); !selected.isNull())
        tiles.outline(selected, hasFocus());
}

void NodeMap::resizeEvent(QResizeEvent * /*event*/)
{
    m_growth = growthToFill();
    m_grid = gridFor(width(), m_growth);
}

void NodeMap::focusInEvent(QFocusEvent * /*event*/)
{
    updateTile(indexOf(m_selected));
}

void NodeMap::focusOutEvent(QFocusEvent * /*event*/)
{
    updateTile(indexOf(m_selected));
}

void NodeMap::mousePressEvent(QMouseEvent *event)
{
    const int index = indexAt(event->position().toPoint());
    if (index < 0)
        return;
    select(index);
    if (event->button() == Qt::LeftButton)
        emit activated(m_selected);
}

void NodeMap::wheelEvent(QWheelEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        event->ignore();
        return;
    }
    // A touchpad sends a notch in many parts.
    m_wheelTurn += event->angleDelta().y();
    const int steps = m_wheelTurn / QWheelEvent::DefaultDeltasPerStep;
    m_wheelTurn %= QWheelEvent::DefaultDeltasPerStep;
    const int pointed = indexAt(event->position().toPoint());
    if (steps != 0)
        setZoom(zoomAfter(steps), pointed >= 0 ? pointed : anchorInView());
}

void NodeMap::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (const auto index = indexAfterKey(key))
        select(*index);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Minus ? -1 : 1);
    else if (key == Qt::Key_0)
        resetZoom();
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && indexOf(m_selected) >= 0)
        emit activated(m_selected);
    else
        QWidget::keyPressEvent(event);
}

int NodeMap::indexAt(QPoint position) const
{
    return m_grid.tilesIn({position, QSize(1, 1)}).value(0, -1);
}

std::optional<int> NodeMap::indexAfterKey(int key) const
{
    const int current = indexOf(m_selected);
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        return std::max(0, current + (key == Qt::Key_Left ? -1 : 1));
    case Qt::Key_Up:
    case Qt::Key_Down:
        return current < 0 ? 0 : m_grid.neighbour(current, key == Qt::Key_Up ? -1 : 1);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return current < 0 ? 0 : m_grid.nextGroup(current, key == Qt::Key_PageUp ? -1 : 1);
    case Qt::Key_Home:
        return 0;
    case Qt::Key_End:
        return int(m_groups.nodes.size()) - 1;
    default:
        return std::nullopt;
    }
}

void NodeMap::select(int index)
{
    if (index < 0 || index >= m_groups.nodes.size())
        return;
    setSelected(m_groups.nodes.at(index).name);
    setAccessibleDescription(describeNode(m_groups.nodes.at(index)));
    emit selected(m_selected);
}

} // namespace cloister
