#pragma once

#include "remote/Connection.h"
#include "store/SiteCatalogue.h"

namespace cloister {

// The sites that can be opened, and the means of reaching them.
class Sites
{
public:
    explicit Sites(HostFactory hostFactory)
        : m_hostFactory(std::move(hostFactory))
    {
    }

    HostFactory hostFactory() const { return m_hostFactory; }

    // Takes in the files that were saved since. Sites that are connected stay as they were.
    void reread() const { m_catalogue = store::SiteCatalogue::load(); }

    const store::SiteCatalogue &catalogue() const { return m_catalogue; }
    QList<Site> listed() const { return m_catalogue.listed(); }
    QList<Site> demos() const; // The listed sites that are simulated
    Result<Site> resolve(const QString &typed) const { return m_catalogue.resolve(typed); }

    // Stored files that could not be read.
    QList<Failure> problems() const;

    // Whether the site "local" has Slurm, as on a visualisation node.
    static bool isOnACluster();

    static QStringList sshHosts(); // Those that ~/.ssh/config names
    static QStringList recent();
    static Result<void> remember(const QString &typed);

    // True until anything is remembered, be it only that the window was started.
    static bool isFirstStart();
    static Result<void> rememberStart();

private:
    HostFactory m_hostFactory;
    mutable store::SiteCatalogue m_catalogue = store::SiteCatalogue::load(); // A copy of what is on disk
};

// Whether both lead to one account in one place, for one workshop or none, however they were typed.
bool isSameLogin(const Site &left, const Site &right);

} // namespace cloister
