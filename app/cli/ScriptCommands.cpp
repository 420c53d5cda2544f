#include "cli/Commands.h"

#include "cli/AttachedTerminal.h"
#include "cli/Console.h"
#include "cluster/EnvironmentBuild.h"
#include "cluster/JobActions.h"
#include "model/Text.h"

namespace cloister::cli {

namespace {

struct Setting
{
    std::unique_ptr<Cluster> cluster; // Null when offline
    Choices choices;
};

Result<Setting> prepare(const ScriptUse &use, const Sites &sites)
{
    if (use.offline)
        return sites.resolve(use.site).map(
            [&](const Site &site) { return Setting{nullptr, Cluster(site, sites).choices()}; });
    auto opened = openCluster(sites, use.site);
    if (!opened)
        return fail(opened.error());
    Cluster &cluster = **opened;
    fetch({&cluster.nodes(), &cluster.partitions(), &cluster.associations()});
    fetch({&cluster.environments()});
    if (cluster.site().isSimulated())
        printNote(Tr::tr("This cluster is simulated."));
    return Setting{std::move(*opened), cluster.choices()};
}

bool printProblems(const QList<FieldProblem> &problems)
{
    for (const FieldProblem &problem : problems) {
        const QString field = problem.field == u"command" ? Tr::tr("the command after --") : "--"_L1 + problem.field;
        printNote(
            (problem.blocks ? u"cloister: %1: %2"_s : Tr::tr("cloister: warning: %1: %2")).arg(field, problem.message));
    }
    return std::ranges::none_of(problems, &FieldProblem::blocks);
}

int printVerdict(const Result<QString> &verdict)
{
    if (!verdict)
        return printFailure(verdict.error());
    printNote(*verdict);
    return Done;
}

} // namespace

int run(const MakeJob &request, const Sites &sites)
{
    const auto setting = prepare(request.use, sites);
    if (!setting)
        return printFailure(setting.error());
    JobForm form = withDefaults(request.form, setting->choices);
    const JobForm fitted = fitToPartition(form, setting->choices);
    form.gpus = request.gpusGiven ? form.gpus : fitted.gpus;
    form.time = request.timeGiven ? form.time : fitted.time;
    const Plan plan = planJob(form, setting->choices);
    if (!printProblems(plan.problems))
        return Failed;

    if (!request.use.run) {
        printResult(plan.script);
        if (!request.use.check)
            return Done;
        return printVerdict(waitFor<QString>(
            [&](QObject *context, const auto &done) { checkJob(*setting->cluster, form, context, done); }));
    }
    if (plan.command.mode == Command::Mode::Terminal)
        return runAttached(*setting->cluster, plan.command);
    const auto id = waitFor<QString>(
        [&](QObject *context, const auto &done) { submitJob(*setting->cluster, plan, context, done); });
    if (!id)
        return printFailure(id.error());
    printResult(*id);
    return Done;
}

int run(const MakeEnvironment &request, const Sites &sites)
{
    const auto setting = prepare(request.use, sites);
    if (!setting)
        return printFailure(setting.error());
    EnvironmentForm form = request.form;
    if (form.account.isEmpty())
        form.account = setting->choices.defaultAccount();
    const Plan plan = planEnvironment(form, setting->choices);
    if (!printProblems(plan.problems))
        return Failed;

    if (!request.use.run) {
        printResult(plan.script);
        if (!request.use.check)
            return Done;
        return printVerdict(waitFor<QString>(
            [&](QObject *context, const auto &done) { checkEnvironment(*setting->cluster, form, context, done); }));
    }
    EnvironmentBuild build(*setting->cluster, plan);
    Exit exit;
    QObject::connect(&build, &EnvironmentBuild::logged, &build, [](const QByteArray &bytes) {
        std::fputs(qUtf8Printable(withoutControls(decodeText(bytes))), stderr);
    });
    QObject::connect(&build, &EnvironmentBuild::finished, &build, [&exit](const Exit &how) { exit = how; });
    waitUntil([&build] { return !build.isRunning(); });
    if (!exit.succeeded())
        return printFailure({"conda", Tr::tr("The environment was not made (%1).").arg(exit.text())});
    printResult(environmentPrefix(form, setting->choices));
    return Done;
}

} // namespace cloister::cli
