#pragma once

#include "widgets/apps/RunningAppCard.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/StateView.h"

namespace cloister {

// The apps that are running, and a card for each that can be started.
class AppsPage : public Page
{
    Q_OBJECT

public:
    explicit AppsPage(AppController &controller);

signals:
    void formRequested(const cloister::JobForm &form);

protected:
    void present() override;

private:
    QWidget *makeAppCard(const App &app);
    void offerApps(const QList<App> &apps);

    AppController &m_controller;
    Notice *m_notice;
    Notice *m_endings;
    Notice *m_problems;
    QLabel *m_runningTitle;
    RowList<RunningAppCard> m_running;
    QGridLayout *m_cards;
    StateView *m_noneRunning;
    QList<App> m_offered;
};

} // namespace cloister
