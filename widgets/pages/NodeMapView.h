#pragma once

#include <QWidget>

namespace cloister {

class NodeMap;

// A node map that scrolls, with its legend and the controls that group and zoom it.
class NodeMapView : public QWidget
{
    Q_OBJECT

public:
    NodeMapView(NodeMap *map, bool hasScheduler);
};

} // namespace cloister
