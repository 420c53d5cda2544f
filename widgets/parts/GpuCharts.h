#pragma once

#include "cluster/GpuHistory.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

class Table;
class TimeChart;

// The latest reading of each GPU, which is also the legend, above charts of their history.
class GpuCharts : public QWidget
{
    Q_OBJECT

public:
    GpuCharts();

    void present(const GpuHistory &history);

private:
    struct Latest
    {
        Sample sample;
        qsizetype series = 0;
    };

    static QList<KeyedModel<Latest>::Column> columns();

    KeyedModel<Latest> *m_model;
    Table *m_table;
    QList<TimeChart *> m_charts;
};

} // namespace cloister
