#include "schedulers/slurm/JobCheck.h"

#include "base/Text.h"
#include "model/Job.h"
#include "model/Workshop.h"
#include "schedulers/slurm/Directives.h"

namespace cloister::slurm {

namespace {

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
    if (keptGpus(form) > most || optionsIn(form.kept).contains("exclusive"))
        check.refuse("kept", refusal);
}

} // namespace

void checkCaps(FormCheck &check, const JobForm &form, const Choices &choices)
{
    if (!choices.site.workshop)
        return;
    const Workshop::Caps &caps = choices.site.workshop->caps;
    if (caps.gpus)
        checkGpuCap(check, form, choices.request(form.partition), *caps.gpus);

    const QHash<QString, QString> kept = optionsIn(form.kept);
    // With no time, a job gets the partition's, which may be days.
    const auto time = kept.contains("time") ? JobForm{.time = kept["time"]}.timeLimit() : form.timeLimit();
    if (caps.time && (!time || time > caps.time)) {
        const QString most = spellDuration(*caps.time);
        check.add({"time", Tr::tr("This workshop allows each job at most %1, so that everyone gets a turn.").arg(most),
                   true, Tr::tr("Ask for %1").arg(most), formatWallTime(*caps.time)});
    }
    if (caps.time && form.restartCount() > 0)
        check.refuse("restarts", Tr::tr("This workshop limits each job's time, so jobs cannot restart."));
    const auto array = JobId::parse(u"1_[%1]"_s.arg(kept.value("array", form.arrayTasks())));
    if (caps.jobs && array && array->taskCount > *caps.jobs) {
        check.refuse(form.sweep.isEmpty() ? u"array"_s : u"sweep"_s,
                     Tr::tr("This workshop allows each person %n job(s) at once, and each task counts as one.", nullptr,
                            *caps.jobs));
    }
}

} // namespace cloister::slurm
