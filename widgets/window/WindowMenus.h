#pragma once

#include <QMenu>

namespace cloister {

class MainWindow;
class Sites;

// The menu bar, its shortcuts, and the menu of the site's name.
class WindowMenus : public QObject
{
    Q_OBJECT

public:
    WindowMenus(MainWindow &window, const Sites &sites);

    void fillSiteMenu(QMenu *menu);
    // Enables what applies to the view that the window now shows.
    void followView();

private:
    void followTitles();
    void addPageAction(QMenu &menu, const QString &page, const QString &usualTitle, QKeyCombination key);
    void addFileMenu();
    void addSitesMenu();
    void addViewMenu();
    void addHelpMenu();
    void addAlertsMenu(QMenu &view);
    void stepThroughSites(int step);
    void openFinder();
    void makePack();
    void showAbout();

    MainWindow &m_window;
    const Sites &m_sites;
    QList<QAction *> m_dashboardActions;
    QActionGroup *m_views;
    QAction *m_refresh = nullptr;
    QAction *m_allSites = nullptr;
    QAction *m_connect = nullptr;
    QList<QAction *> m_steps;
};

} // namespace cloister
