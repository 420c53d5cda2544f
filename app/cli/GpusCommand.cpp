#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/gpus/GpuMonitor.h"
#include "cluster/gpus/GpuWatch.h"
#include "cluster/reports/Reports.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"

namespace cloister::cli {

namespace {

using Subjects = QList<std::optional<Job>>;

Result<Subjects> withinLimits(const Cluster &cluster, const Subjects &jobs)
{
    const Policy &policy = cluster.policy();
    const int most = std::min(GpuWatch::jobsWatchedUnasked, policy.monitorSteps.value_or(GpuWatch::jobsWatchedUnasked));
    if (jobs.size() <= most)
        return jobs;
    if (most == 0)
        return fail(policy.refusal(Policy::Rule::Monitoring));
    if (most == policy.monitorSteps)
        printNote(policy.refusal(Policy::Rule::Monitoring).text());
    printNote(Tr::tr("Reading %1 of your %2 %3 jobs. Choose another with --job.")
                  .arg(most)
                  .arg(jobs.size())
                  .arg(kindName(cluster.inventory().acceleratorKind())));
    return jobs.first(most);
}

Result<Subjects> chooseSubjects(Cluster &cluster, const QString &jobId)
{
    const bool hasNoScheduler = !cluster.capabilities().hasJobs;
    if (hasNoScheduler && !jobId.isEmpty())
        return fail(
            {"gpus", Tr::tr("This host has no scheduler, so it has no jobs. Leave out --job to read the host.")});
    if (jobId.isEmpty() && (hasNoScheduler || !cluster.scheduler().isInstalled()))
        return Subjects{std::nullopt};
    fetch({&cluster.myJobs()});
    if (const auto failure = cluster.myJobs().failure())
        return fail(*failure);

    Subjects subjects;
    for (const Job &job : cluster.myJobs().value()) {
        if (!jobId.isEmpty() && !job.isKnownAs(jobId))
            continue;
        if (job.isRunning() && job.hasAccelerators())
            subjects << job;
        else if (!jobId.isEmpty() && job.isRunning())
            return fail(
                {"gpus", Tr::tr("Job %1 has no %2.").arg(jobId, kindPlural(cluster.inventory().acceleratorKind()))});
        else if (!jobId.isEmpty())
            return fail({"gpus", Tr::tr("Job %1 is not running: it is %2.").arg(jobId, stateText(job).toLower())});
    }
    if (subjects.isEmpty() && !jobId.isEmpty())
        return fail({"gpus", Tr::tr("You have no job %1 in the queue.").arg(jobId)});
    return withinLimits(cluster, subjects);
}

void printSample(const Sample &sample, bool asJson)
{
    if (asJson) {
        printJson(toJson(sample), -1);
        return;
    }
    const bool hasProcesses = sample.processes && !sample.processes->isEmpty();
    printResult(u"%1  %2  %3  %4  %5  %6  %7  %8%9"_s.arg(
        sample.time.toLocalTime().toString(u"HH:mm:ss"),
        sample.job.isEmpty() ? Tr::tr("host") : Tr::tr("job %1").arg(sample.job), deviceText(sample), modelText(sample),
        utilisationText(sample).rightJustified(5), memoryText(sample).rightJustified(16),
        powerText(sample).rightJustified(6), temperatureText(sample),
        hasProcesses ? "  "_L1 + processesText(sample) : QString()));
}

} // namespace

int run(const ShowGpus &request, Cluster &cluster)
{
    const auto subjects = chooseSubjects(cluster, request.job);
    if (!subjects)
        return printFailure(subjects.error());
    if (subjects->isEmpty())
        printNote(Tr::tr("You have no running job with %1.").arg(kindPlural(cluster.inventory().acceleratorKind())));
    if (cluster.site().isSimulated())
        printNote(Tr::tr("These readings are simulated."));

    QObject monitors;
    ExitStatus status = Done;
    QSet<QString> errorsShown;
    for (const std::optional<Job> &job : *subjects) {
        auto *monitor = new GpuMonitor(cluster, cluster.inventory(), job, &monitors);
        QObject::connect(monitor, &GpuMonitor::sampled, monitor,
                         [&, monitor, count = 0](const Readings &round) mutable {
                             for (const Sample &sample : round.samples)
                                 printSample(sample, request.json);
                             for (const QString &error : round.errors + QStringList{sensorAdvice(round.samples)}) {
                                 if (!error.isEmpty() && !errorsShown.contains(error))
                                     printNote(*errorsShown.insert(error));
                             }
                             if (++count == request.samples)
                                 monitor->deleteLater();
                         });
        QObject::connect(monitor, &GpuMonitor::failed, monitor, [&status, monitor](const Failure &why) {
            status = printFailure(why);
            monitor->deleteLater();
        });
    }
    waitUntil([&monitors] { return monitors.children().isEmpty(); });
    return status;
}

} // namespace cloister::cli
