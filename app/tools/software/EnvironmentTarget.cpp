#include "tools/software/EnvironmentTarget.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

QString acceleratorOf(const PartitionChoice &partition)
{
    static const QRegularExpression amd(R"(\b(MI\d|Instinct|Radeon|AMD))", QRegularExpression::CaseInsensitiveOption);
    QStringList models{partition.rules.gpuModel};
    for (const Accelerator &accelerator : partition.accelerators)
        models << QString(accelerator.model).replace(u'_', u' ');
    if (models.join(u' ').contains(amd))
        return "rocm";
    return partition.hasGpus() || !partition.rules.gpuModel.isEmpty() ? u"cuda"_s : u"cpu"_s;
}

// With no partition named, it is for the GPUs that the login node's architecture can use.
QString acceleratorOf(const EnvironmentForm &form, const QString &arch, const Choices &choices)
{
    if (!form.accelerator.isEmpty())
        return form.accelerator;
    if (const PartitionChoice *partition = choices.partition(form.partition))
        return acceleratorOf(*partition);
    const PartitionChoice *usual = choices.partition(choices.defaultPartition(true, form.account));
    if (!choices.identity.hasNvidiaSmi && usual && usual->arch == arch)
        return acceleratorOf(*usual);
    return choices.identity.hasNvidiaSmi ? u"cuda"_s : u"cpu"_s;
}

ShellPath prefixOf(const EnvironmentForm &form, const QString &arch, const Choices &choices)
{
    static const QRegularExpression trailingSlashes(R"((?<=.)(/\.?)+\z)");
    if (!form.prefix.isEmpty())
        return ShellPath::fromTyped(QString(form.prefix).remove(trailingSlashes), choices.identity);
    if (choices.site.conda.environmentsFolder.isEmpty())
        return {{}, "''"};
    const ShellPath folder =
        ShellPath::fromPattern(choices.site.conda.environmentsFolder + u'/', choices.identity, form.account, arch);
    return {folder.text + form.name, folder.word + shellQuote(form.name)};
}

InstallStep pipStep(const QStringList &lines)
{
    InstallStep step{.usesPip = true};
    for (const QString &line : lines) {
        if (line.startsWith(u'-'))
            step.options << splitWords(line);
        else
            step.packages << line;
    }
    return step;
}

// Packages that are solved together cannot undo each other, so the user's join the recipe's where it has one step.
QList<InstallStep> stepsOf(const EnvironmentForm &form, const EnvironmentTarget &target)
{
    const QList<InstallStep> own = target.variant.value_or(RecipeVariant()).steps;
    const bool isOneSolve = std::ranges::count(own, false, &InstallStep::usesPip) <= 1;
    InstallStep first{.packages = form.extend ? QStringList() : QStringList{"python="_L1 + target.python, "pip"}};
    if (form.python.isEmpty() && std::ranges::count(form.packages, u"python"_s, packageName) > 0)
        first.packages.removeAll("python="_L1 + target.python);
    QList<InstallStep> steps;
    for (const InstallStep &step : own) {
        if (isOneSolve && !step.usesPip)
            first.packages << step.packages;
        else
            steps << step;
    }
    if (isOneSolve)
        first.packages << form.packages;
    else
        steps << InstallStep{.packages = form.packages};
    if (form.extend && !form.pip.isEmpty())
        first.packages << "pip";
    first.packages.removeDuplicates();
    steps = QList{first} + steps + QList{pipStep(form.pip)};
    steps.removeIf([](const InstallStep &step) { return step.packages.isEmpty(); });
    return steps;
}

} // namespace

QStringList EnvironmentTarget::packages() const
{
    QStringList all;
    for (const InstallStep &step : steps)
        all << step.packages;
    return all;
}

EnvironmentTarget targetOf(const EnvironmentForm &form, const Choices &choices)
{
    const CondaRules &rules = choices.site.conda;
    const PartitionChoice *partition = choices.partition(form.partition);
    EnvironmentTarget target{.arch = partition ? partition->arch : QString()};
    if (form.partition.isEmpty())
        target.arch = loginArch(choices);
    target.prefix = prefixOf(form, target.arch, choices);
    const Environment *existing = form.extend ? choices.environment(target.prefix.text) : nullptr;
    if (existing && !existing->arch.isEmpty())
        target.arch = existing->arch;
    target.accelerator = acceleratorOf(form, target.arch, choices);

    target.recipe = choices.recipes.find(form.recipe);
    if (target.recipe) {
        const QString knownArch = target.arch.isEmpty() ? loginArch(choices) : target.arch;
        target.variant = target.recipe->variant(knownArch.isEmpty() ? u"x86_64"_s : knownArch, target.accelerator,
                                                rules.recipeEdition);
    }
    const RecipeVariant variant = target.variant.value_or(RecipeVariant{.python = "3.12"});
    target.python = form.python.isEmpty() ? variant.python : form.python;
    for (const QStringList &channels :
         {form.channels, variant.channels, existing ? existing->channels : QStringList(), rules.channels}) {
        if (target.channels.isEmpty())
            target.channels = channels;
    }
    target.modules = form.modules.value_or(rules.modules.value(target.arch));
    target.steps = stepsOf(form, target);

    QStringList sources = target.channels + QStringList{rules.installerUrl};
    for (const QString &package : target.packages().filter("::"))
        sources << package.section("::"_L1, 0, 0);
    std::ranges::copy_if(choices.recipes.terms, std::back_inserter(target.terms),
                         [&sources](const Terms &terms) { return terms.covers(sources); });
    return target;
}

QString loginArch(const Choices &choices)
{
    return choices.identity.arch.isEmpty() ? choices.site.loginArch : choices.identity.arch;
}

} // namespace cloister
