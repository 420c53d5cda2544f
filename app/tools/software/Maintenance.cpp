#include "tools/software/Maintenance.h"

#include "base/Json.h"
#include "base/Text.h"
#include "tools/ScriptText.h"

#include <QRegularExpression>

namespace cloister {

namespace {

Command maintenanceCommand(const QString &name, const QList<std::pair<QString, QString>> &settings,
                           const QString &helper = {})
{
    QString script = "#!/bin/bash\n";
    for (const auto &[variable, value] : settings)
        script += (value.contains(u'$') ? "# shellcheck disable=SC2016\n"_L1 : ""_L1) + variable + u'='
                  + shellQuote(value) + u'\n';
    if (!helper.isEmpty())
        script += scriptFragment(helper);
    return {.program = name, .script = script + scriptFragment(name), .timeLimit = 0s};
}

// Environments for two architectures often share a name.
QString kernelName(const Environment &environment)
{
    static const QRegularExpression unfit("[^a-z0-9._-]");
    return u"%1-%2"_s.arg(environment.name().toLower().replace(unfit, "_"))
        .arg(qChecksum(environment.prefix.toUtf8()), 0, 16);
}

} // namespace

ProposedChange deleteEnvironment(const Environment &environment)
{
    return {
        Tr::tr("Delete the environment “%1”, with everything in its folder? This cannot be undone, and jobs that are "
               "using it will fail.")
            .arg(environment.name()),
        Tr::tr("Delete"),
        maintenanceCommand("delete-environment",
                           {{"prefix", environment.prefix}, {"kernel_name", kernelName(environment)}}),
        Tr::tr("“%1” was deleted.").arg(environment.name())};
}

ProposedChange restoreEnvironment(const Environment &environment)
{
    return {Tr::tr("Restore “%1” to how it was before the interrupted change? The current version is kept as "
                   "“%1.interrupted”.")
                .arg(environment.name()),
            Tr::tr("Put it back"), maintenanceCommand("restore-environment", {{"prefix", environment.prefix}}),
            Tr::tr("“%1” has been restored.").arg(environment.name())};
}

ProposedChange registerKernel(const Environment &environment)
{
    const QString title = u"%1 (%2)"_s.arg(environment.name(), environment.arch);
    const Json description{
        {"display_name", title},
        {"language", "python"},
        {"argv",
         QStringList{environment.prefix + "/bin/python"_L1, "-m", "ipykernel_launcher", "-f", "{connection_file}"}},
        {"env",
         {{environment.kind == Environment::Kind::Venv ? "VIRTUAL_ENV" : "CONDA_PREFIX", environment.prefix},
          {"PATH", QString(environment.prefix).replace(u'$', "$$"_L1) + "/bin:${PATH}"_L1}}}};
    return {Tr::tr("Offer “%1” as a kernel in every Jupyter that you run on this cluster?").arg(environment.name()),
            Tr::tr("Register"),
            maintenanceCommand("register-kernel", {{"kernel_name", kernelName(environment)},
                                                   {"description", QString::fromStdString(description.dump(2))}}),
            Tr::tr("Jupyter now lists it as “%1”.").arg(title)};
}

ProposedChange rememberEnvironment(const QString &folder)
{
    return {Tr::tr("List the environment in %1 from now on? Nothing in that folder is changed.").arg(folder),
            Tr::tr("List it"), maintenanceCommand("remember-environment", {{"folder", folder}}),
            Tr::tr("It is in the list now.")};
}

ProposedChange exportProject(const QString &account)
{
    const QString line = "export PROJECT="_L1 + shellQuote(account);
    return {
        Tr::tr(
            "Add “%1” to ~/.bashrc, so that commands and scripts can use $PROJECT? Doing it again replaces the line.")
            .arg(line),
        Tr::tr("Add the line"), maintenanceCommand("export-project", {{"line", line}}),
        Tr::tr("New shells will have PROJECT set to %1.").arg(account)};
}

ProposedChange cleanCache(const Cache &cache)
{
    return {Tr::tr("Empty this %1 cache? What it holds is downloaded again when it is next needed.").arg(cache.owner),
            Tr::tr("Empty it"), maintenanceCommand("clean-cache", {{"cache", cache.path}}, "cache-in-use"),
            Tr::tr("The %1 cache was emptied.").arg(cache.owner)};
}

ProposedChange moveCache(const Cache &cache, const QString &destination)
{
    return {Tr::tr("Move this %1 cache to %2? A link stays in its place, so programs still find it.")
                .arg(cache.owner, destination),
            Tr::tr("Move it"),
            maintenanceCommand("move-cache", {{"cache", cache.path}, {"destination", destination}}, "cache-in-use"),
            Tr::tr("The %1 cache is now in %2.").arg(cache.owner, destination)};
}

} // namespace cloister
