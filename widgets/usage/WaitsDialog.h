#pragma once

#include "cluster/usage/UsageKeeper.h"
#include "widgets/charts/BarChart.h"
#include "widgets/parts/StateView.h"

#include <QDialog>

namespace cloister {

// How long jobs like this one have waited in a partition, by the hour and the day on which they were submitted.
class WaitsDialog : public QDialog
{
    Q_OBJECT

public:
    WaitsDialog(UsageKeeper &usage, QString partition, const JobTotal &job, QWidget *parent);

private:
    Task<> ask();
    void present(const TypicalWaits &waits);

    UsageKeeper &m_usage;
    QString m_partition;
    JobTotal m_job;
    QLabel *m_summary;
    QLabel *m_hoursTitle;
    QLabel *m_daysTitle;
    BarChart *m_hours;
    BarChart *m_days;
    QLabel *m_age;
    QPushButton *m_ask;
    StateView *m_state;
};

} // namespace cloister
