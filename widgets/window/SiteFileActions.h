#pragma once

#include <QObject>

class QMenu;

namespace cloister {

class Cluster;
class MainWindow;
class SiteDialog;
class Sites;
struct Site;

// A window's ways to add, import and edit the user's site files.
class SiteFileActions : public QObject
{
    Q_OBJECT

public:
    // Asked for as a site's page, it stands for discovering that site once it is connected.
    static constexpr QLatin1StringView pageName{"add-site"};

    SiteFileActions(MainWindow &window, const Sites &sites);

    void addTo(QMenu &menu);
    // Asks for a login first, unless the site in view has no file yet.
    void add(const QString &suggestedLogin = {});
    void discover(Cluster &cluster);

signals:
    void sitesChanged();

private:
    SiteDialog *openDialog();
    void listEditable();
    void edit(const Site &site);
    void import(const QString &path);
    void takeUp(const Site &site);

    MainWindow &m_window;
    const Sites &m_sites;
    QMenu *m_editable;
};

} // namespace cloister
