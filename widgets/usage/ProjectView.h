#pragma once

#include "cluster/usage/UsageKeeper.h"
#include "widgets/charts/BarChart.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/StateView.h"

#include <QComboBox>

namespace cloister {

// A project's allocation, and its use by member and by week. It shows the last answer until the user asks again.
class ProjectView : public QWidget
{
    Q_OBJECT

public:
    explicit ProjectView(UsageKeeper &usage);

protected:
    void showEvent(QShowEvent *event) override;

private:
    class AllocationCard;

    Task<> ask();
    void present();
    void presentCharts(const ProjectUse &project);

    UsageKeeper &m_usage;
    QComboBox *m_project;
    QComboBox *m_resource;
    QComboBox *m_period;
    QLabel *m_age;
    QPushButton *m_ask;
    Notice *m_notice;
    RowList<AllocationCard> m_allocations;
    QLabel *m_notes;
    QLabel *m_total;
    BarChart *m_members;
    BarChart *m_weeks;
    StateView *m_state = nullptr;
};

} // namespace cloister
