#include "cluster/jobs/JobActions.h"

#include "schedulers/slurm/Control.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/Queue.h"

namespace cloister {

QString controlCommandText(JobAction action, const QStringList &jobIds)
{
    return shellJoin(slurm::controlQuery(action, jobIds).command.words());
}

void controlJobs(Cluster &cluster, JobAction action, const QStringList &jobIds, QObject *context,
                 const Callback<void> &done)
{
    cluster.connection().ask(slurm::controlQuery(action, jobIds), context,
                             [&cluster, done](const Result<void> &result) {
                                 cluster.expectJobChanges();
                                 done(result);
                             });
}

void findRecentJobs(Cluster &cluster, const std::function<bool(const QList<Job> &)> &isEnough, QObject *context,
                    const Callback<QList<Job>> &done)
{
    const QString user = cluster.identity().user;
    cluster.connection().ask(slurm::recentJobsQuery(user), context,
                             [&cluster, user, isEnough, context, done](const Result<QList<Job>> &recent) {
                                 if (!recent || isEnough(*recent)) {
                                     done(recent);
                                     return;
                                 }
                                 constexpr int days = 3;
                                 cluster.connection().ask(
                                     slurm::historyQuery(user, days), context,
                                     [&cluster, recent, done](const Result<QList<Job>> &past) {
                                         if (!past && !cluster.isOnline()) {
                                             done(past);
                                             return;
                                         }
                                         QSet<QString> known;
                                         for (const Job &job : *recent)
                                             known.insert(job.id);
                                         // Not every site has accounting, so a job that is missing may still have run.
                                         QList<Job> older = past.value_or(QList<Job>());
                                         older.removeIf([&known](const Job &job) { return known.contains(job.id); });
                                         done(*recent + older);
                                     });
                             });
}

} // namespace cloister
