#pragma once

#include "cluster/session/Session.h"

// What several sites have between them. These functions are pure.
namespace cloister {

// One connected site at one moment.
struct SiteSummary
{
    template<typename T>
    struct Part
    {
        QList<T> items;
        QDateTime updated;    // Invalid until the first answer
        bool isStale = false; // The last try failed, or the connection is lost
    };

    int key = 0; // Never used again for another site
    QString label;
    QString login;
    QString clusterKey; // The same for two logins to one cluster
    bool isSimulated = false;
    Session::State state = Session::State::Online;
    bool isLoading = false; // A first answer is still awaited
    QList<Failure> failures;
    Part<Accelerator> accelerators;
    Part<Job> jobs;
};

struct FreeAtSite
{
    int siteKey = 0;
    QString site;
    Accelerator count;
    QDateTime staleSince; // Invalid while the count is current
};

struct FreeModel
{
    Accelerator sum; // `free` leaves out stale counts
    QList<FreeAtSite> sites;
};

struct SiteJob : Job
{
    int siteKey = 0;
    QString site;
    QDateTime staleSince;
    qsizetype place = 0; // In jobsAcross()

    // Two sites may give out the same job ID.
    QString key() const;
};

// Sums either the simulated sites or the real ones, by kind and model. Slices come last.
QList<FreeModel> freeByModel(const QList<SiteSummary> &sites, bool simulated);

// Site by site, running jobs first, with arrays folded.
QList<SiteJob> jobsAcross(const QList<SiteSummary> &sites);

QString markedLabel(const QString &label, bool isSimulated); // "Demo cluster (simulated)"
QString stateText(const SiteSummary &site, const QDateTime &now);
QString troubleText(const SiteSummary &site); // Empty if all is well
QString countText(const FreeAtSite &free);    // "23 of 128"

} // namespace cloister
