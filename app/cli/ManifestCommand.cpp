#include "base/Text.h"
#include "cli/Commands.h"
#include "cli/Forms.h"
#include "cluster/workbenches/WorkbenchReports.h"
#include "cluster/workbenches/Workbenches.h"

namespace cloister::cli {

namespace {

int listProfiles(const kube::Platform &platform)
{
    QList<QStringList> rows{
        {Tr::tr("NAME"), Tr::tr("PROJECT"), Tr::tr("KIND"), Tr::tr("RESOURCE"), Tr::tr("COUNT"), Tr::tr("ENABLED")}};
    for (const kube::Profile &profile : platform.profiles.items) {
        rows << QStringList{
            profile.name,          profile.project,           kube::kindText(profile.kind),
            profile.accelerator(), kube::countsText(profile), profile.isEnabled ? Tr::tr("yes") : Tr::tr("no")};
    }
    printResult(formatTable(rows));
    if (const auto &hidden = platform.profiles.hidden)
        printNote(Tr::tr("There may be more. %1").arg(hidden->message));
    for (const QString &resource : platform.resourcesWithoutProfile())
        printNote(Tr::tr("There is no profile for %1. To see one: cloister profile SITE --resource %1").arg(resource));
    return Done;
}

int changeWorkbench(Cluster &cluster, const MakeManifest &request)
{
    const WorkbenchApi &api = cluster.workbenches()->api();
    const auto workload = api.workload(request.form["name"]);
    if (const QString owner = api.ownerOf(request.form["name"]); !owner.isEmpty())
        return printFailure(
            {"workbench", Tr::tr("That workbench is %1's. Cloister starts and stops only your own.").arg(owner)});
    if (!workload || workload->workbench.isEmpty()) {
        const Failure none{
            "workbench",
            Tr::tr("You have no workbench called “%1” in %2.").arg(request.form["name"], api.login().project)};
        return printFailure(cluster.scheduler().jobsGap().value_or(none));
    }
    if (request.stop == workload->job.isStoppedOrStopping())
        return printVerdict(request.stop ? Tr::tr("It has been stopped already.")
                                         : Tr::tr("It has been started already."));
    const kube::Change change = request.stop ? kube::Change::Stop : kube::Change::Start;
    if (const auto loss = kube::lossOnStopping(*workload, api.login()); loss && request.stop)
        printNote(*loss);
    if (!request.use.run)
        printResult(api.changeQuery(change, *workload, false).command.displayText());
    if (!request.use.run && !request.use.check)
        return Done;
    return printVerdict(
        resultOf(cluster.workbenches()->change(api.changeQuery(change, *workload, request.use.check), qApp)));
}

} // namespace

int run(const MakeManifest &request, const Sites &sites)
{
    const auto opened = openCluster(sites, request.use.site);
    if (!opened)
        return printFailure(opened.error());
    Cluster &cluster = **opened;
    Workbenches *workbenches = cluster.workbenches();
    if (!workbenches) {
        return printFailure({"site",
                             Tr::tr("%1 is not a Kubernetes site.").arg(cluster.site().name),
                             {},
                             Tr::tr("Name one as kube:CONTEXT, or try demo-openshift.")});
    }
    if (cluster.site().isSimulated())
        printNote(Tr::tr("This cluster is simulated."));

    const QList<Feed *> feeds =
        request.stop || request.start ? QList<Feed *>{&cluster.myJobs()} : workbenches->settingFeeds();
    fetch(feeds);
    if (const auto failure = feeds.first()->failure())
        return printFailure(*failure);
    if (const auto failure = cluster.myJobs().failure();
        failure && failure->kind == Failure::Kind::NoSuchProject && !request.isProfile)
        return printFailure(*failure);
    if (request.stop || request.start)
        return changeWorkbench(cluster, request);
    const kube::Setting setting = workbenches->setting();
    if (request.list)
        return listProfiles(setting.platform);

    const kube::ManifestPlan plan = workbenches->api().plan(
        request.isProfile ? kube::ManifestKind::Profile : kube::ManifestKind::Workbench, request.form, setting);
    if (!printProblems(plan.problems))
        return Failed;
    if (!request.use.run)
        printResult(plan.script);
    if (!request.use.run && !request.use.check)
        return Done;
    const auto sent =
        resultOf(request.use.run ? workbenches->apply(plan.script, qApp) : workbenches->check(plan.script, qApp));
    const ExitStatus status = printVerdict(sent);
    if (sent && request.use.run)
        printResult(plan.form["name"]);
    return status;
}

} // namespace cloister::cli
