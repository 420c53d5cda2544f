#pragma once

#include "cluster/Cluster.h"
#include "cluster/doctor/Finding.h"
#include "cluster/sites/SiteFacts.h"

#include <list>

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
    bool isFinished() const { return m_stage == Stage::Finished; }

    Site site() const;
    QList<Finding> findings() const;

signals:
    void finished();

private:
    enum class Stage { Waiting, Asking, Searching, Finished };

    QList<Feed *> feeds() const;
    void followLogin();
    void ask();
    void searchStorage();
    void advance();
    void finish();
    template<typename T>
    void keep(Async<T> question, Result<T> &answer);
    Finding storageFinding() const;
    Finding condaFinding() const;

    struct Search
    {
        StorageArea pattern;
        Result<QList<StorageArea>> found;
    };

    Cluster &m_cluster;
    Stage m_stage = Stage::Waiting;
    int m_unanswered = 0;
    Result<QString> m_clusterName;
    Result<QStringList> m_missingTools;
    std::list<Search> m_searches; // Answers are kept by reference
};

} // namespace cloister
