#include "widgets/nodes/NodeTiles.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "widgets/parts/Controls.h"

#include <QFontMetrics>
#include <QPainter>

#include <array>

namespace cloister {

namespace {

enum class Cell { Free, Idle, Allocated, Unavailable, Unknown };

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
        const int idle = std::clamp(item.idle.value_or(0), free, total - allocated);
        cells << QList<Cell>(allocated, Cell::Allocated) << QList<Cell>(free, Cell::Free)
              << QList<Cell>(idle - free, Cell::Idle)
              << QList<Cell>(total - allocated - idle, item.free ? Cell::Unavailable : Cell::Unknown);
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
        painter.setBrush(cell == Cell::Free ? colours.good : colours.allocated);
        painter.drawRoundedRect(cell == Cell::Free ? rect : rect.adjusted(0, rect.height() / 2, 0, 0), 1.5, 1.5);
        return;
    }
    if (cell == Cell::Idle) {
        painter.setPen(colours.good);
        painter.drawLine(QLineF(inner.left(), inner.center().y(), inner.right(), inner.center().y()));
    }
    painter.drawRoundedRect(inner, 1.5, 1.5);
    if (cell == Cell::Unavailable)
        painter.drawLine(inner.bottomLeft(), inner.topRight());
}

void paintMyMark(QPainter &painter, QPointF centre)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().text);
    painter.drawEllipse(centre, Theme::scaled(3), Theme::scaled(3));
}

class Swatch : public QWidget
{
public:
    explicit Swatch(std::optional<Cell> cell)
        : m_cell(cell)
    {
        followZoom(this, [this] { setFixedSize(Theme::scaled(cellHeight), Theme::scaled(cellHeight)); });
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

// A node without accelerators is judged by its CPUs.
Cell bestCellOf(const Node &node)
{
    // A reserved node is not available to all, yet it may be free for this user.
    if (freeCards(node) > 0)
        return Cell::Free;
    if (freeCards(node) == 0
        && std::ranges::any_of(node.accelerators, [](const Accelerator &item) { return item.idle > 0; }))
        return Cell::Idle;
    if (node.available != true)
        return node.available ? Cell::Unavailable : Cell::Unknown;
    if (node.accelerators.isEmpty())
        return node.cpus && node.allocatedCpus >= node.cpus ? Cell::Allocated : Cell::Free;
    return freeCards(node) ? Cell::Allocated : Cell::Unknown;
}

// As paintCell(), in whole pixels: ten thousand rounded ones would take several frames.
void paintSmallCell(QPainter &painter, const QRect &rect, Cell cell)
{
    const Colours &colours = Theme::colours();
    if (cell == Cell::Free || cell == Cell::Allocated) {
        painter.fillRect(cell == Cell::Free ? rect : rect.adjusted(0, rect.height() / 2, 0, 0),
                         cell == Cell::Free ? colours.good : colours.allocated);
        return;
    }
    const QRect frame = rect.adjusted(0, 0, -1, -1);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(cell == Cell::Unavailable ? colours.warning : colours.outline);
    if (cell == Cell::Idle)
        painter.setPen(colours.good);
    painter.drawRect(frame);
    if (cell == Cell::Unavailable)
        painter.drawLine(rect.bottomLeft(), rect.topRight());
}

void paintSmallCells(QPainter &painter, const Node &node, const QRect &rect)
{
    QList<Cell> cells = cellsOf(node);
    if (cells.isEmpty())
        cells << bestCellOf(node);
    const int count = int(cells.size());
    const int cellGap = count > 8 ? 0 : 1;
    for (int i = 0; i < count; ++i) {
        const int left = i * (rect.width() + cellGap) / count;
        const int right = (i + 1) * (rect.width() + cellGap) / count - cellGap;
        paintSmallCell(painter, {rect.left() + left, rect.top(), right - left, rect.height()}, cells[i]);
    }
}

} // namespace

TileZoom zoomToFit(qsizetype nodeCount)
{
    if (nodeCount <= 200)
        return TileZoom::Names;
    if (nodeCount <= 600)
        return TileZoom::Cells;
    return nodeCount <= 2000 ? TileZoom::Blocks : TileZoom::Dots;
}

QSize tileSize(TileZoom zoom, const QFont &font, const QString &longestName)
{
    const double scale = Theme::instance().zoom();
    switch (zoom) {
    case TileZoom::Dots:
        return QSize(4, 4) * scale;
    case TileZoom::Blocks:
        return QSize(10, 10) * scale;
    case TileZoom::Cells:
        return QSize(31, 10) * scale;
    case TileZoom::Names:
        break;
    }
    const QFontMetrics metrics(tileFont(font));
    return {
        std::clamp(metrics.horizontalAdvance(longestName) + 2 * tilePadding + 2, Theme::scaled(52), Theme::scaled(110)),
        metrics.height() + Theme::scaled(cellHeight) + 2 * tilePadding};
}

int tileSpacing(TileZoom zoom)
{
    constexpr std::array spacings{1, 2, 6, 4};
    return spacings.at(qToUnderlying(zoom));
}

QIcon nodeStateIcon(const Node &node)
{
    switch (bestCellOf(node)) {
    case Cell::Free:
        return themedIcon("check", &Colours::good);
    case Cell::Idle:
        return themedIcon("paused", &Colours::good);
    case Cell::Allocated:
        return themedIcon("running", &Colours::accent);
    case Cell::Unavailable:
        return themedIcon("warning", &Colours::warning);
    case Cell::Unknown:
        break;
    }
    return themedIcon("not-yet");
}

QString describeNode(const Node &node)
{
    QStringList lines{node.name + ": "_L1 + stateText(node), node.reason};
    for (const Accelerator &item : node.accelerators) {
        lines
            << (node.isScheduled()
                    ? Tr::tr("%1: %2 of %3 free").arg(item.label(), numberText(item.free), QString::number(item.total))
                    : describeAccelerators({item}))
            << freeNotes(item);
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QWidget *makeNodeLegend(bool hasScheduler)
{
    QList<std::pair<std::optional<Cell>, QString>> entries{
        {Cell::Free, Tr::tr("Free")},
        {Cell::Allocated, hasScheduler ? Tr::tr("Allocated") : Tr::tr("In use")},
        {Cell::Unavailable, Tr::tr("Unavailable")},
        {Cell::Unknown, Tr::tr("Not known")}};
    if (hasScheduler) {
        entries.insert(1, {Cell::Idle, Tr::tr("Idle, not free")});
        entries.emplace_back(std::nullopt, Tr::tr("Your job"));
    }
    QHBoxLayout *row = makeRow({}, gap);
    for (const auto &[cell, text] : entries)
        row->addLayout(makeRow({new Swatch(cell), makeLabel(text, "muted")}, 5));
    return makePanel(row);
}

TilePainter::TilePainter(QPainter &painter, TileZoom zoom, double growth)
    : m_painter(painter)
    , m_zoom(zoom)
{
    painter.setRenderHint(QPainter::Antialiasing, zoom == TileZoom::Names);
    QFont font = tileFont(painter.font());
    font.setPointSizeF(font.pointSizeF() * (1 + (growth - 1) / 4));
    painter.setFont(font);
}

void TilePainter::paint(const Node &node, const QRect &rect, bool isMine, bool isSelected) const
{
    if (m_zoom == TileZoom::Names) {
        paintNamed(node, rect, isSelected);
        if (isMine)
            paintMyMark(m_painter, QPointF(rect.right() - 3, rect.top() + 4));
        return;
    }
    if (m_zoom == TileZoom::Cells)
        paintSmallCells(m_painter, node, rect);
    else
        paintSmallCell(m_painter, rect, bestCellOf(node));
    if (isMine)
        m_painter.fillRect(rect.right() - 3, rect.top(), 4, 4, Theme::colours().text);
}

void TilePainter::outline(const QRect &rect, bool hasFocus) const
{
    const bool isNamed = m_zoom == TileZoom::Names;
    const double width = hasFocus || !isNamed ? 2 : 1;
    // Among small tiles, blue already means allocated.
    m_painter.setPen(QPen(isNamed ? Theme::colours().accent : Theme::colours().text, width));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setRenderHint(QPainter::Antialiasing);
    // The map keeps no margin around named tiles.
    const double reach = isNamed ? -width / 2 : 2.5;
    m_painter.drawRoundedRect(QRectF(rect).adjusted(-reach, -reach, reach, reach), 4, 4);
}

void TilePainter::paintNamed(const Node &node, const QRect &rect, bool isSelected) const
{
    const Colours &colours = Theme::colours();
    m_painter.setPen(colours.border);
    const QColor ground = node.available == false ? colours.warningTint : colours.window;
    m_painter.setBrush(isSelected ? colours.selection : ground);
    m_painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    const QRect inner = rect.adjusted(tilePadding, tilePadding - 2, -tilePadding, -tilePadding);
    m_painter.setPen(colours.text);
    m_painter.drawText(inner, Qt::AlignTop,
                       m_painter.fontMetrics().elidedText(node.name, Qt::ElideLeft, inner.width()));

    const int stripHeight = std::max(Theme::scaled(cellHeight), rect.height() / 3);
    const QRectF strip(inner.left(), inner.bottom() + 1 - stripHeight, inner.width(), stripHeight);
    const QList<Cell> cells = cellsOf(node);
    const double cellGap = cells.size() > 8 ? 0.5 : 2;
    const double pitch = (strip.width() + cellGap) / double(std::max<qsizetype>(4, cells.size()));
    for (qsizetype i = 0; i < cells.size(); ++i)
        paintCell(m_painter, {strip.left() + double(i) * pitch, strip.top(), pitch - cellGap, strip.height()},
                  cells[i]);
    if (cells.isEmpty()) {
        m_painter.setPen(colours.muted);
        m_painter.drawText(strip.adjusted(0, -3, 0, 3), Qt::AlignVCenter,
                           m_painter.fontMetrics().elidedText(node.state, Qt::ElideRight, inner.width()));
    }
}

} // namespace cloister
