#pragma once

#include "widgets/pages/Page.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

class StateView;
class Table;

class JobsPage : public Page
{
    Q_OBJECT

public:
    explicit JobsPage(Cluster &cluster);

    void reveal(const QString &key) override;

protected:
    void present() override;

private:
    FeedOf<QList<Job>> &shownFeed() const;
    QList<Job> selectedJobs() const;
    void updateActions();
    void cancelSelected();

    KeyedModel<Job> *m_model;
    Table *m_table;
    QTabBar *m_scope;
    QLineEdit *m_filter;
    QPushButton *m_cancel;
    Notice *m_notice;
    StateView *m_state;
};

} // namespace cloister
