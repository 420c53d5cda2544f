#pragma once

#include "cluster/Cluster.h"
#include "schedulers/slurm/SubmissionTag.h"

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
    void examine(const QList<Job> &jobs);
    void readScripts(const QList<Job> &jobs);
    void lookAgainOrGiveUp(const QString &doubt);
    void finish(const Result<QString> &result);

    Cluster &m_cluster;
    JobForm m_form;
    JobPlan m_plan;
    Callback<QString> m_done;
    QDateTime m_sent; // By the cluster's clock
    slurm::SubmissionTag m_tag;
    QSet<QString> m_otherJobs;       // Whose scripts showed that they are not this one
    QStringList m_doubtfulJobs;      // That the current look has not ruled out
    std::unique_ptr<QObject> m_look; // The context of the current look's commands
    int m_looksLeft = 0;
    QTimer m_nextLook;
};

} // namespace cloister
