#pragma once

#include "cluster/GpuHistory.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Notice.h"

namespace cloister {

class Table;
class TimeChart;

// The latest reading of each GPU, which is also the legend, above charts of their history.
class GpuCharts : public QWidget
{
    Q_OBJECT

public:
    explicit GpuCharts(Notice &notice);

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
    GpuHistory m_history;
};

} // namespace cloister
