#include "cluster/JobActions.h"

#include "model/Text.h"
#include "recipes/JobScript.h"
#include "sources/slurm/Queue.h"
#include "sources/slurm/Submission.h"

namespace cloister {

JobForm withDefaults(JobForm form, const Choices &choices)
{
    if (form.account.isEmpty())
        form.account = choices.defaultAccount();
    if (form.partition.isEmpty())
        form.partition = choices.defaultPartition(form.gpus > 0, form.account);
    return form;
}

JobForm fitToPartition(JobForm form, const Choices &choices)
{
    if (const PartitionChoice *partition = choices.partition(form.partition)) {
        form.gpus = std::min(form.gpus, partition->gpusPerNode.value_or(form.gpus));
        if (const auto longest = partition->limits.maxTime; longest && parseTypedDuration(form.time) > longest)
            form.time = formatSlurmDuration(*longest);
    }
    return form;
}

void checkJob(Cluster &cluster, const JobForm &form, QObject *context, const Callback<QString> &done)
{
    JobForm batch = form;
    batch.kind = JobForm::Kind::Batch;
    const auto query = slurm::testOnlyQuery(planJob(batch, cluster.choices()).command);
    cluster.connection().ask(query, context, [done](const Result<QDateTime> &start) {
        done(start.map([](const QDateTime &time) {
            return Tr::tr("Slurm would accept this job, and start it at about %1.").arg(formatMoment(time));
        }));
    });
}

Plan planJob(const JobForm &form, const Choices &choices)
{
    return recipes::planJob(form, choices);
}

void submitJob(Cluster &cluster, const Plan &plan, QObject *context, const Callback<QString> &done)
{
    cluster.connection().ask(slurm::submitQuery(plan.command), context, [&cluster, done](const Result<QString> &id) {
        cluster.expectJobChanges();
        done(id);
    });
}

QString cancelCommandText(const QStringList &jobIds)
{
    return shellJoin(slurm::cancelQuery(jobIds).command.words());
}

void cancelJobs(Cluster &cluster, const QStringList &jobIds, QObject *context, const Callback<void> &done)
{
    cluster.connection().ask(slurm::cancelQuery(jobIds), context, [&cluster, done](const Result<void> &result) {
        cluster.expectJobChanges();
        done(result);
    });
}

} // namespace cloister
