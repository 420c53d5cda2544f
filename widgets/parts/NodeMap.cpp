#include "widgets/parts/NodeMap.h"

#include "cluster/Wording.h"
#include "model/Text.h"
#include "widgets/parts/Controls.h"

#include <QFontMetrics>
#include <QHash>
#include <QHelpEvent>
#include <QKeyEvent>
#include <QMap>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QSizePolicy>
#include <QToolTip>

namespace cloister {

namespace {

using Cell = NodeMap::Cell;

constexpr int tileGap = 4;
constexpr int tilePadding = 5;
constexpr int cellHeight = 10;
constexpr int mostCells = 16;

QFont tileFont(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.88);
    return font;
}

QList<Cell> cellsOf(const Node &node)
{
    const bool hasCards = std::ranges::any_of(
        node.accelerators, [](const Accelerator &item) { return item.kind != Accelerator::Kind::Slice; });
    QList<Cell> cells;
    for (const Accelerator &item : node.accelerators) {
        if (hasCards && item.kind == Accelerator::Kind::Slice)
            continue;
        const int total = std::min(item.total, 256);
        const int allocated = std::min(total, item.allocated.value_or(0));
        const int free = std::min(total - allocated, item.free.value_or(0));
        cells << QList<Cell>(allocated, Cell::Allocated) << QList<Cell>(free, Cell::Free)
              << QList<Cell>(total - allocated - free, item.free ? Cell::Unavailable : Cell::Unknown);
    }
    if (cells.size() <= mostCells)
        return cells;
    QList<Cell> fewer;
    for (int i = 0; i < mostCells; ++i)
        fewer << cells[i * cells.size() / mostCells];
    return fewer;
}

// The kinds differ in shape as well as in colour.
void paintCell(QPainter &painter, const QRectF &rect, Cell cell)
{
    const Colours &colours = Theme::colours();
    const QRectF inner = rect.adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(cell == Cell::Unavailable ? colours.warning : colours.outline);
    if (cell == Cell::Free || cell == Cell::Allocated) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(cell == Cell::Free ? colours.accent : colours.allocated);
        painter.drawRoundedRect(cell == Cell::Free ? rect : rect.adjusted(0, rect.height() / 2, 0, 0), 1.5, 1.5);
        return;
    }
    painter.drawRoundedRect(inner, 1.5, 1.5);
    if (cell == Cell::Unavailable)
        painter.drawLine(inner.bottomLeft(), inner.topRight());
}

void paintMyMark(QPainter &painter, QPointF centre)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().text);
    painter.drawEllipse(centre, 3, 3);
}

class Swatch : public QWidget
{
public:
    explicit Swatch(std::optional<Cell> cell)
        : m_cell(cell)
    {
        setFixedSize(cellHeight, cellHeight);
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (m_cell)
            paintCell(painter, rect(), *m_cell);
        else
            paintMyMark(painter, QRectF(rect()).center());
    }

private:
    std::optional<Cell> m_cell;
};

QString describeNode(const Node &node)
{
    QStringList lines{node.name + ": "_L1 + stateText(node), node.reason};
    for (const Accelerator &item : node.accelerators) {
        lines
            << (node.isScheduled()
                    ? Tr::tr("%1: %2 of %3 free").arg(item.label(), numberText(item.free), QString::number(item.total))
                    : describeAccelerators({item}));
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace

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
    // A node in several partitions is drawn once, in the largest of them.
    QHash<QString, int> sizes;
    for (const Node &node : nodes) {
        for (const QString &partition : node.partitions)
            ++sizes[partition];
    }
    const QFontMetrics metrics(tileFont(font()));
    QMap<std::tuple<bool, int, QString>, QList<Node>> groups;
    QString longestName;
    for (const Node &node : nodes) {
        const auto largest =
            std::ranges::max_element(node.partitions, {}, [&](const QString &name) { return sizes[name]; });
        if (largest != node.partitions.end())
            groups[{false, -sizes[*largest], *largest}] << node;
        else if (node.isStandalone)
            groups[{!node.isScheduled(), 0, node.isScheduled() ? tr("This host") : tr("Other hosts")}] << node;
        else
            groups[{true, 0,
                    node.isScheduled() ? (sizes.isEmpty() ? tr("All nodes") : tr("In no partition"))
                                       : tr("Outside Slurm")}]
                << node;
        longestName = node.name.size() > longestName.size() ? node.name : longestName;
    }

    m_nodes.clear();
    m_groups.clear();
    for (const auto &[key, members] : groups.asKeyValueRange()) {
        const QString models = describeAccelerators(sumAccelerators(members));
        m_groups << Group{std::get<QString>(key) + (models.isEmpty() ? models : u" · "_s + models), members.size()};
        m_nodes << members;
    }
    m_tileSize = {std::clamp(metrics.horizontalAdvance(longestName) + 2 * tilePadding + 2, 52, 110),
                  metrics.height() + cellHeight + 2 * tilePadding};
    if (m_roomy && nodes.size() <= 60)
        m_tileSize = m_tileSize.expandedTo({78, 50});
    m_layout = layOut(width());
    updateGeometry();
    update();
}

void NodeMap::setMyNodes(const QSet<QString> &names)
{
    m_myNodes = names;
    update();
}

void NodeMap::setSelected(const QString &name)
{
    m_selected = name;
    update();
}

QRect NodeMap::tileRect(const QString &name) const
{
    return m_layout.tiles.value(indexOf(name));
}

QWidget *NodeMap::makeLegend(bool hasScheduler)
{
    QList<std::pair<std::optional<Cell>, QString>> entries{
        {Cell::Free, tr("Free")},
        {Cell::Allocated, hasScheduler ? tr("Allocated") : tr("In use")},
        {Cell::Unavailable, tr("Unavailable")},
        {Cell::Unknown, tr("Not known")}};
    if (hasScheduler)
        entries.emplace_back(std::nullopt, tr("Your job"));
    QHBoxLayout *row = makeRow({}, gap);
    for (const auto &[cell, text] : entries)
        row->addLayout(makeRow({new Swatch(cell), makeLabel(text, "muted")}, 5));
    auto *legend = new QWidget;
    legend->setLayout(row);
    return legend;
}

int NodeMap::heightForWidth(int width) const
{
    return layOut(width).height;
}

// Small groups share a line.
NodeMap::Layout NodeMap::layOut(int width) const
{
    const QSize step = m_tileSize + QSize(tileGap, tileGap);
    const int titleHeight = fontMetrics().height() + tileGap;
    const int perLine = std::max(1, (width + tileGap) / std::max(1, step.width()));
    Layout layout;
    QPoint origin;
    for (const Group &group : m_groups) {
        const int columns = int(std::min<qsizetype>(group.size, perLine));
        const int titleSteps = fontMetrics().horizontalAdvance(group.title) / step.width() + 1;
        const int groupWidth = std::max(columns, titleSteps) * step.width();
        if (origin.x() > 0 && origin.x() + groupWidth - tileGap > width)
            origin = {0, layout.height + gap};
        layout.titles << QRect(origin, QSize(groupWidth, titleHeight));
        for (int i = 0; i < group.size; ++i)
            layout.tiles << QRect(
                origin + QPoint(i % columns * step.width(), titleHeight + i / columns * step.height()), m_tileSize);
        layout.height = std::max(layout.height, layout.tiles.last().bottom() + 1);
        origin.rx() += groupWidth + step.width();
    }
    return layout;
}

bool NodeMap::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const qsizetype index = indexAt(help->pos());
    QToolTip::showText(help->globalPos(), index < 0 ? QString() : plainToolTip(describeNode(m_nodes[index])), this);
    return true;
}

void NodeMap::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::colours().muted);
    for (qsizetype i = 0; i < m_groups.size(); ++i)
        painter.drawText(m_layout.titles[i], Qt::AlignTop | Qt::TextSingleLine, m_groups[i].title);
    painter.setFont(tileFont(font()));
    for (qsizetype i = 0; i < m_nodes.size(); ++i) {
        if (m_layout.tiles[i].intersects(event->rect()))
            paintTile(painter, m_nodes[i], m_layout.tiles[i]);
    }
}

void NodeMap::paintTile(QPainter &painter, const Node &node, const QRect &rect) const
{
    const Colours &colours = Theme::colours();
    const bool isSelected = node.name == m_selected;
    painter.setPen(isSelected ? QPen(colours.accent, hasFocus() ? 2 : 1) : QPen(colours.border));
    const QColor ground = node.available == false ? colours.warningTint : colours.window;
    painter.setBrush(isSelected ? colours.selection : ground);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    const QRect inner = rect.adjusted(tilePadding, tilePadding - 2, -tilePadding, -tilePadding);
    painter.setPen(colours.text);
    painter.drawText(inner, Qt::AlignTop, painter.fontMetrics().elidedText(node.name, Qt::ElideLeft, inner.width()));

    const int stripHeight = std::max(cellHeight, rect.height() / 3);
    const QRectF strip(inner.left(), inner.bottom() + 1 - stripHeight, inner.width(), stripHeight);
    const QList<Cell> cells = cellsOf(node);
    const double cellGap = cells.size() > 8 ? 0.5 : 2;
    const double pitch = (strip.width() + cellGap) / double(std::max<qsizetype>(4, cells.size()));
    for (qsizetype i = 0; i < cells.size(); ++i)
        paintCell(painter, {strip.left() + double(i) * pitch, strip.top(), pitch - cellGap, strip.height()}, cells[i]);
    if (cells.isEmpty()) {
        painter.setPen(colours.muted);
        painter.drawText(strip.adjusted(0, -3, 0, 3), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(node.state, Qt::ElideRight, inner.width()));
    }
    if (m_myNodes.contains(node.name))
        paintMyMark(painter, QPointF(rect.right() - 3, rect.top() + 4));
}

void NodeMap::resizeEvent(QResizeEvent * /*event*/)
{
    m_layout = layOut(width());
}

void NodeMap::mousePressEvent(QMouseEvent *event)
{
    if (const qsizetype index = indexAt(event->position().toPoint()); index >= 0) {
        select(index);
        emit activated(m_selected);
    }
}

void NodeMap::keyPressEvent(QKeyEvent *event)
{
    const qsizetype current = indexOf(m_selected);
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        select(std::max<qsizetype>(0, current + (key == Qt::Key_Left ? -1 : 1)));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        const QPoint from = m_layout.tiles.value(current).topLeft();
        const auto nearest = std::ranges::min_element(m_layout.tiles, {}, [&](const QRect &tile) {
            const int ahead = (tile.top() - from.y()) * (key == Qt::Key_Up ? -1 : 1);
            return std::tuple(ahead <= 0, std::abs(ahead), std::abs(tile.left() - from.x()));
        });
        select(nearest - m_layout.tiles.begin());
    } else if ((key == Qt::Key_Return || key == Qt::Key_Space) && current >= 0) {
        emit activated(m_selected);
    } else {
        QWidget::keyPressEvent(event);
    }
}

qsizetype NodeMap::indexOf(const QString &name) const
{
    const auto found = std::ranges::find(m_nodes, name, &Node::name);
    return found != m_nodes.end() ? found - m_nodes.begin() : -1;
}

qsizetype NodeMap::indexAt(QPoint position) const
{
    const auto found =
        std::ranges::find_if(m_layout.tiles, [position](const QRect &tile) { return tile.contains(position); });
    return found != m_layout.tiles.end() ? found - m_layout.tiles.begin() : -1;
}

void NodeMap::select(qsizetype index)
{
    if (index >= m_nodes.size())
        return;
    setSelected(m_nodes[index].name);
    setAccessibleDescription(describeNode(m_nodes[index]));
    emit selected(m_selected);
}

} // namespace cloister
