#pragma once

#include "cluster/jobs/JobEfficiency.h"
#include "widgets/jobs/JobButtons.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace cloister {

class ProjectView;

class JobsPage : public Page
{
    Q_OBJECT

public:
    explicit JobsPage(JobController &controller);

    bool isReady() const override { return Page::isReady() && !shownView().model->isBusy(); }
    void reveal(const QString &key) override;

protected:
    void present() override;
    QWidget *mainView() const override { return m_tabs->currentIndex() == Project ? nullptr : shownView().table; }

private:
    enum Tab { Mine, Everyone, History, Usage, Project };

    struct View
    {
        SortFilterModel *model = nullptr;
        Table *table = nullptr;
        QLineEdit *filter = nullptr;
        StateView *state = nullptr;
    };

    View makeView(SortFilterModel *model, const QString &name);
    const View &shownView() const;
    void followTab();
    void presentJobs(KeyedModel<Job> &model, const QList<Job> &jobs);
    void presentState();
    QList<Job> selectedJobs() const;
    void updateActions();

    KeyedModel<Job> *m_queue;
    KeyedModel<Job> *m_history;
    KeyedModel<AccountUse> *m_usage;
    QTabBar *m_tabs;
    QComboBox *m_period;
    QStackedWidget *m_states;
    Notice *m_notice;
    Notice *m_gap;
    QPushButton *m_open;
    JobButtons *m_buttons;
    ProjectView *m_project;
    QWidget *m_foot = nullptr;
    View m_queueView;
    View m_historyView;
    View m_usageView;
};

} // namespace cloister
