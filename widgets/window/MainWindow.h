#pragma once

#include "cluster/Cluster.h"
#include "cluster/Sites.h"

#include <QAction>
#include <QCloseEvent>
#include <QMainWindow>
#include <QMenu>

class QStackedWidget;

namespace cloister {

class Dashboard;
class WelcomePage;

// Shows the welcome page until a site is connected, and then its dashboard.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(const Sites &sites);
    ~MainWindow() override;

    void openSite(const QString &typed, const QString &page = {});
    Dashboard *dashboard() const { return m_dashboard; }

    // Replaces the dialogs, for when nobody is there to answer them.
    void setPrompter(const Prompter &prompter) { m_prompter = prompter; }

signals:
    void connectingFailed(const cloister::Failure &why);

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    void addMenus();
    void addViewMenu();
    void addAlertsMenu(QMenu &view);
    void showDashboard(const QString &typed, const QString &page);
    void showWelcome(const std::optional<Failure> &failure = {});
    void leaveSite(const std::function<void()> &then);
    void askInDialog(const Prompt &prompt, const std::function<void(const Answers &)> &reply);

    const Sites &m_sites;
    Prompter m_prompter;
    QStackedWidget *m_stack;
    WelcomePage *m_welcome;
    std::unique_ptr<Cluster> m_connecting;
    Dashboard *m_dashboard = nullptr;
    QList<QAction *> m_siteActions;
};

} // namespace cloister
