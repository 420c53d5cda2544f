#include "cli/Forms.h"

#include "base/AddressSecrets.h"
#include "base/Text.h"
#include "cli/Console.h"

namespace cloister::cli {

Result<Setting> prepareForm(const ScriptUse &use, const Sites &sites)
{
    if (const auto site = sites.resolve(use.site); site && site->isKubernetes()) {
        return fail({"site",
                     Tr::tr("%1 is a Kubernetes site, which runs images and not scripts.").arg(site->name),
                     {},
                     Tr::tr("To start JupyterLab there, use “cloister workbench”.")});
    }
    if (use.offline)
        return sites.resolve(use.site).map(
            [&](const Site &site) { return Setting{nullptr, Cluster(site, sites).choices()}; });
    auto opened = openCluster(sites, use.site);
    if (!opened)
        return fail(opened.error());
    Cluster &cluster = **opened;
    fetch({&cluster.nodes(), &cluster.partitions(), &cluster.associations(), &cluster.qos()});
    fetch({&cluster.environments(), &cluster.sdks()});
    if (cluster.site().isSimulated())
        printNote(Tr::tr("This cluster is simulated."));
    return Setting{std::move(*opened), cluster.choices()};
}

bool printProblems(const QList<FieldProblem> &problems)
{
    const QHash<QString, QString> names{{"command", Tr::tr("the command")},
                                        {"kept", Tr::tr("the other options")},
                                        {"tarball", Tr::tr("the tarball")},
                                        {"app", Tr::tr("the app")},
                                        {"place", Tr::tr("the place")}};
    for (const FieldProblem &problem : problems) {
        const QString option =
            problem.field.contains(u'.') ? "set "_L1 + problem.field.section(u'.', 1) : problem.field;
        const QString field = names.value(problem.field, "--"_L1 + option);
        printNote(
            (problem.blocks ? u"cloister: %1: %2"_s : Tr::tr("cloister: warning: %1: %2")).arg(field, problem.message));
        if (problem.fix && !problem.fix->isEmpty())
            printNote(Tr::tr("  You may have meant: %1").arg(excerpt(withoutCredentials(*problem.fix))));
    }
    return std::ranges::none_of(problems, &FieldProblem::blocks);
}

ExitStatus printVerdict(const Result<QString> &verdict)
{
    if (verdict) {
        printNote(*verdict);
        return Done;
    }
    if (verdict.error().field.isEmpty())
        return printFailure(verdict.error());
    printProblems({{verdict.error().field, verdict.error().text()}});
    return Failed;
}

QList<FieldProblem> unusedOptions(const MakeJob &request, const JobForm &form)
{
    QList<FieldProblem> problems;
    for (const QString &field : request.given.keys()) {
        if (!form.uses(field))
            problems << FieldProblem{field, form.needsNewJob() ? Tr::tr("It does not apply to this kind of job.")
                                                               : Tr::tr("This is only for an app in a new job.")};
    }
    return problems;
}

} // namespace cloister::cli
