#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// Checks a job and submits it, exactly once: when Slurm's reply is lost, it looks for the job and never resends.
class JobSubmitter : public QObject
{
    Q_OBJECT

public:
    explicit JobSubmitter(Cluster &cluster, QObject *parent = nullptr);

    // Gives the job's ID. For a job that lives in a terminal it only checks, and gives an empty one.
    void start(const JobForm &form, const Callback<QString> &done);
    bool isBusy() const { return m_done != nullptr; }

signals:
    void progressed(const QString &words);
    // It goes on once the cluster is online again.
    void awaitingConnection();

private:
    void submit();
    void lookForJob();
    void finish(const Result<QString> &result);

    Cluster &m_cluster;
    JobForm m_form;
    JobPlan m_plan;
    Callback<QString> m_done;
    QDateTime m_sent; // By the cluster's clock
    QSet<QString> m_earlierJobs;
    int m_looksLeft = 0;
    QTimer m_nextLook;
};

} // namespace cloister
