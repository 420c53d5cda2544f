#pragma once

#include "cluster/session/Sites.h"
#include "widgets/parts/Notice.h"

class QLineEdit;

namespace cloister {

class PackList;

// Offers the demos, the known sites, this machine and any host.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(const Sites &sites);

    void showChoices(const std::optional<Failure> &failure = {});
    // Offers the real sites as they are now.
    void listSites();
    // Does nothing if there are no `names`.
    void showConnecting(const QStringList &names);
    // Names the view that the user came from. Empty if there is none.
    void setWayBack(const QString &name);

signals:
    void chosen(const QString &site);
    void addRequested(const QString &login);
    void packRequested();
    void demosChosen();
    void cancelled();
    void backRequested();

private:
    QWidget *makeLocalOffer();
    QWidget *makeLogin();
    QLayout *makeChoices(const QList<Site> &sites);
    QWidget *makeDemoChoices();
    void offerLogin(const Site &site);
    void listHosts(QHBoxLayout &row, const QString &title, const QStringList &hosts, const QString &objectName);

    const Sites &m_sites;
    PackList *m_packs;
    QWidget *m_choices;
    QVBoxLayout *m_realSites;
    QPushButton *m_back;
    QLineEdit *m_host;
    QHBoxLayout *m_recent;
    QHBoxLayout *m_configured;
    Notice *m_notice;
    QWidget *m_progress;
    QLabel *m_progressText;
};

} // namespace cloister
