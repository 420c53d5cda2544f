#pragma once

#include "cluster/session/Sites.h"
#include "cluster/sites/AllSites.h"
#include "cluster/sites/Logins.h"
#include "widgets/login/PromptQueue.h"

namespace cloister {

class Dashboard;

// Logs in to a window's sites, and makes a dashboard for each.
class OpenSites : public QObject
{
    Q_OBJECT

public:
    // Logins ask their questions over `window`.
    OpenSites(const Sites &sites, QWidget *window);

    // `page` comes back with the signal that ends it.
    void open(const Site &site, const QString &typed, const QString &page, bool attended = true);
    // Does nothing unless it is offline.
    void signIn(Cluster &cluster);
    void cancelLogins() { m_logins.cancelAll(); }
    // Takes it off the lists. It disconnects when it is deleted.
    void forget(Dashboard &dashboard);

    AllSites &all() { return m_all; }
    const AllSites &all() const { return m_all; }
    QList<Dashboard *> dashboards() const;
    Dashboard *withKey(int siteKey) const { return m_dashboards.value(m_all.withKey(siteKey)); }
    QStringList namesSigningIn() const { return m_logins.siteNames(); }

    // Replaces the dialogs, for when nobody is there to answer them.
    void setPrompter(const Prompter &prompter) { m_prompter = prompter; }

signals:
    // The receiver gives it a parent.
    void opened(cloister::Dashboard *dashboard, const QString &page);
    void wasOpenAlready(cloister::Dashboard *dashboard, const QString &page);
    void failed(const cloister::Failure &why);
    // Follows failed(), if the user was there to answer that login's questions.
    void signInRefused(const cloister::Site &site);

private:
    void adopt(std::unique_ptr<Cluster> cluster, const Site &site, const QString &typed, const QString &page);
    Prompter prompterFor(Cluster &cluster);

    Prompter m_prompter;
    PromptQueue m_prompts;
    Logins m_logins;
    AllSites m_all;
    QHash<const Cluster *, Dashboard *> m_dashboards;
};

} // namespace cloister
