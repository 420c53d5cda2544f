#include "base/Text.h"
#include "cli/Commands.h"
#include "cli/Forms.h"
#include "cluster/software/PoplarCheck.h"
#include "cluster/software/PoplarInstall.h"

namespace cloister::cli {

namespace {

bool printPoplarCheck(Cluster &cluster, const PoplarPlan &plan)
{
    const auto report = resultOf(checkPoplar(cluster.connection(), plan, cluster.choices(), qApp));
    if (!report) {
        printFailure(report.error());
        return false;
    }
    printNote((QStringList{describeTarball(plan.tarball)} + report->facts).join(u'\n'));
    return printProblems(report->problems);
}

int installSdk(Cluster &cluster, const PoplarPlan &plan)
{
    PoplarInstall install(cluster, plan);
    const auto installed = waitFor<void>([&](QObject *context, const auto &done) {
        QObject::connect(&install, &PoplarInstall::uploadProgressed, context,
                         [said = -1](double fraction, const QString &words) mutable {
                             if (const int tenths = int(fraction * 10);
                                 fraction > 0 && std::exchange(said, tenths) != tenths)
                                 printNote(words);
                         });
        QObject::connect(&install, &PoplarInstall::logged, context, makeLogPrinter());
        QObject::connect(&install, &PoplarInstall::interrupted, context, [done](const QString &words) {
            done(fail({"transfer", Tr::tr("The connection was lost during the upload."), words,
                       Tr::tr("Run the same command again to continue.")}));
        });
        QObject::connect(&install, &PoplarInstall::finished, context, done);
        install.start();
    });
    if (!installed)
        return printFailure(installed.error());
    printResult(plan.sdk);
    return Done;
}

} // namespace

int run(const InstallPoplar &request, const Sites &sites)
{
    // Before logging in, which may cost a one-time code.
    const auto tarball = sites.resolve(request.use.site).and_then([&request](const Site &site) {
        return resultOf(readPoplarTarball(request.tarball, site, qApp));
    });
    if (!tarball)
        return printFailure(tarball.error());
    const auto setting = prepareForm(request.use, sites);
    if (!setting)
        return printFailure(setting.error());

    const PoplarPlan plan = planPoplar(request.form, *tarball, setting->choices);
    if (!printProblems(plan.problems))
        return Failed;
    if (!request.use.run)
        printResult(plan.script);
    if ((request.use.run || request.use.check) && !printPoplarCheck(*setting->cluster, plan))
        return Failed;
    return request.use.run ? installSdk(*setting->cluster, plan) : Done;
}

} // namespace cloister::cli
