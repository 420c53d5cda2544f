#include "recipes/EnvironmentScript.h"

#include "model/Text.h"
#include "recipes/ScriptText.h"

#include <QRegularExpression>

namespace cloister::recipes {

namespace {

QString loginArch(const Choices &choices)
{
    return choices.identity.arch.isEmpty() ? choices.site.loginArch : choices.identity.arch;
}

ShellPath sitePath(const QString &pattern, const EnvironmentForm &form, const Choices &choices)
{
    return ShellPath::fromPattern(pattern, choices.identity, form.account, environmentArch(form, choices));
}

ShellPath prefixOf(const EnvironmentForm &form, const Choices &choices)
{
    if (!form.prefix.isEmpty())
        return ShellPath::fromTyped(form.prefix, choices.identity);
    if (choices.site.conda.environmentsFolder.isEmpty())
        return {{}, "''"};
    const ShellPath folder = sitePath(choices.site.conda.environmentsFolder + u'/', form, choices);
    return {folder.text + form.name, folder.word + shellQuote(form.name)};
}

// With no place of the site's, conda goes beside the environment: the user chose that as somewhere with room.
QString condaFolderWord(const EnvironmentForm &form, const Choices &choices)
{
    const QString pattern = choices.site.conda.installFolder;
    if (!pattern.isEmpty() && (!form.account.isEmpty() || !pattern.contains("{project}"_L1)))
        return sitePath(pattern, form, choices).word;
    return R"x("$(dirname -- "$prefix")/miniforge-$(uname -m)")x";
}

QList<FieldProblem> checkEnvironment(const EnvironmentForm &form, const QStringList &modules, const Choices &choices)
{
    static const QRegularExpression name(R"(\A[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,99}\z)");
    static const QRegularExpression version(R"(\A\d+(\.\d+){0,2}\z)");
    static const QRegularExpression spec(R"(\A[A-Za-z0-9_][\w.:/*+!<>=~,|\[\] -]*\z)");
    FormCheck check;
    if (!form.extend && !name.match(form.name).hasMatch())
        check.refuse("name", Tr::tr("Give a name of letters, digits, dots, dashes and underscores."));
    if (!version.match(form.python).hasMatch())
        check.refuse("python", Tr::tr("Give a version such as 3.12."));
    for (const QString &package : form.packages) {
        if (!spec.match(package).hasMatch())
            check.refuse("package", Tr::tr("“%1” is not a conda package, such as numpy or numpy>=1.20.").arg(package));
    }
    for (const QString &module : modules) {
        check.requireOneLine("module", module);
        if (module.startsWith(u'-'))
            check.refuse("module", Tr::tr("A module's name cannot start with a dash."));
    }
    check.checkAccount(form.account, choices);
    check.checkPartition(form.partition, form.account, choices);
    check.requireFullPath("prefix", form.prefix);

    const QString folder = choices.site.conda.environmentsFolder;
    if (form.prefix.isEmpty() && folder.isEmpty())
        check.refuse("prefix", Tr::tr("Say where it should go: this site has no set place for environments."));
    else if (form.prefix.isEmpty() && form.account.isEmpty() && folder.contains("{project}"_L1))
        check.refuse("account", Tr::tr("Give your project: this site keeps environments in its folder."));
    if (form.account.contains(u'/') || form.account.startsWith(u'.'))
        check.refuse("account", Tr::tr("This is not an account's name."));
    if (!form.extend && choices.environment(prefixOf(form, choices).text))
        check.refuse("name", Tr::tr("There is an environment there already."));
    if (!form.partition.isEmpty() && environmentArch(form, choices).isEmpty())
        check.warn("partition", Tr::tr("Its architecture is unknown or mixed, so the login node's is used."));
    return check.problems();
}

// Packages run scripts as they install, so an environment is built on its own architecture.
Command buildCommand(const QString &script, const EnvironmentForm &form, const Choices &choices)
{
    Command build{.program = "make-environment", .script = script, .mode = Command::Mode::Stream, .timeLimit = 0s};
    const PartitionChoice *partition = choices.partition(form.partition);
    if (!partition || partition->arch.isEmpty() || partition->arch == loginArch(choices))
        return build;

    const Seconds time = std::min<Seconds>(1h, partition->limits.maxTime.value_or(1h));
    QStringList options{"--partition="_L1 + form.partition, "--job-name=cloister-environment", "--ntasks=1",
                        "--time="_L1 + formatSlurmDuration(time)};
    if (!form.account.isEmpty())
        options << "--account="_L1 + form.account;
    if (partition->gpusPerNode > 0)
        options << "--gres=gpu:1";
    build.arguments = options + build.words();
    build.program = partition->rules.runCommand;
    build.script.clear();
    return build;
}

} // namespace

QString environmentArch(const EnvironmentForm &form, const Choices &choices)
{
    if (form.partition.isEmpty())
        return loginArch(choices);
    const PartitionChoice *partition = choices.partition(form.partition);
    return partition ? partition->arch : QString();
}

QString environmentPrefix(const EnvironmentForm &form, const Choices &choices)
{
    return prefixOf(form, choices).text;
}

Plan planEnvironment(const EnvironmentForm &form, const Choices &choices)
{
    const CondaRules &rules = choices.site.conda;
    const QString arch = environmentArch(form, choices);
    const QStringList modules = form.modules.value_or(rules.modules.value(arch));
    const QStringList settings{
        "#!/bin/bash",
        "# Makes a conda environment, and installs conda first if there is none.",
        "",
        "arch="_L1 + shellQuote(arch),
        "prefix="_L1 + prefixOf(form, choices).word,
        u"extend=%1"_s.arg(form.extend ? "true"_L1 : "false"_L1),
        u"packages=(%1)"_s.arg(
            shellJoin(form.extend ? form.packages : QStringList{"python="_L1 + form.python} + form.packages)),
        u"channels=(%1)"_s.arg(shellJoin(rules.channels)),
        u"modules=(%1)"_s.arg(shellJoin(modules)),
        "conda_folder="_L1 + condaFolderWord(form, choices),
        "installer_url="_L1
            + shellQuote(arch.isEmpty() ? rules.installerUrl : fillPlaceholders(rules.installerUrl, {{"arch", arch}}))};
    const QString script = settings.join(u'\n') + u'\n' + scriptFragment("make-environment");
    return {script, buildCommand(script, form, choices), checkEnvironment(form, modules, choices)};
}

} // namespace cloister::recipes
