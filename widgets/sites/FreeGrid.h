#pragma once

#include "cluster/sites/SiteSummary.h"

#include <QWidget>

class QGridLayout;

namespace cloister {

class ModelTile;

// A tile for each model of accelerator, with a line for each site that has it. It takes no room while there are none.
class FreeGrid : public QWidget
{
    Q_OBJECT

public:
    explicit FreeGrid(bool isSimulated);

    void present(const QList<FreeModel> &models);

signals:
    void siteChosen(int key);

private:
    QGridLayout *m_grid;
    QList<ModelTile *> m_tiles;
};

} // namespace cloister
