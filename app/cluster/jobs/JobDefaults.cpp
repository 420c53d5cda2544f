#include "cluster/jobs/JobDefaults.h"

#include "base/Text.h"
#include "model/Workshop.h"
#include "schedulers/registry/Registry.h"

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
    const JobScripts scripts = jobScripts(choices.scheduler);
    const QStringList kept = scripts.keptFields(form);
    if (form.account.isEmpty() && !kept.contains("account"))
        form.account = choices.defaultAccount();
    if (form.partition.isEmpty() && !kept.contains("partition")) {
        if (!form.sdk.isEmpty() || kept.contains("ipus"))
            form.partition = ipuPartition(form.account, choices);
        if (form.partition.isEmpty())
            form.partition = choices.defaultPartition(form.gpus > 0 || kept.contains("gpus"), form.account);
    }
    const Workshop *workshop = choices.site.workshop.get();
    if (workshop && form.reservation.isEmpty() && !kept.contains("reservation"))
        form.reservation = workshop->reservation;
    form = scripts.withKeptRequest(form, choices.request(form.partition));
    if (form.folder.isEmpty() && !kept.contains("folder"))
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
    return jobScripts(choices.scheduler).plan(form, choices);
}

} // namespace cloister
