#include "tools/software/EnvironmentScript.h"

#include "base/AddressSecrets.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "tools/ScriptText.h"
#include "tools/software/EnvironmentTarget.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cloister {

namespace {

// With no place of the site's, conda goes beside the environment: the user chose that as somewhere with room.
QString condaFolderWord(const EnvironmentForm &form, const QString &arch, const Choices &choices)
{
    const QString pattern = choices.site.conda.installFolder;
    if (!pattern.isEmpty() && (!form.account.isEmpty() || !pattern.contains("{project}"_L1)))
        return ShellPath::fromPattern(pattern, choices.identity, form.account, arch).word;
    return R"x("$(dirname -- "$prefix")/miniforge-$(uname -m)")x";
}

QString shellFlag(bool value)
{
    return value ? u"true"_s : u"false"_s;
}

// `arch` is that of the host that will run the script.
QStringList condaSettings(const EnvironmentForm &form, const EnvironmentTarget &target, const QString &arch,
                          const Choices &choices)
{
    const CondaRules &rules = choices.site.conda;
    const auto forArch = [&arch](const QString &url) {
        return shellQuote(arch.isEmpty() ? url : fillPlaceholders(url, {{"arch", arch}}));
    };
    return {"prefix="_L1 + target.prefix.word,
            "extend="_L1 + shellFlag(form.extend),
            u"channels=(%1)"_s.arg(shellJoin(target.channels)),
            "strict_channels="_L1 + shellFlag(target.variant && target.variant->strictChannels),
            "conda_folder="_L1 + condaFolderWord(form, arch, choices),
            "installer_url="_L1 + forArch(rules.installerUrl),
            "checksum_url="_L1 + forArch(rules.checksumUrl),
            "# What the solver is told of the GPUs, since the host that builds may have none.",
            "export CONDA_OVERRIDE_CUDA="_L1
                + shellQuote(target.accelerator == u"cuda" ? rules.cudaVersion : QString())};
}

QStringList acceptance(const EnvironmentForm &form, const EnvironmentTarget &target)
{
    QStringList lines;
    for (const Terms &terms : target.terms) {
        lines << (form.acceptsTerms ? u"# You accepted %1: %2"_s.arg(terms.title, terms.address)
                                    : "ask_to_accept "_L1 + shellJoin({terms.title, terms.address}));
        lines << "export "_L1 + terms.variable;
    }
    return lines;
}

QString stepTitle(const InstallStep &step)
{
    constexpr qsizetype mostNamed = 3;
    QStringList names = transformed(step.packages, packageName);
    names.removeAll(u"pip");
    QString title = "install "_L1 + names.mid(0, mostNamed).join(", "_L1);
    if (names.size() > mostNamed)
        title += u" and %1 more"_s.arg(names.size() - mostNamed);
    return step.usesPip ? title + " with pip"_L1 : title.trimmed();
}

QString buildFunction(const EnvironmentForm &form, const EnvironmentTarget &target, const QString &importTest)
{
    QList<std::pair<QString, QStringList>> steps{{"check the place", acceptance(form, target) << "claim_the_place"}};
    QStringList loads;
    for (const QString &module : target.modules)
        loads << "module load "_L1 + shellQuote(module);
    if (!loads.isEmpty())
        steps.append({"load modules", loads});
    steps.append({"find or install conda", {"find_conda || install_conda", "open_the_environment"}});
    for (const InstallStep &step : target.steps)
        steps.append(
            {stepTitle(step),
             {(step.usesPip ? "pip install "_L1 : "conda install "_L1) + shellJoin(step.packages + step.options)}});
    for (const QString &package : target.variant.value_or(RecipeVariant()).optional) {
        if (!form.packages.contains(package))
            steps.last().second << "# Optional: conda install "_L1 + package;
    }
    const QString greeting = R"(import platform; print("Python", platform.python_version(), "on", platform.machine()))";
    steps.append({"prove it", {"activate", "python -c "_L1 + shellQuote(greeting)}});
    if (!importTest.isEmpty())
        steps.last().second << "python -c "_L1 + shellQuote(importTest);

    QString text = "build() {\n";
    for (qsizetype i = 0; i < steps.size(); ++i)
        text += u"    step \"Step %1 of %2: %3\"\n    %4\n\n"_s.arg(
            QString::number(i + 1), QString::number(steps.size()), steps[i].first, steps[i].second.join("\n    "_L1));
    return text + "    finish\n}\n"_L1;
}

// Packages run scripts as they install, so an environment is built on its own architecture.
const PartitionChoice *buildPartition(const EnvironmentForm &form, const QString &arch, const Choices &choices)
{
    if (arch.isEmpty() || arch == loginArch(choices)) {
        // A build on the login node is detached. The form that adds packages offers no partition, so one is picked.
        if (choices.policy.detachedWork)
            return nullptr;
        if (!form.extend || !form.partition.isEmpty())
            return choices.partition(form.partition);
    }
    const auto best = std::ranges::max_element(choices.partitions, {}, [&](const PartitionChoice &partition) {
        return std::tuple(partition.arch == arch, partition.rules.shellCommand.isEmpty(),
                          partition.limits.name == form.partition);
    });
    return best != choices.partitions.end() && best->arch == arch ? &*best : nullptr;
}

QStringList submitter(const EnvironmentForm &form, const PartitionChoice &partition)
{
    const Seconds time = std::min<Seconds>(1h, partition.limits.maxTime.value_or(1h));
    QStringList words{partition.rules.batchCommand, "--partition="_L1 + partition.limits.name,
                      "--job-name=cloister-environment", "--time="_L1 + formatWallTime(time)};
    if (!form.account.isEmpty())
        words << "--account="_L1 + form.account;
    if (const QString one = partition.request.option(1); partition.gpusPerNode > 0 && !one.isEmpty())
        words << one;
    // Slurm's default is often too little for the solver.
    if (!partition.rules.sizesJobsItself)
        words << u"--mem=%1M"_s.arg(std::min(8 * GiB, partition.memoryPerNode.value_or(8 * GiB)) / MiB);
    return words;
}

Command solveCommand(const EnvironmentForm &form, const EnvironmentTarget &target, const Choices &choices,
                     const QString &buildScript)
{
    EnvironmentTarget whole = target;
    QStringList specs;
    for (const InstallStep &step : target.steps) {
        if (step.usesPip || step.options.contains(u"--no-deps"))
            continue;
        specs << step.packages;
        if (step.options.value(0) == u"-c")
            whole.channels << step.options.value(1);
    }
    const QString subdir = target.arch == u"x86_64" ? u"64"_s : target.arch;
    QStringList lines{"#!/bin/bash"};
    lines << condaSettings(form, whole, loginArch(choices), choices) << u"specs=(%1)"_s.arg(shellJoin(specs))
          << "subdir="_L1 + shellQuote(subdir.isEmpty() ? subdir : "linux-"_L1 + subdir)
          << "glibc="_L1 + shellQuote(choices.site.conda.glibcVersions.value(target.arch));
    const QByteArray sum = QCryptographicHash::hash(buildScript.toUtf8(), QCryptographicHash::Sha256);
    lines << "given_prefix=$prefix" << "script_sum="_L1 + QString::fromLatin1(sum.toHex());
    if (form.acceptsTerms)
        lines << acceptance(form, target);
    return {.program = "solve-environment",
            .script = lines.join(u'\n') + u'\n' + scriptFragment("conda-tools") + scriptResource("use-secrets")
                      + scriptResource("build-folder") + scriptFragment("solve-environment"),
            .timeLimit = 20min};
}

Command buildCommand(const QString &name, const QStringList &arguments)
{
    Command command = Command::fromScript(name, arguments);
    command.script.prepend(scriptResource("build-folder"));
    return command;
}

Command startBuildCommand(const QString &prefix)
{
    return buildCommand("start-build", {prefix, scriptResource("use-secrets") + scriptResource("run-build")});
}

void takePipSecrets(InstallStep &step, AddressSecrets &secrets)
{
    for (QString &package : step.packages)
        package = secrets.takeFromPipLine(package.trimmed());
    QStringList options;
    for (const QString &word : std::as_const(step.options)) {
        // The script hands a secret to pip word by word, so an option and its address become one.
        if (!word.startsWith(u'-') && !options.isEmpty() && withoutCredentials(word) != word) {
            static const QHash<QString, QString> longNames{{"-i", "--index-url"}, {"-f", "--find-links"}};
            const QString option = options.takeLast();
            options << secrets.takeFromPipLine(longNames.value(option, option) + u'=' + word);
        } else {
            options << secrets.takeFromPipLine(word);
        }
    }
    step.options = options;
}

// Addresses come from the form, the recipe, the site file and the environment's own settings.
AddressSecrets takeSecrets(EnvironmentTarget &target, CondaRules &rules)
{
    AddressSecrets secrets;
    for (QString &channel : target.channels)
        channel = secrets.takeLoginsAndTokens(channel);
    for (QString *address : {&rules.installerUrl, &rules.checksumUrl})
        *address = secrets.takeLogins(*address);
    for (InstallStep &step : target.steps) {
        if (step.usesPip) {
            takePipSecrets(step, secrets);
            continue;
        }
        for (QStringList *words : {&step.packages, &step.options}) {
            for (QString &word : *words)
                word = secrets.takeLoginsAndTokens(word);
        }
    }
    return secrets;
}

QStringList secretsAdvice(const AddressSecrets &secrets)
{
    QStringList lines;
    for (const QString &host : secrets.hostsWithLogins())
        lines << u"# The login for %1 is left out. To run this yourself, put it in ~/.netrc."_s.arg(host);
    for (const QString &channel : secrets.channelsWithTokens())
        lines << u"# The token for %1 is left out. To run this yourself, use \"anaconda login\" first."_s.arg(channel);
    for (const QString &line : secrets.privatePipLines())
        lines << u"# The login or token in %1 is left out. To run this yourself, put it back."_s.arg(line);
    return lines;
}

} // namespace

EnvironmentPlan planEnvironment(const EnvironmentForm &form, const Choices &givenChoices)
{
    Choices choices = givenChoices;
    EnvironmentTarget target = targetOf(form, choices);
    EnvironmentPlan plan;
    plan.problems = checkEnvironment(form, target, choices);
    const AddressSecrets secrets = takeSecrets(target, choices.site.conda);
    if (const QString host = secrets.hostWithTwoLogins(); !host.isEmpty())
        plan.problems << FieldProblem{
            "channel",
            Tr::tr("These channels give two different logins for %1. Use the same one in all of them.").arg(host)};
    const RecipeVariant variant = target.variant.value_or(RecipeVariant());
    const Recipe kind = choices.recipes.recognise(target.packages()).value_or(Recipe());

    QStringList lines{
        "#!/bin/bash",
        form.extend ? u"# Adds packages to a conda environment. If it fails, the environment is put back as it was."_s
                    : u"# Makes a conda environment. If it is cut short, running it again goes on from there."_s};
    lines << secretsAdvice(secrets);
    if (!variant.note.isEmpty())
        lines << (variant.isDiscontinued ? "# Discontinued. "_L1 : "# "_L1) + variant.note;
    if (target.prefix.text.contains(QRegularExpression(uR"([$`\\“”‘’])"_s)) && !form.prefix.isEmpty())
        lines << "# shellcheck disable=SC2016,SC1003,SC1112";
    lines << QString() << buildFunction(form, target, kind.importTest) << "arch="_L1 + shellQuote(target.arch)
          << condaSettings(form, target, target.arch, choices);

    plan.usesPip = std::ranges::any_of(target.steps, &InstallStep::usesPip);
    plan.script = lines.join(u'\n') + u'\n' + scriptFragment("conda-tools")
                  + (plan.usesPip ? scriptFragment("run-pip") : QString())
                  + (form.extend ? scriptFragment("undo-addition") : QString()) + scriptFragment("make-environment");
    plan.command = startBuildCommand(target.prefix.text);
    plan.command.input = secrets.lines() + '\n' + plan.script.toUtf8();
    if (const PartitionChoice *partition = buildPartition(form, target.arch, choices)) {
        plan.command.arguments << submitter(form, *partition);
        plan.buildPartition = partition->limits.name;
        plan.whyInJob = choices.policy.detachedWork ? Tr::tr("This host is not %1.").arg(target.arch)
                                                    : choices.policy.refusal(Policy::Rule::DetachedWork).message;
    } else if (!choices.policy.detachedWork) {
        const bool takesJobs = !choices.partitions.isEmpty() && !form.extend;
        const QString advice = takesJobs ? Tr::tr("Choose a partition, and it is built in a job there.")
                                         : Tr::tr("Run the script in a terminal instead.");
        plan.problems.prepend({.field = takesJobs ? u"partition"_s : u"package"_s,
                               .message = choices.policy.refusal(Policy::Rule::DetachedWork).text() + u'\n' + advice,
                               .allowsRunningByHand = true});
    }
    plan.solve = solveCommand(form, target, choices, plan.script);
    plan.solve.input = secrets.lines();
    plan.prefix = target.prefix.text;
    plan.arch = target.arch;
    plan.accelerator = target.accelerator;
    plan.python = target.python;
    plan.channels = target.channels;
    plan.modules = target.modules;
    plan.note = variant.note;
    plan.terms = target.terms;
    plan.awaitsTerms = !target.terms.isEmpty() && !form.acceptsTerms;
    plan.pipSize = variant.pipSize;
    plan.packages = target.packages();
    return plan;
}

EnvironmentPlan planResumption(const QString &prefix)
{
    EnvironmentPlan plan;
    plan.prefix = prefix;
    plan.command = startBuildCommand(prefix);
    return plan;
}

Command followBuildCommand(const QString &prefix, const QString &build)
{
    Command follow = buildCommand("follow-build", {prefix, build});
    follow.mode = Command::Mode::Stream;
    follow.timeLimit = 0s;
    return follow;
}

Command cancelBuildCommand(const QString &prefix, const QString &build)
{
    return buildCommand("cancel-build", {prefix, build});
}

} // namespace cloister
