#include "cluster/jobs/JobDefaults.h"

#include "base/Text.h"
#include "model/Workshop.h"
#include "schedulers/slurm/JobScript.h"
#include "schedulers/slurm/ScriptReader.h"

namespace cloister {

namespace {

QString notebookEnvironment(const QString &partitionName, const Choices &choices)
{
    if (const auto &workshop = choices.site.workshop; workshop && !workshop->environment.isEmpty())
        return workshop->environment;
    const PartitionChoice *partition = choices.partition(partitionName);
    const auto best = std::ranges::max_element(choices.environments, {}, [partition](const Environment &item) {
        return std::pair(!partition || partition->arch == item.arch, item.hasJupyter);
    });
    return best != choices.environments.end() ? best->prefix : QString();
}

} // namespace

QString ipuPartition(const QString &account, Choices choices)
{
    choices.partitions.removeIf([](const PartitionChoice &partition) { return !partition.request.isForIpus(); });
    return choices.defaultPartition(true, account);
}

JobForm withDefaults(JobForm form, const Choices &choices)
{
    const QHash<QString, QString> kept = slurm::keptOptions(form.kept);
    if (form.account.isEmpty() && !kept.contains("account"))
        form.account = choices.defaultAccount();
    if (form.partition.isEmpty() && !kept.contains("partition")) {
        if (!form.sdk.isEmpty() || kept.contains("ipus") || kept["gres"].contains("ipu"_L1))
            form.partition = ipuPartition(form.account, choices);
        if (form.partition.isEmpty())
            form.partition = choices.defaultPartition(form.gpus > 0 || form.kept.contains("gpu"_L1), form.account);
    }
    const Workshop *workshop = choices.site.workshop.get();
    if (workshop && form.reservation.isEmpty() && !kept.contains("reservation"))
        form.reservation = workshop->reservation;
    form = slurm::withKeptRequest(form, choices.request(form.partition));
    if (form.folder.isEmpty() && !kept.contains("chdir"))
        form.folder = defaultJobFolder(form.account, choices);
    if (form.kind == JobForm::Kind::Jupyter && (form.environment + form.sdk + form.image + form.modules).isEmpty())
        form.environment = notebookEnvironment(form.partition, choices);
    return form;
}

JobForm fitToPartition(JobForm form, const Choices &choices)
{
    if (const PartitionChoice *partition = choices.partition(form.partition)) {
        form.gpus = std::min(form.gpus, partition->gpusPerNode.value_or(form.gpus));
        if (const auto longest = partition->limits.maxTime; longest && form.timeLimit() > longest)
            form.time = formatWallTime(*longest);
    }
    return form;
}

JobPlan planJob(const JobForm &form, const Choices &choices)
{
    return slurm::planJob(form, choices);
}

QString defaultJobFolder(const QString &account, const Choices &choices)
{
    return slurm::defaultJobFolder(account, choices);
}

} // namespace cloister
