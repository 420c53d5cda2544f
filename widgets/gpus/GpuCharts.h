#pragma once

#include "model/GpuHistory.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Notice.h"

namespace cloister {

class LineChart;
class SegmentedControl;
class Table;

// The latest reading of each GPU, which is also the legend, above charts of their history.
class GpuCharts : public QWidget
{
    Q_OBJECT

public:
    // More devices are charted as their range and mean, with a line for each of those that are selected.
    static constexpr qsizetype mostLines = 8;

    // The history is asked for when it is needed: a copy kept here would be copied in full with every new reading.
    GpuCharts(Notice &notice, std::function<GpuHistory()> history);

    void present();

private:
    struct Latest
    {
        Sample sample;
        std::optional<qsizetype> series; // If it has a line
        bool isLagging = false;
    };

    static QList<KeyedModel<Latest>::Column> columns();

    void presentTable(const QList<Latest> &latest);
    void presentCharts(const GpuHistory &history, const QList<Latest> &latest);

    std::function<GpuHistory()> m_history;
    KeyedModel<Latest> *m_model;
    Table *m_table;
    QList<LineChart *> m_charts;
    SegmentedControl *m_range;
    Notice *m_lagNotice;
    ElidedLabel *m_caption;
};

} // namespace cloister
