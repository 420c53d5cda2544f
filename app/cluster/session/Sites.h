#pragma once

#include "remote/Connection.h"

namespace cloister {

namespace store {
class SiteCatalogue;
}

// The sites that can be opened, and the means of reaching them.
class Sites
{
public:
    explicit Sites(HostFactory hostFactory);
    ~Sites();
    Q_DISABLE_COPY_MOVE(Sites)

    HostFactory hostFactory() const { return m_hostFactory; }

    // Takes in the files that were saved since. Sites that are connected stay as they were.
    void reread() const;

    const store::SiteCatalogue &catalogue() const { return *m_catalogue; }
    QList<Site> listed() const;
    QList<Site> demos() const; // The listed sites that are simulated
    Result<Site> resolve(const QString &typed) const;
    std::optional<Site> match(const QString &hostName, const QString &clusterName) const;

    // Stored files that could not be read.
    QList<Failure> problems() const;

    // Whether the site "local" has Slurm, as on a visualisation node.
    static bool isOnACluster();

    static QStringList recent();
    static Result<void> remember(const QString &typed);

    // True until anything is remembered, be it only that the window was started.
    static bool isFirstStart();
    static Result<void> rememberStart();

private:
    HostFactory m_hostFactory;
    mutable std::unique_ptr<const store::SiteCatalogue> m_catalogue; // A copy of what is on disk
};

// Whether both lead to one account in one place, for one workshop or none, however they were typed.
bool isSameLogin(const Site &left, const Site &right);

} // namespace cloister
