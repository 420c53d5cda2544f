#include "cli/Commands.h"

#include "cli/Console.h"
#include "cli/Forms.h"
#include "cluster/EnvironmentBuild.h"
#include "model/Text.h"

namespace cloister::cli {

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
