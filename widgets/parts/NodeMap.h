#pragma once

#include "model/Node.h"

#include <QSet>
#include <QWidget>

namespace cloister {

// One tile a node and one cell an accelerator, grouped by partition.
class NodeMap : public QWidget
{
    Q_OBJECT

public:
    enum class Cell { Free, Allocated, Unavailable, Unknown };

    NodeMap();

    // Larger tiles, for as long as there are few nodes.
    void setRoomy(bool roomy) { m_roomy = roomy; }
    void setNodes(const QList<Node> &nodes);
    void setMyNodes(const QSet<QString> &names);
    void setSelected(const QString &name);
    QRect tileRect(const QString &name) const;

    // Says what the cells mean.
    static QWidget *makeLegend(bool hasScheduler = true);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

signals:
    void selected(const QString &name);
    void activated(const QString &name); // By a click or Enter, not by the arrow keys

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Group
    {
        QString title;
        qsizetype size = 0;
    };

    struct Layout
    {
        QList<QRect> titles;
        QList<QRect> tiles;
        int height = 0;
    };

    Layout layOut(int width) const;
    void paintTile(QPainter &painter, const Node &node, const QRect &rect) const;
    qsizetype indexOf(const QString &name) const;
    qsizetype indexAt(QPoint position) const;
    void select(qsizetype index);

    QList<Node> m_nodes; // In the order of the groups
    QList<Group> m_groups;
    QSet<QString> m_myNodes;
    QString m_selected;
    QSize m_tileSize;
    Layout m_layout;
    bool m_roomy = false;
};

} // namespace cloister
