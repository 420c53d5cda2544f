#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/state/Environments.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

QString basePrefix(const Call &call)
{
    return condaProfile(call.simulation).section(u'/', 0, -4);
}

QString prefixCalled(const Call &call, const QString &name)
{
    if (name.contains(u'/'))
        return call.path(name);
    const auto found = std::ranges::find(call.simulation.environments, name, &Environment::name);
    if (found != call.simulation.environments.end())
        return found->prefix;
    return name == u"base" ? basePrefix(call) : environmentsFolder(call.simulation) + u'/' + name;
}

// The one that the options name, or else the active one.
QString chosenPrefix(const Call &call)
{
    if (call.options.has("prefix"))
        return call.path(call.options["prefix"]);
    if (call.options.has("name"))
        return prefixCalled(call, call.options["name"]);
    return call.session.scope.environment.isEmpty() ? basePrefix(call) : call.session.scope.environment;
}

Output condaError(const QString &kind, const QString &words)
{
    return toolError(u'\n' + kind, words + u'\n');
}

Output notAnEnvironment(const Call &call, const QString &prefix)
{
    if (prefix == basePrefix(call))
        return condaError("EnvironmentNotWritableError",
                          "Leave the base environment as it is. Activate another, or make one: conda create -n NAME");
    return condaError("EnvironmentLocationNotFound", "Not a conda environment: "_L1 + prefix);
}

// Shows the plan and asks. A yes runs the command again, and that time it is `done`.
Output withConsent(Call &call, const QString &plan, const std::function<QString()> &done)
{
    if (call.options.has("agreed"))
        return {done()};
    if (call.options.has("yes") || call.session.isBatch)
        return {plan + done()};
    call.pause.onYes = shellJoin(QStringList{call.name} + call.arguments + QStringList{"--agreed"});
    return {plan + "Proceed ([y]/n)? "_L1};
}

QString packagePlan(const QString &prefix, const QString &heading, const QStringList &packages)
{
    QString text = u"Collecting package metadata (repodata.json): done\nSolving environment: done\n\n"
                   "## Package Plan ##\n\n  environment location: %1\n\n%2:\n\n"_s.arg(prefix, heading);
    for (const QString &package : packages)
        text += u"  %1 %2\n"_s.arg(packageName(package).leftJustified(18), versionOf(package));
    return text + u'\n';
}

constexpr auto transactionDone =
    "Preparing transaction: done\nVerifying transaction: done\nExecuting transaction: done\n"_L1;

Output installPackages(Call &call, const QString &prefix, const QStringList &packages, const QString &afterwards)
{
    if (const QString problem = writeProblem(call.simulation, prefix, 300 * MiB); !problem.isEmpty())
        return condaError("OSError", u"%1: '%2'"_s.arg(problem, prefix));
    return withConsent(call, packagePlan(prefix, "The following NEW packages will be INSTALLED", packages), [&] {
        addPackages(call.simulation, prefix, packages);
        return transactionDone + afterwards;
    });
}

Output condaCreate(Call &call, const QStringList &packages)
{
    if (call.options["name"].isEmpty() && call.options["prefix"].isEmpty())
        return condaError("ArgumentError", "one of the arguments -n/--name -p/--prefix is required");
    if (call.options["name"].contains(QRegularExpression(R"([/\s:#]|\A\.+\z)")))
        return condaError("CondaValueError", "Invalid environment name: "_L1 + call.options["name"]);
    const QString prefix = chosenPrefix(call);
    if (prefix == basePrefix(call) || fileAt(call.simulation, prefix))
        return condaError("CondaValueError", "prefix already exists: "_L1 + prefix);
    const bool hasPython = std::ranges::count(packages, u"python"_s, packageName) > 0;
    return installPackages(call, prefix, hasPython ? packages : QStringList{"python"} + packages,
                           u"#\n# To activate this environment, use\n#\n#     $ conda activate %1\n#\n"_s.arg(
                               call.options.values.value("name", prefix)));
}

Output condaInstall(Call &call, const QStringList &packages)
{
    if (packages.isEmpty())
        return condaError("CondaValueError", "too few arguments, must supply command line package specs");
    const QString prefix = chosenPrefix(call);
    return call.simulation.findEnvironment(prefix) ? installPackages(call, prefix, packages, {})
                                                   : notAnEnvironment(call, prefix);
}

Output condaRemove(Call &call, const QStringList &packages, bool isWhole)
{
    const QString prefix = chosenPrefix(call);
    if (!call.simulation.findEnvironment(prefix))
        return notAnEnvironment(call, prefix);
    if (isWhole && prefix == call.session.scope.environment)
        return condaError("CondaEnvironmentError", "Cannot remove current environment. Deactivate and run it again.");
    if (!isWhole && packages.isEmpty())
        return condaError("CondaValueError", "no package names supplied. To remove an environment, add --all.");
    QStringList removed = packagesIn(call.simulation, prefix);
    removed.removeIf([&](const QString &package) { return !isWhole && !packages.contains(packageName(package)); });
    if (!isWhole && removed.size() < packages.size())
        return condaError("PackagesNotFoundError",
                          "Some of these are missing from the target environment: "_L1 + packages.join(u' '));
    return withConsent(call, packagePlan(prefix, "The following packages will be REMOVED", removed), [&] {
        if (isWhole)
            removeEnvironment(call.simulation, prefix);
        else
            removePackages(call.simulation, prefix, packages);
        return QString(transactionDone);
    });
}

Output condaActivate(Call &call, const QString &name)
{
    const QString prefix = name.isEmpty() ? name : prefixCalled(call, name);
    if (!name.isEmpty() && prefix != basePrefix(call) && !call.simulation.findEnvironment(prefix))
        return condaError("EnvironmentNameNotFound",
                          u"Could not find conda environment: %1\nYou can list all discoverable environments with "
                          "`conda info --envs`."_s.arg(name));
    call.session.scope.environment = prefix;
    call.session.scope.variables.insert("CONDA_PREFIX", prefix);
    return {};
}

Output condaEnvironments(const Call &call)
{
    const auto row = [&call](const QString &name, const QString &prefix) {
        return u"%1 %2 %3\n"_s.arg(name.leftJustified(20), prefix == call.session.scope.environment ? "*"_L1 : " "_L1,
                                   prefix);
    };
    QString text = "# conda environments:\n#\n"_L1 + row("base", basePrefix(call));
    for (const Environment &environment : std::as_const(call.simulation.environments))
        text += row(environment.name(), environment.prefix);
    return {text + u'\n'};
}

Output condaList(const Call &call, const QString &part)
{
    const QString prefix = chosenPrefix(call);
    if (prefix != basePrefix(call) && !call.simulation.findEnvironment(prefix))
        return notAnEnvironment(call, prefix);
    QStringList packages =
        basePackages()
        + (prefix == basePrefix(call) ? QStringList{"conda=24.9.2", "python"} : packagesIn(call.simulation, prefix));
    packages.sort();
    QString text = u"# packages in environment at %1:\n#\n# Name                    Version      Build\n"_s.arg(prefix);
    for (const QString &package : packages.filter(part))
        text +=
            u"%1 %2 simulated_0\n"_s.arg(packageName(package).leftJustified(25), versionOf(package).leftJustified(12));
    return {text};
}

Output condaClean(Call &call)
{
    if (!call.options.has("all") && !call.options.has("packages") && !call.options.has("tarballs"))
        return condaError("ArgumentError", "At least one removal target must be given. Try: conda clean --all");
    const QString cache = demoHome + "/.conda/pkgs"_L1;
    const Bytes size = usageUnder(call.simulation, cache).bytes;
    if (size == 0)
        return {"There are no unused package(s) to remove.\n"};
    return withConsent(call, u"Will remove the unused packages (%1B) in %2.\n"_s.arg(humanSize(size), cache), [&] {
        removeUnder(call.simulation, cache);
        return QString();
    });
}

Output condaCommand(Call &call)
{
    finishBuilds(call.simulation);
    QStringList words = call.options.rest;
    QString verb = words.isEmpty() ? QString() : words.takeFirst();
    if (verb == u"env" && !words.isEmpty())
        verb += u' ' + words.takeFirst();
    if (call.options.has("version"))
        return {"conda 24.9.2\n"};
    if (verb == u"create")
        return condaCreate(call, words);
    if (verb == u"install")
        return condaInstall(call, words);
    if (verb == u"remove" || verb == u"uninstall" || verb == u"env remove")
        return condaRemove(call, words, call.options.has("all") || verb == u"env remove");
    if (verb == u"activate" || verb == u"deactivate")
        return condaActivate(call, verb == u"activate" ? words.value(0, "base") : QString());
    if (verb == u"env list" || (verb == u"info" && call.options.has("envs")))
        return condaEnvironments(call);
    if (verb == u"list")
        return condaList(call, words.value(0));
    if (verb == u"clean")
        return condaClean(call);
    return toolError(call.name,
                     "the demo knows only: create, activate, deactivate, env list, env remove, list, install, remove, "
                     "clean",
                     2);
}

Output pipCommand(Call &call)
{
    const QStringList words = call.options.rest;
    const QString cache = demoHome + "/.cache/pip"_L1;
    if (words == QStringList{"cache", "dir"})
        return {cache + u'\n'};
    if (words == QStringList{"cache", "purge"}) {
        const qint64 files = usageUnder(call.simulation, cache).files;
        removeUnder(call.simulation, cache);
        return {u"Files removed: %1\n"_s.arg(files)};
    }
    if (words.value(0) != u"install" || words.size() < 2)
        return toolError("pip", "the demo knows only: install NAME, cache dir, cache purge", 2);
    const QString prefix = call.session.scope.environment;
    if (!call.simulation.findEnvironment(prefix))
        return toolError("ERROR", "Activate an environment of your own first: conda activate NAME");
    if (const QString problem = writeProblem(call.simulation, cache, 1); !problem.isEmpty())
        return toolError("ERROR", "Could not install packages due to an OSError: [Errno 122] "_L1 + problem);
    addPackages(call.simulation, prefix, words.mid(1));
    return {u"Successfully installed %1\n"_s.arg(words.mid(1).join(u' '))};
}

} // namespace

ShellCommands condaCommands()
{
    const ShellCommand conda{condaCommand, "n|name= p|prefix= c|channel= y|yes agreed q|quiet a|all packages "
                                           "t|tarballs e|envs V|version"};
    return {{"conda", conda}, {"mamba", conda}, {"pip", {pipCommand, "U|upgrade"}}};
}

} // namespace cloister::demo
