#pragma once

#include "widgets/nodes/NodeGroups.h"
#include "widgets/nodes/NodeTiles.h"
#include "widgets/parts/TileGrid.h"

#include <QSet>
#include <QWidget>

namespace cloister {

// One tile a node, in groups. Close up a tile has its node's name and a cell for each accelerator, and
// grows to use the room that the map is given.
class NodeMap : public QWidget
{
    Q_OBJECT

public:
    NodeMap();

    void setNodes(const QList<Node> &nodes);
    void setGrouping(NodeGroups::By by);
    void setMyNodes(const QSet<QString> &names);
    void setSelected(const QString &name);
    QRect tileRect(const QString &name) const;
    const NodeGroups &groups() const { return m_groups; }

    // Until the user zooms, and again after resetZoom(), the number of nodes decides.
    TileZoom zoom() const;
    // Keeps the selected node where it is on screen, or else the middle of the view.
    void zoomBy(int steps);
    void resetZoom();

    QSize sizeHint() const override { return {0, 0}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return gridFor(width).height(); }

signals:
    void selected(const QString &name);
    void activated(const QString &name); // By a click or Enter, not by the arrow keys
    void zoomChanged();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void regroup();
    TileGrid gridFor(int width, double growth = 1) const;
    double growthToFill() const;
    bool layOut();
    void setZoom(std::optional<TileZoom> chosen, int anchor);
    TileZoom zoomAfter(int steps) const;
    int anchorInView() const;
    void scrollTo(int index, std::optional<int> heightInView = {});
    void updateTile(int index);
    int indexOf(const QString &name) const { return m_groups.indices.value(name, -1); }
    int indexAt(QPoint position) const;
    std::optional<int> indexAfterKey(int key) const;
    void select(int index);

    QList<Node> m_given;
    NodeGroups m_groups;
    NodeGroups::By m_grouping = NodeGroups::By::Partition;
    QSet<QString> m_myNodes;
    QString m_selected;
    QString m_longestName;
    TileGrid m_grid;
    std::optional<TileZoom> m_chosenZoom;
    int m_wheelTurn = 0;
    double m_growth = 1;
};

} // namespace cloister
