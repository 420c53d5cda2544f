#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// The first logins that are under way, side by side. Each cluster is handed over once it is online.
class Logins : public QObject
{
    Q_OBJECT

public:
    using PrompterFor = std::function<Prompter(Cluster &)>;
    using Done = std::function<void(Result<std::unique_ptr<Cluster>>)>;

    Logins(const Sites &sites, PrompterFor prompterFor);

    // Does nothing if that login is already under way. `done` is not called for one that is cancelled.
    // One that is not `attended` gives up at any prompt.
    void start(const Site &site, const Done &done, bool attended = true);
    void cancelAll();
    QStringList siteNames() const;

private:
    void follow(const Cluster *cluster, const Done &done);

    const Sites &m_sites;
    PrompterFor m_prompterFor;
    std::vector<std::unique_ptr<Cluster>> m_clusters;
};

} // namespace cloister
