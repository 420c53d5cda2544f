#include "base/Text.h"
#include "cli/Commands.h"
#include "cli/Forms.h"
#include "cluster/software/EnvironmentBuild.h"
#include "cluster/software/EnvironmentReport.h"
#include "cluster/software/Environments.h"
#include "cluster/wording/Wording.h"
#include "model/Recipe.h"

namespace cloister::cli {

namespace {

PackageFile announced(const PackageFile &file, bool loosens)
{
    for (const QString &note : file.notes)
        printNote(Tr::tr("cloister: warning: %1: %2").arg(file.fileName(), note));
    if (const QString diff = looseningDiff(file); loosens && !diff.isEmpty())
        printNote(Tr::tr("These version requirements are relaxed:") + u'\n' + diff);
    return loosens ? loosened(file) : file;
}

// What the window offers with a button.
void offerLoosening(const EnvironmentPlan &plan, const PackageFile &file)
{
    const auto isOffer = [](const FieldProblem &problem) {
        return problem.field == u"file" && !problem.fixLabel.isEmpty();
    };
    if (std::ranges::any_of(plan.problems, isOffer))
        printNote(Tr::tr("With --loosen, these lines would change:") + u'\n' + looseningDiff(file));
}

QList<FieldProblem> termsProblems(const EnvironmentPlan &plan, bool areNeededNow)
{
    QList<FieldProblem> problems;
    for (const Terms &terms : plan.awaitsTerms ? plan.terms : QList<Terms>())
        problems << FieldProblem{
            "accept-terms",
            Tr::tr("This needs you to accept %1 (%2). %3").arg(terms.title, terms.address, terms.summary),
            areNeededNow};
    return problems;
}

bool printCheck(Cluster &cluster, const EnvironmentPlan &plan, bool willBuild)
{
    printNote(Tr::tr("Asking conda what it would install…"));
    const auto report = resultOf(checkEnvironment(cluster.connection(), plan, cluster.choices(), willBuild, qApp));
    if (!report) {
        printVerdict(fail(report.error()));
        return false;
    }
    QList<QStringList> rows{{Tr::tr("PACKAGE"), Tr::tr("VERSION"), Tr::tr("BUILD"), Tr::tr("DOWNLOAD")}};
    for (const Package &package : report->packages)
        rows << QStringList{package.name, package.version, package.build,
                            package.isRemoved ? Tr::tr("removed") : sizeText(package.download)};
    if (!willBuild && rows.size() > 1)
        printNote(formatTable(rows));
    printNote(report->summary);
    for (const QString &warning : report->warnings)
        printNote(Tr::tr("cloister: warning: %1").arg(warning));
    return true;
}

int build(Cluster &cluster, const EnvironmentPlan &plan)
{
    EnvironmentBuild build(cluster, plan);
    const auto built = waitFor<void>([&](QObject *context, const auto &done) {
        QObject::connect(&build, &EnvironmentBuild::attached, context, [] {
            printNote(Tr::tr("The build continues if you interrupt this command. Run the same command to follow it "
                             "again, or cancel it in the window."));
        });
        QObject::connect(&build, &EnvironmentBuild::logged, context, makeLogPrinter());
        QObject::connect(&build, &EnvironmentBuild::finished, context, done);
        QObject::connect(&build, &EnvironmentBuild::detached, context, [done] {
            done(fail({"ssh", Tr::tr("The connection was lost. The build continues on the cluster.")}));
        });
    });
    if (!built)
        return printFailure(built.error());
    printResult(plan.prefix);
    return Done;
}

} // namespace

int run(const MakeEnvironment &request, const Sites &sites)
{
    if (request.loosens && (request.file + request.remoteFile).isEmpty())
        return printFailure({"--loosen", Tr::tr("--loosen needs --file or --remote-file.")});
    EnvironmentForm form = request.form;
    if (!request.file.isEmpty()) {
        const auto file = openPackageFile(request.file);
        if (!file)
            return printFailure(file.error());
        form.file = announced(*file, request.loosens);
    }
    const auto setting = prepareForm(request.use, sites);
    if (!setting)
        return printFailure(setting.error());
    if (!request.remoteFile.isEmpty()) {
        const auto file = resultOf(openPackageFile(*setting->cluster, request.remoteFile, qApp));
        if (!file)
            return printFailure(file.error());
        form.file = announced(*file, request.loosens);
    }
    if (form.account.isEmpty())
        form.account = setting->choices.defaultAccount();

    const EnvironmentPlan plan = planEnvironment(form, setting->choices);
    const bool asksConda = request.use.run || request.use.check;
    const bool isRunnable = printProblems(plan.problems + termsProblems(plan, asksConda));
    if (form.file)
        offerLoosening(plan, *form.file);
    if (!isRunnable)
        return Failed;
    for (const Upload &upload : plan.uploads)
        printNote(upload.text());
    if (!request.use.run)
        printResult(plan.script);
    if (asksConda && !printCheck(*setting->cluster, plan, request.use.run))
        return Failed;
    return request.use.run ? build(*setting->cluster, plan) : Done;
}

} // namespace cloister::cli
