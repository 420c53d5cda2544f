#pragma once

#include "model/Node.h"

#include <QIcon>
#include <QMargins>
#include <QRect>

class QFont;
class QPainter;
class QWidget;

// How a node looks on the map.
namespace cloister {

// Dots and blocks show a node as one cell: the best that a job could get there.
enum class TileZoom { Dots, Blocks, Cells, Names };

// How far the selection's outline reaches beyond a tile.
inline constexpr QMargins tileHalo(4, 4, 4, 4);

// The closest at which that many nodes take about a screen.
TileZoom zoomToFit(qsizetype nodeCount);
QSize tileSize(TileZoom zoom, const QFont &font, const QString &longestName);
int tileSpacing(TileZoom zoom);

QString describeNode(const Node &node);
// For a table. It says what the node's dot on the map says.
QIcon nodeStateIcon(const Node &node);
// Says what the cells mean.
QWidget *makeNodeLegend(bool hasScheduler);

class TilePainter
{
public:
    // `growth` is how many times larger than tileSize() the tiles are.
    TilePainter(QPainter &painter, TileZoom zoom, double growth);

    void paint(const Node &node, const QRect &rect, bool isMine, bool isSelected) const;
    void outline(const QRect &rect, bool hasFocus) const;

private:
    void paintNamed(const Node &node, const QRect &rect, bool isSelected) const;

    QPainter &m_painter;
    TileZoom m_zoom;
};

} // namespace cloister
