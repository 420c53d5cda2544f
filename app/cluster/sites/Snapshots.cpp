#include "cluster/sites/Snapshots.h"

#include "store/SnapshotFile.h"

namespace cloister {

std::optional<Snapshot> lastSnapshot(const Site &site)
{
    auto snapshot = store::loadSnapshot(store::snapshotPath(site));
    return snapshot && !site.isSimulated() ? std::optional(std::move(*snapshot)) : std::nullopt;
}

QString siteLeftOpen()
{
    return store::loadOpenSite();
}

// If this cannot be saved, the next start merely shows another page.
void setSiteLeftOpen(const QString &typed)
{
    if (store::loadOpenSite() != typed)
        std::ignore = store::saveOpenSite(typed);
}

SnapshotKeeper::SnapshotKeeper(Cluster &cluster, const Site &asTyped)
    : m_cluster(cluster)
    , m_path(store::snapshotPath(asTyped))
{
    m_writer.setMaxThreadCount(1);
    if (asTyped.isSimulated())
        return;
    for (const Feed *feed :
         std::initializer_list<const Feed *>{&cluster.nodes(), &cluster.myJobs(), &cluster.storage()})
        connect(feed, &Feed::changed, this, &SnapshotKeeper::follow);
}

SnapshotKeeper::~SnapshotKeeper()
{
    if (m_hasNews)
        save();
    m_writer.waitForDone();
}

void SnapshotKeeper::follow()
{
    m_hasNews = m_cluster.nodes().hasData() && m_cluster.myJobs().hasData();
    if (m_hasNews && (m_nextSave.hasExpired() || m_savedStorage != m_cluster.storage().hasData()))
        save();
}

void SnapshotKeeper::save()
{
    m_hasNews = false;
    m_savedStorage = m_cluster.storage().hasData();
    m_nextSave.setRemainingTime(5min);
    // It is as old as its oldest part: a part that no page shows is not polled.
    QDateTime time = std::min(m_cluster.nodes().updated(), m_cluster.myJobs().updated());
    if (m_cluster.storage().hasData())
        time = std::min(time, m_cluster.storage().updated());
    Snapshot snapshot{.time = time,
                      .siteName = m_cluster.site().name,
                      .user = m_cluster.identity().user,
                      .hostName = m_cluster.identity().hostName,
                      .hasScheduler = m_cluster.capabilities().hasJobs,
                      .loginAsks = m_cluster.neededAnswers(),
                      .nodes = m_cluster.nodes().value(),
                      .jobs = m_cluster.jobs().myNamedJobs(),
                      .storage = m_cluster.storage().areas()};
    m_writer.start([this, path = m_path, snapshot = std::move(snapshot)]() mutable {
        snapshot.jobs = foldArrays(snapshot.jobs);
        snapshot.storage.removeIf([](const StorageArea &area) { return area.failure || area.quotas.isEmpty(); });
        QMetaObject::invokeMethod(
            this, [this, saved = store::saveSnapshot(path, snapshot)] { m_cluster.reportStored(saved); });
    });
}

} // namespace cloister
