#pragma once

#include "cluster/Cluster.h"
#include "cluster/doctor/Finding.h"
#include "cluster/sites/SiteFacts.h"

namespace cloister {

// Finds out what a site file should say, over a login that is there already. It only reads, and asks for nothing that
// the cluster's feeds have. A part that fails is reported, and leaves the rest.
class SiteDiscovery : public QObject
{
    Q_OBJECT

public:
    explicit SiteDiscovery(Cluster &cluster, QObject *parent = nullptr);

    // If the cluster is not online, it waits for the login that is to come.
    void start();
    bool isFinished() const { return m_isFinished; }

    Site site() const;
    QList<Finding> findings() const;

signals:
    void finished();

private:
    Task<> run();
    Task<> askAboutCluster();
    Task<> searchStorage();

    Finding storageFinding() const;
    Finding condaFinding() const;

    struct Search
    {
        StorageArea pattern;
        Result<QList<StorageArea>> found;
    };

    Cluster &m_cluster;
    bool m_isFinished = false;
    Result<QString> m_clusterName;
    Result<QStringList> m_missingTools;
    QList<Search> m_searches;
};

} // namespace cloister
