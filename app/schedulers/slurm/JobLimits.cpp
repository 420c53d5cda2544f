#include "schedulers/slurm/JobCheck.h"

#include "base/Text.h"
#include "model/Accounting.h"
#include "model/Job.h"
#include "model/Workshop.h"
#include "schedulers/slurm/ScriptReader.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

struct LimitSource
{
    QString owner;
    Limits limits;
};

// Where one database serves several clusters there may be rivals, and no telling which applies.
std::optional<Association> associationOf(const JobForm &form, const Choices &choices)
{
    const QString account = form.account.isEmpty() ? choices.defaultAccount() : form.account;
    for (const QString &partition : {form.partition, QString()}) {
        QList<Association> matches = choices.associations;
        matches.removeIf([&](const Association &item) {
            return item.account.compare(account, Qt::CaseInsensitive) != 0 || item.partition != partition;
        });
        if (!matches.isEmpty())
            return matches.size() == 1 ? std::optional(matches.first()) : std::nullopt;
    }
    return std::nullopt;
}

Qos qosNamed(const QString &name, const Choices &choices)
{
    const auto found = std::ranges::find(choices.qos, name.toLower(), &Qos::name);
    return found != choices.qos.end() ? *found : Qos();
}

QString qosOf(const JobForm &form, const std::optional<Association> &association)
{
    if (!form.qos.isEmpty() || !association)
        return form.qos;
    if (!association->defaultQos.isEmpty())
        return association->defaultQos;
    return association->allowedQos.size() == 1 ? association->allowedQos.first() : u"normal"_s;
}

// Of each limit, Slurm applies the first that is set.
void checkResource(FormCheck &check, const QList<LimitSource> &sources, const QString &name, qint64 wanted,
                   const QString &field, Accelerator::Kind accelerator = Accelerator::Kind::Gpu)
{
    const auto words = [&name, accelerator](qint64 amount) {
        if (name == u"mem")
            return formatSize(amount);
        if (name == u"cpu")
            return Tr::tr("%n CPU(s)", nullptr, int(amount));
        return name == u"node" ? Tr::tr("%n node(s)", nullptr, int(amount)) : countedKind(amount, accelerator);
    };
    for (const auto kind : {&Limits::perJob, &Limits::shared}) {
        const auto source =
            std::ranges::find_if(sources, [&](const LimitSource &item) { return (item.limits.*kind).contains(name); });
        if (source != sources.end() && wanted > (source->limits.*kind)[name])
            check.refuse(field, Tr::tr("%1 allows at most %2, so this job would never start.")
                                    .arg(source->owner, words((source->limits.*kind)[name])));
    }
}

// Of the whole job. Kept lines may ask in ways that the GPUs field cannot.
qint64 keptGpus(const JobForm &form)
{
    static const QRegularExpression gres(R"((?:\A|,)gpu(?::[A-Za-z][^:,]*)?(?::(\d+))?(?:,|\z))");
    const QHash<QString, QString> kept = keptOptions(form.kept);
    const auto count = [&kept](const QString &name) -> qint64 { return kept[name].section(u':', -1).toInt(); };
    const QRegularExpressionMatch match = gres.match(kept["gres"]);
    const qint64 perNode = match.hasMatch() ? parseInt(match.capturedView(1)).value_or(1) : count("gpus-per-node");
    const qint64 tasks = std::max({count("ntasks"), count("ntasks-per-node") * form.nodeCount(), 1LL});
    return std::max({perNode * form.nodeCount(), count("gpus"), count("gpus-per-task") * tasks});
}

void checkNodeSize(FormCheck &check, const JobForm &form, const PartitionChoice &partition)
{
    const auto tooMuch = [&](const QString &field, const QString &most) {
        check.refuse(field, Tr::tr("A node in %1 has at most %2.").arg(form.partition, most));
    };
    // --ipus counts for the whole job.
    const qint64 nodes = partition.request.way == AcceleratorRequest::Way::Flag ? form.nodeCount() : 1;
    if (partition.gpusPerNode && form.gpus > *partition.gpusPerNode * nodes)
        tooMuch("gpus", QString::number(*partition.gpusPerNode));
    if (partition.cpusPerNode && parseInt(form.cpus) > partition.cpusPerNode)
        tooMuch("cpus", QString::number(*partition.cpusPerNode));
    if (partition.memoryPerNode && form.memorySize() > partition.memoryPerNode)
        tooMuch("memory", formatSize(*partition.memoryPerNode));
    for (const std::optional<int> &most : {partition.limits.maxNodes, partition.limits.nodeCount}) {
        if (most && form.nodeCount() > *most)
            check.refuse("nodes", Tr::tr("%1 allows at most %2.").arg(form.partition).arg(*most));
    }
}

void checkGpuCap(FormCheck &check, const JobForm &form, const AcceleratorRequest &request, int most)
{
    const QString refusal = Tr::tr("This workshop allows each job at most %1, so that there are enough for everyone.")
                                .arg(countedKind(most, request.kind));
    const int nodes = request.way == AcceleratorRequest::Way::Flag ? 1 : form.nodeCount();
    if (qint64(form.gpus) * nodes > most) {
        if (nodes > 1 && form.gpus <= most)
            check.refuse("nodes", refusal);
        else
            check.add({"gpus", refusal, true, Tr::tr("Ask for %1").arg(most), QString::number(most)});
    }
    if (keptGpus(form) > most || keptOptions(form.kept).contains("exclusive"))
        check.refuse("kept", refusal);
}

void checkCaps(FormCheck &check, const JobForm &form, const Workshop::Caps &caps, const Choices &choices)
{
    if (caps.gpus)
        checkGpuCap(check, form, choices.request(form.partition), *caps.gpus);

    const QHash<QString, QString> kept = keptOptions(form.kept);
    // With no time, a job gets the partition's, which may be days.
    const auto time = kept.contains("time") ? JobForm{.time = kept["time"]}.timeLimit() : form.timeLimit();
    if (caps.time && (!time || time > caps.time)) {
        const QString most = spellDuration(*caps.time);
        check.add({"time", Tr::tr("This workshop allows each job at most %1, so that everyone gets a turn.").arg(most),
                   true, Tr::tr("Ask for %1").arg(most), formatWallTime(*caps.time)});
    }
    const auto array = JobId::parse(u"1_[%1]"_s.arg(kept.value("array", form.array)));
    if (caps.jobs && array && array->taskCount > *caps.jobs) {
        check.refuse("array", Tr::tr("This workshop allows each person %n job(s) at once, and each task counts as one.",
                                     nullptr, *caps.jobs));
    }
}

} // namespace

void checkLimits(FormCheck &check, const JobForm &form, const Choices &choices)
{
    // First, as they are the tightest, and a field shows one refusal.
    if (choices.site.workshop)
        checkCaps(check, form, choices.site.workshop->caps, choices);

    const PartitionChoice *partition = choices.partition(form.partition);
    const auto association = associationOf(form, choices);
    const Qos jobQos = qosNamed(qosOf(form, association), choices);
    const Qos partitionQos = qosNamed(partition ? partition->limits.qos : QString(), choices);

    if (partition) {
        checkNodeSize(check, form, *partition);
        if (const auto longest = partition->limits.maxTime;
            longest && form.timeLimit() > longest && !jobQos.overridesPartitionTime)
            check.refuse("time", Tr::tr("%1 allows at most %2.").arg(form.partition, spellDuration(*longest)));
    }
    if (association && !form.qos.isEmpty() && !association->allowedQos.isEmpty()
        && !association->allowedQos.contains(form.qos, Qt::CaseInsensitive))
        check.refuse("qos", Tr::tr("With this account you may use: %1.").arg(association->allowedQos.join(", "_L1)));

    QList<LimitSource> sources{
        {Tr::tr("The QOS “%1” of %2").arg(partitionQos.name, form.partition), partitionQos.limits},
        {Tr::tr("The QOS “%1”").arg(jobQos.name), jobQos.limits}};
    if (jobQos.overridesPartitionQos)
        sources.swapItemsAt(0, 1);
    if (association)
        sources << LimitSource{Tr::tr("The account %1").arg(association->account), association->limits};

    const auto timed =
        std::ranges::find_if(sources, [](const LimitSource &source) { return source.limits.maxTime.has_value(); });
    if (timed != sources.end() && form.timeLimit() > timed->limits.maxTime)
        check.refuse(
            "time",
            Tr::tr("%1 allows at most %2.").arg(timed->owner, spellDuration(timed->limits.maxTime.value_or(0s))));

    const qint64 nodes = form.nodeCount();
    if (const AcceleratorRequest request = choices.request(form.partition);
        request.way == AcceleratorRequest::Way::Gres)
        checkResource(check, sources, "gres/"_L1 + request.gres, form.gpus * nodes, "gpus", request.kind);
    checkResource(check, sources, "gres/gpu", keptGpus(form), "kept");
    checkResource(check, sources, "node", nodes, "nodes");
    checkResource(check, sources, "cpu", parseInt(form.cpus).value_or(0) * nodes, "cpus");
    checkResource(check, sources, "mem", std::min(form.memorySize().value_or(0), 8 * TiB) * nodes, "memory");
}

} // namespace cloister::slurm
