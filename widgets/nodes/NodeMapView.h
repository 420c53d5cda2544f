#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace cloister {

class NodeMap;

// A node map that scrolls, with its legend and the controls that group and zoom it.
class NodeMapView : public QWidget
{
    Q_OBJECT

public:
    NodeMapView(NodeMap *map, bool hasScheduler);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *m_legend = nullptr;
    QBoxLayout *m_controls = nullptr;
    QBoxLayout *m_foot = nullptr;
};

} // namespace cloister
