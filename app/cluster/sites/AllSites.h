#pragma once

#include "cluster/Cluster.h"
#include "cluster/sites/SiteSummary.h"

namespace cloister {

// The sites that are connected together: real ones as they were opened, then simulated ones. It owns none of them.
class AllSites : public QObject
{
    Q_OBJECT

public:
    void add(Cluster &cluster);
    void remove(Cluster &cluster);

    QList<Cluster *> clusters() const;
    Cluster *withKey(int key) const;
    // The one that connecting to `site` would only repeat, if any.
    Cluster *find(const Site &site) const;
    bool areAllSimulated() const;

    // The site's name, and the login too where another site has that name.
    QString label(const Cluster &cluster) const;
    QList<SiteSummary> summaries() const;

    // While wanted, each site's nodes and jobs are polled, at that site's own pace.
    void setWanted(bool wanted);
    void refresh() const;

signals:
    void changed();

private:
    struct Member
    {
        int key = 0;
        Cluster *cluster = nullptr;
    };

    QList<Member> m_members;
    int m_lastKey = 0;
    bool m_wanted = false;
};

} // namespace cloister
