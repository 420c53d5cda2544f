#pragma once

#include "cluster/Cluster.h"
#include "model/Snapshot.h"

namespace cloister {

// Nothing if that login has none. One that is damaged is as good as none, and is soon replaced.
std::optional<Snapshot> lastSnapshot(const Site &site);

// What a start that names no site goes back to, as it was typed. Empty for none.
QString siteLeftOpen();
void setSiteLeftOpen(const QString &typed);

// Saves a site's snapshot on another thread: when the first figures are in, every few minutes, and at the end.
class SnapshotKeeper : public QObject
{
    Q_OBJECT

public:
    // `asTyped` is the site before logging in told more of it, which is how the next start will know it.
    SnapshotKeeper(Cluster &cluster, const Site &asTyped);
    ~SnapshotKeeper() override;

private:
    void follow();
    void save();

    Cluster &m_cluster;
    QString m_path;
    QDeadlineTimer m_nextSave{0};
    bool m_hasNews = false;
    bool m_savedStorage = false;
    QThreadPool m_writer;
};

} // namespace cloister
