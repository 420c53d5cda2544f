#include "base/Lists.h"
#include "base/Text.h"
#include "cli/AppAdvice.h"
#include "cli/AppServing.h"
#include "cli/Commands.h"
#include "cli/Forms.h"
#include "cluster/apps/AppHosts.h"
#include "cluster/apps/AppInstall.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"

namespace cloister::cli {

namespace {

Result<MakeJob> jobOfApp(const MakeApp &request)
{
    const QString id = request.name.toLower();
    if (const auto problem = problemWithAppFile(id))
        return fail(*problem);
    if (id.isEmpty())
        return fail({"app", Tr::tr("Name an app, such as jupyter.")});
    for (const QString &setting : request.settings) {
        if (!setting.contains(u'=') || setting.contains(u'\n'))
            return fail({"--set", Tr::tr("--set takes FIELD=VALUE on one line, not “%1”.").arg(excerpt(setting))});
    }
    MakeJob job = request.job;
    job.given.insert({{"kind", "app"}, {"app", id}, {"app-fields", request.settings.join(u'\n')}});
    return job;
}

// Gives the place by the ID that the list of jobs has, and the job's folder.
Result<std::pair<AppPlace, QString>> findPlace(Cluster &cluster, const AppPlace &typed)
{
    if (typed.job.isEmpty())
        return AppHosts(cluster, cluster.inventory()).check(typed.host).map([&typed] {
            return std::pair(typed, QString());
        });
    fetch({&cluster.myJobs()});
    return cluster.myJobs()
        .lastAnswer()
        .and_then([&typed](const QList<Job> &jobs) { return findRunningJob(jobs, typed.job); })
        .map([](const Job &job) { return std::pair(AppPlace{.job = job.id}, job.folder); });
}

void printPlace(const AppPlace &place)
{
    printResult(place.job.isEmpty() ? place.host : JobId::localPartOf(place.job));
}

// With several of one app in a place, the form says which.
Result<RunningApp *> appToStop(const QList<RunningApp *> &running, const JobForm &form)
{
    const QList<RunningApp *> named =
        filtered(running, [&form](const RunningApp *app) { return app->origin().id.section(u'.', 0, 0) == form.app; });
    if (named.isEmpty())
        return fail({"app", Tr::tr("No app “%1” is running there.").arg(form.app)});
    for (RunningApp *app : named) {
        if (named.size() == 1 || app->origin().id == RunningApps::idOf(form))
            return app;
    }
    return fail(
        {.source = "app",
         .message = Tr::tr("“%1” is running there more than once.").arg(form.app),
         .advice = Tr::tr("To choose one, repeat the options that you started it with. Or stop it on the Apps page.")});
}

int stopInPlace(Cluster &cluster, const JobForm &form)
{
    RunningApps apps(cluster.jobs(), RunningApps::Scope::OnlyThoseGiven);
    const auto found = resultOf(apps.lookIn(AppPlace::fromKey(form.place), qApp))
                           .and_then([&form](const QList<RunningApp *> &running) { return appToStop(running, form); });
    if (!found)
        return printFailure(found.error());
    const QPointer<RunningApp> app(*found);
    const bool endsJob = app->origin().ownsJob;
    if (const auto stopped = resultOf(app->stop(qApp)); !stopped)
        return printFailure(stopped.error());
    waitUntil([&] { return endsJob || !app || app->failure() || !cluster.isOnline(); });
    if (app && !endsJob)
        return printFailure(app->failure().value_or(cluster.failure().value_or(Failure())));
    printNote(Tr::tr("Stopped: %1").arg(form.app));
    return Done;
}

// Naming the job that was started for this app leads back to it.
bool leadsBack(Cluster &cluster, const JobForm &form)
{
    return findRunningJob(cluster.myJobs().value(), AppPlace::fromKey(form.place).job).value_or(Job()).appId()
               == form.app
           && form.appFields.isEmpty();
}

int runInPlace(Cluster &cluster, const JobForm &form, const QString &site)
{
    RunningApps apps(cluster.jobs(), RunningApps::Scope::OnlyThoseGiven);
    const AppPlace place = AppPlace::fromKey(form.place);
    const auto app = leadsBack(cluster, form) ? apps.rejoin(place.job, form.app)
                                              : resultOf(apps.start(form, cluster.choices(), qApp));
    if (!app)
        return printAppVerdict(app.error(), form, cluster.choices(), site);
    printPlace(place);
    if (*app)
        return serveApp(cluster, apps, **app);
    printNote(Tr::tr("It has started on this computer's display."));
    return Done;
}

JobForm formInPlace(const MakeJob &request, const AppPlace &place, const QString &folder, const Choices &choices)
{
    JobForm form = startingJob(choices.site, JobForm::Kind::App, request.given["app"]);
    form = form.with({{"place", place.key()}, {"folder", folder}}).with(request.given);
    return withDefaults(form, choices).with(request.given);
}

int makeInPlace(const MakeJob &request, const JobForm &form, const Setting &setting)
{
    if (request.use.run && leadsBack(*setting.cluster, form))
        return runInPlace(*setting.cluster, form, request.use.site);
    const Choices &choices = setting.choices;
    const JobPlan plan = planJob(form, choices);
    QList<FieldProblem> problems = unusedOptions(request, form) + plan.problems;
    if (!request.options.isEmpty())
        problems << FieldProblem{"option", Tr::tr("This is only for an app in a new job.")};
    if (!printAppProblems(problems, form, choices, request.use.site))
        return Failed;

    if (request.use.run)
        return runInPlace(*setting.cluster, form, request.use.site);
    return printAndCheckJob(request.use, form, plan, setting);
}

// The program may have been started a moment before this command.
Result<ListeningPort> awaitPort(Route &route, const ForwardPort &request)
{
    for (int looksLeft = 5;;) {
        const auto ports = resultOf(route.ports(qApp));
        if (!ports)
            return fail(ports.error());
        if (const auto port = std::ranges::find(*ports, request.port, &ListeningPort::number); port != ports->end())
            return *port;
        if (--looksLeft > 0) {
            resultOf(sleepFor(1s, qApp));
            continue;
        }
        const QStringList others =
            transformed(filtered(*ports, &ListeningPort::isInPlace), [](const ListeningPort &port) {
                return u"%1 (%2)"_s.arg(QString::number(port.number), port.program);
            });
        return fail({.source = "forward",
                     .message = Tr::tr("No program of yours is listening on port %1 there.").arg(request.port),
                     .advice = others.isEmpty() ? Tr::tr("Start your program first.")
                                                : Tr::tr("Your programs listen on: %1").arg(others.join(", "_L1))});
    }
}

} // namespace

int run(const MakeApp &request, const Sites &sites)
{
    // Before logging in, which may cost a one-time code.
    const auto job = jobOfApp(request);
    if (!job)
        return printFailure(job.error());
    const auto setting = prepareForm(job->use, sites);
    if (!setting)
        return printFailure(setting.error());

    AppPlace typed = request.place;
    if (typed == AppPlace() && !setting->choices.takesJobs)
        typed.host = setting->cluster ? setting->choices.identity.shortHostName() : u"localhost"_s;
    if (typed == AppPlace()) {
        return request.stop ? printFailure({"--stop", Tr::tr("Say where the app runs, with --job ID or --on HOST.")})
                            : makeJob(*job, {}, *setting);
    }
    const auto place = setting->cluster ? findPlace(*setting->cluster, typed) : std::pair(typed, QString());
    if (!place)
        return printFailure(place.error());
    const JobForm form = formInPlace(*job, place->first, place->second, setting->choices);
    return request.stop ? stopInPlace(*setting->cluster, form) : makeInPlace(*job, form, *setting);
}

int run(const ForwardPort &request, Cluster &cluster)
{
    if (request.place.job.isEmpty())
        fetch({&cluster.nodes()});
    const auto place = findPlace(cluster, request.place);
    if (!place)
        return printFailure(place.error());
    RunningApps apps(cluster.jobs(), RunningApps::Scope::OnlyThoseGiven);
    const std::shared_ptr<Route> route = apps.routes().to(place->first);
    const auto port = awaitPort(*route, request);
    if (!port)
        return printFailure(port.error());
    if (cluster.capabilities().usesHost)
        printNote(Tr::tr("cloister: warning: %1").arg(port->exposure()));
    printPlace(place->first);
    return serveApp(cluster, apps, *apps.forward(place->first, *port));
}

} // namespace cloister::cli
