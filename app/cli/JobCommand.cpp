#include "base/Text.h"
#include "cli/AppAdvice.h"
#include "cli/AppServing.h"
#include "cli/Commands.h"
#include "cli/Forms.h"
#include "cluster/jobs/JobChecks.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobLog.h"
#include "cluster/jobs/JobSubmitter.h"
#include "cluster/jobs/JobWait.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/software/Sdks.h"
#include "cluster/terminal/Terminals.h"
#include "cluster/usage/UsageWording.h"
#include "cluster/wording/JobWording.h"

#include <utility>

namespace cloister::cli {

namespace {

bool isFromFile(const MakeJob &request)
{
    return !request.scriptFile.isEmpty() || !request.templateName.isEmpty();
}

Result<JobForm> formInFile(const MakeJob &request, const Sites &sites)
{
    if (!request.scriptFile.isEmpty())
        return openJobScript(request.scriptFile, sites.resolve(request.use.site).value_or(Site()));
    return jobTemplates().and_then([&request](const QMap<QString, JobForm> &templates) -> Result<JobForm> {
        if (templates.contains(request.templateName))
            return templates[request.templateName];
        return fail({.source = "template",
                     .message = Tr::tr("There is no template “%1”.").arg(request.templateName),
                     .advice = templates.isEmpty() ? Tr::tr("Save one in the window's job wizard.")
                                                   : Tr::tr("There are: %1.").arg(templates.keys().join(", "_L1))});
    });
}

JobForm blankForm(const MakeJob &request, const Site &site)
{
    const JobForm::Values &given = request.given;
    JobForm form = startingJob(site, given.contains("kind") ? std::optional(JobForm().with(given).kind) : std::nullopt,
                               given["app"]);
    // These take the place of a workshop's environment.
    if (given.contains("image") || given.contains("framework"))
        form.environment.clear();
    return form;
}

// Only Cloister's own defaults give way to the partition's limits.
Result<JobForm> completeForm(const MakeJob &request, const JobForm &base, const Choices &choices)
{
    JobForm form = base.with(request.given);
    if (request.wantsIpus && form.partition.isEmpty())
        form.partition = ipuPartition(form.account, choices);
    form = withDefaults(form, choices);
    if (request.wantsIpus && !choices.request(form.partition).isForIpus())
        return fail({.source = "--ipus",
                     .message = Tr::tr("%1 is not known to have IPUs.")
                                    .arg(form.partition.isEmpty() ? choices.site.name : form.partition),
                     .advice = Tr::tr(
                         "Choose a partition with IPUs, or say how to ask for them with ipu_request in a site file.")});
    if (!isFromFile(request))
        form = fitToPartition(form, choices);
    // An empty one asks for no default.
    form = form.with(request.given);
    return findSdk(form.sdk, choices).map([&form](const QString &path) { return form.with({{"sdk", path}}); });
}

// The form has one count for every kind, but the user typed --ipus.
QList<FieldProblem> forIpusOption(QList<FieldProblem> problems, const JobForm &form, const Choices &choices)
{
    for (FieldProblem &problem : problems) {
        if (problem.field == u"gpus")
            problem.field = "ipus";
    }
    if (choices.request(form.partition).way == AcceleratorRequest::Way::Partition)
        problems << FieldProblem{
            "ipus", Tr::tr("They come with the partition %1, so Slurm is not asked for a number.").arg(form.partition),
            false};
    return problems;
}

Result<QString> submit(Cluster &cluster, const JobForm &form)
{
    JobSubmitter submitter(cluster.jobs());
    return waitFor<QString>([&](QObject *context, const auto &done) {
        const auto logInAgain = [&cluster, done] {
            printNote(Tr::tr("The connection was lost before %1 answered. Logging in again to look for the job.")
                          .arg(cluster.scheduler().name()));
            cluster.open(promptOnTerminal);
            waitUntil([&cluster] { return cluster.state() != Cluster::State::Connecting; });
            if (const auto failure = cluster.failure())
                done(fail({"submit", Tr::tr("The job may or may not be in the queue."), failure->text(),
                           Tr::tr("Check with “cloister status” before you submit it again.")}));
        };
        QObject::connect(&submitter, &JobSubmitter::awaitingConnection, context, logInAgain);
        whenDone(submitter.submit(form, cluster.choices()), done);
    });
}

Result<Job> awaitStart(Cluster &cluster, const QString &id)
{
    JobWait wait(cluster.jobs(), id);
    cluster.myJobs().setWanted(&wait, true);
    cluster.jobs().expectChanges();
    return waitFor<Job>([&](QObject *context, const auto &done) {
        QObject::connect(&wait, &JobWait::waiting, context, [said = QString()](const Job &job) mutable {
            if (std::exchange(said, progressText(job)) != progressText(job))
                printNote(Tr::tr("Waiting: %1").arg(said));
        });
        QObject::connect(&wait, &JobWait::started, context, done);
        QObject::connect(&wait, &JobWait::vanished, context, [&cluster, context, id, done] {
            whenDone(findJobLogs(cluster, {.id = id, .rawId = JobId::localPartOf(id)}, context),
                     [id, done](const Result<JobLogs> &logs) {
                         done(fail({"job", Tr::tr("Job %1 has ended already. Its log says why.").arg(id),
                                    logs.value_or(JobLogs()).output}));
                     });
        });
        QObject::connect(&cluster, &Cluster::stateChanged, context,
                         [&cluster, done] { done(fail(cluster.failure().value_or(Failure()))); });
    });
}

int runJob(Cluster &cluster, const JobForm &form, const JobPlan &plan, const QString &site)
{
    const auto id = submit(cluster, form);
    if (!id)
        return printAppVerdict(id.error(), form, cluster.choices(), site);
    if (!form.isSubmitted())
        return runAttached(cluster, plan.command);
    if (const QString remarks = cluster.jobs().remarks(*id); !remarks.isEmpty())
        printNote(remarks);
    if (const QString other = JobId::clusterOf(*id); !other.isEmpty())
        printNote(Tr::tr("The job is on the cluster %1.").arg(other));
    printResult(JobId::localPartOf(*id));
    if (form.kind == JobForm::Kind::Batch)
        return Done;
    if (form.kind == JobForm::Kind::App)
        return serveAppOfNewJob(cluster, *id, form);
    const auto job = awaitStart(cluster, *id);
    return job ? runAttached(cluster, jobTerminal(cluster, *job).command) : printFailure(job.error());
}

} // namespace

int run(const MakeJob &request, const Sites &sites)
{
    // Before logging in, which may cost a one-time code.
    const auto inFile = isFromFile(request) ? formInFile(request, sites) : JobForm();
    if (!inFile)
        return printFailure(inFile.error());
    const auto setting = prepareForm(request.use, sites);
    if (!setting)
        return printFailure(setting.error());

    if (setting->choices.site.scheduler == Site::noScheduler)
        return printFailure(
            {.source = "job",
             .message = Tr::tr("%1 has no scheduler, so it takes no jobs.").arg(setting->choices.site.name),
             .advice = Tr::tr("Run your program in a terminal there.")});
    return makeJob(request, *inFile, *setting);
}

int makeJob(const MakeJob &request, const JobForm &inFile, const Setting &setting)
{
    const JobForm base = isFromFile(request) ? inFile : blankForm(request, setting.choices.site);
    const auto completed = withOptions(base, request.options, setting.choices).and_then([&](const JobForm &withKept) {
        return completeForm(request, withKept, setting.choices);
    });
    if (!completed)
        return printFailure(completed.error());
    const JobForm &form = *completed;
    const JobPlan plan = planJob(form, setting.choices);
    const QList<FieldProblem> problems = unusedOptions(request, form) + plan.problems;
    if (!printAppProblems(request.wantsIpus ? forIpusOption(problems, form, setting.choices) : problems, form,
                          setting.choices, request.use.site))
        return Failed;
    if (plan.total.tasks > 1 || plan.total.runs > 1)
        printNote(totalText(plan.total, nullptr));
    if (request.use.run)
        return runJob(*setting.cluster, form, plan, request.use.site);
    return printAndCheckJob(request.use, form, plan, setting);
}

int printAndCheckJob(const ScriptUse &use, const JobForm &form, const JobPlan &plan, const Setting &setting)
{
    printResult(plan.script);
    if (!use.check)
        return Done;
    const auto forecast = resultOf(forecastJob(*setting.cluster, form, plan, qApp));
    return forecast ? printVerdict(forecast) : printAppVerdict(forecast.error(), form, setting.choices, use.site);
}

} // namespace cloister::cli
