#include "base/AddressSecrets.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "model/Workshop.h"
#include "tools/FormCheck.h"
#include "tools/software/EnvironmentTarget.h"
#include "tools/software/Pins.h"

#include <QRegularExpression>

namespace cloister {

namespace {

void checkRecipe(FormCheck &check, const EnvironmentForm &form, const EnvironmentTarget &target, const Choices &choices)
{
    const QStringList ids = transformed(choices.recipes.recipes, &Recipe::id);
    const auto broken = choices.recipes.problems.constFind(form.recipe.toLower());
    if (broken != choices.recipes.problems.cend()) {
        check.refuse("recipe", broken->message);
        return;
    }
    if (!target.recipe) {
        check.refuse("recipe", Tr::tr("There is no recipe %1. There are: %2.").arg(form.recipe, ids.join(", "_L1)));
        return;
    }
    const RecipeVariant variant = target.variant.value_or(RecipeVariant{
        .whyImpossible =
            Tr::tr("There is no %1 for %2 with %3.").arg(target.recipe->name, target.arch, target.accelerator),
        .nearest = "python"});
    if (!variant.whyImpossible.isEmpty()) {
        const QString nearest = choices.recipes.find(variant.nearest).value_or(Recipe()).name;
        check.add({"recipe", Tr::tr("%1 The nearest recipe that works is %2.").arg(variant.whyImpossible, nearest),
                   true, Tr::tr("Use %1").arg(nearest), variant.nearest});
    } else if (variant.isDiscontinued) {
        check.warn("recipe", Tr::tr("Discontinued. %1").arg(variant.note));
    }
    if (!variant.channels.isEmpty() && !target.channels.contains(variant.channels.first())) {
        QStringList both = variant.channels + target.channels;
        both.removeDuplicates();
        check.add(
            {"channel",
             Tr::tr("These replace the recipe's own channel, %1.").arg(withoutCredentials(variant.channels.first())),
             false, Tr::tr("Use both"), both.join(u' ')});
    }
    if (form.extend && !form.python.isEmpty())
        check.warn("python", Tr::tr("An environment keeps its Python when packages are added."));
    if (!variant.channels.isEmpty() && !form.extend && target.python != variant.python)
        check.warn("python", Tr::tr("This recipe's channel may have builds for Python %1 only.").arg(variant.python));
}

void checkPackages(FormCheck &check, const EnvironmentForm &form)
{
    static const QRegularExpression version(R"(\A\d+(\.(\d+|\*)){0,2}\z)");
    static const QRegularExpression spec(R"(\A[A-Za-z0-9_][\w.:/*+!<>=~,|\[\]"' -]*\z)");
    static const QRegularExpression condaStyle(R"(\A[\w.-]+\s*=\s*\d)");
    static const QRegularExpression requirement(
        R"(\A([A-Za-z0-9]|--(pre\z|(index-url|extra-index-url|find-links|trusted-host|no-binary|only-binary)[ =]\S+\z|editable=\S+\z)))");
    static const QRegularExpression channel(R"(\A[\w/][\w.:/@%~+=-]*\z)");
    if (!form.python.isEmpty() && !version.match(form.python).hasMatch())
        check.refuse("python", Tr::tr("Give a version such as 3.12."));
    for (const QString &package : form.packages) {
        if (!spec.match(package).hasMatch())
            check.refuse("package", Tr::tr("“%1” is not a conda package, such as numpy or numpy>=1.20.")
                                        .arg(excerpt(withoutCredentials(package))));
        else if (packageName(package) == u"torch")
            check.warn("package", Tr::tr("conda calls it pytorch. The PyTorch recipe also picks the right build."));
    }
    for (const QString &line : form.pip) {
        check.requireOneLine("pip", line);
        if (line.contains(condaStyle))
            check.refuse("pip", Tr::tr("“%1” needs two equals signs for pip.").arg(excerpt(withoutCredentials(line))));
        else if (!requirement.match(line).hasMatch())
            check.refuse("pip",
                         Tr::tr("“%1” is not a pip requirement, such as tqdm>=4, or an option that names an index.")
                             .arg(excerpt(withoutCredentials(line))));
    }
    for (const QString &name : form.channels) {
        if (!channel.match(name).hasMatch())
            check.refuse("channel",
                         Tr::tr("“%1” is not a channel's name or address.").arg(excerpt(withoutCredentials(name))));
    }
}

void checkSize(FormCheck &check, const EnvironmentForm &form, const EnvironmentTarget &target)
{
    // The check has them all on one command line.
    constexpr qsizetype mostPackages = 2500;
    if (target.packages().size() > mostPackages)
        check.refuse("package", Tr::tr("This is more than the limit of %1 packages.").arg(mostPackages));
    if (!target.steps.isEmpty() || target.file || !form.original.isEmpty())
        return;
    if (form.change == EnvironmentForm::Change::Add)
        check.refuse("package", Tr::tr("Name the packages to add."));
    else if (!form.pip.isEmpty())
        check.refuse("pip", Tr::tr("This has options for pip, but names no package."));
    else if (form.change == EnvironmentForm::Change::Remove)
        check.refuse("package", Tr::tr("Name the packages to remove."));
}

void checkFile(FormCheck &check, const EnvironmentForm &form, const PackageFile &file, const EnvironmentTarget &target)
{
    for (const QString &spec : file.packages) {
        if (spec.startsWith(u'-'))
            check.refuse("file", Tr::tr("“%1” is not a conda package. If it is for pip, list it under “- pip:”.")
                                     .arg(excerpt(withoutCredentials(spec))));
    }
    for (const QString &channel : file.channels) {
        if (channel.startsWith(u'.'))
            check.refuse("file", Tr::tr("Its channel %1 is a folder on this computer. Copy the project to the cluster, "
                                        "and open the file there.")
                                     .arg(excerpt(channel)));
    }
    if (file.kind == PackageFile::Kind::Environment && target.channels.isEmpty())
        check.refuse("file", Tr::tr("It says nodefaults, but names no channel of its own."));
    if (file.kind != PackageFile::Kind::Lock) {
        if (!looseningDiff(file).isEmpty())
            check.add({"file", Tr::tr("It has builds or packages that may exist only where it was exported."), false,
                       Tr::tr("Loosen the pins…")});
        return;
    }
    const QString platform = platformOf(file);
    if (!platform.isEmpty() && !target.arch.isEmpty() && platform != condaPlatform(target.arch))
        check.add({"file",
                   Tr::tr("This lock is for %1, so it cannot be used on %2.").arg(platform, condaPlatform(target.arch)),
                   true, Tr::tr("Loosen the pins…")});
    if (!form.python.isEmpty())
        check.refuse("python", Tr::tr("The lock file decides this."));
}

void checkChange(FormCheck &check, const EnvironmentForm &form, const EnvironmentTarget &target, const Choices &choices)
{
    const bool isClone = !form.original.isEmpty();
    const QString field = isClone ? u"clone"_s : u"package"_s;
    check.requireFullPath("clone", form.original);
    const Environment *existing =
        choices.environment(isClone ? ShellPath::fromTyped(form.original, choices.identity).text : target.prefix.text);
    if (existing && (isClone || form.extend) && existing->kind != Environment::Kind::Conda)
        check.refuse(field, Tr::tr("conda did not make this environment, so use the tool that did: pip, uv or pixi."));
    if (existing && isClone && existing->state != Environment::State::Ready)
        check.refuse(field, Tr::tr("This environment is not finished."));
}

void checkPlace(FormCheck &check, const EnvironmentForm &form, const EnvironmentTarget &target, const Choices &choices)
{
    static const QRegularExpression name(R"(\A[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,99}\z)");
    if (!form.extend && !name.match(form.name).hasMatch())
        check.refuse("name", Tr::tr("Give a name of letters, digits, dots, dashes and underscores."));
    check.requireFullPath("prefix", form.prefix);
    const QString folder = choices.site.conda.environmentsFolder;
    if (form.prefix.isEmpty() && folder.isEmpty())
        check.refuse("prefix", Tr::tr("Say where it should go: this site has no set place for environments."));
    else if (form.prefix.isEmpty() && form.account.isEmpty() && folder.contains("{project}"_L1))
        check.refuse("account", Tr::tr("Give your project: this site keeps environments in its folder."));
    if (form.account.contains(u'/') || form.account.startsWith(u'.'))
        check.refuse("account", Tr::tr("This is not an account's name."));

    const Environment *existing = choices.environment(target.prefix.text);
    if (existing && !form.extend && existing->state == Environment::State::Ready)
        check.refuse(form.prefix.isEmpty() ? u"name"_s : u"prefix"_s, Tr::tr("There is an environment there already."));
    for (const Environment &outer : choices.environments) {
        if (!form.extend && target.prefix.text.startsWith(outer.prefix + u'/'))
            check.refuse("prefix", Tr::tr("This is inside the environment %1.").arg(outer.name()));
    }
    if (target.prefix.text.contains(u':'))
        check.refuse("prefix", Tr::tr("A folder with a colon in its path cannot be put on the PATH."));
    if (!form.extend && !choices.identity.home.isEmpty() && target.prefix.text.startsWith(choices.identity.home + u'/'))
        check.warn("prefix",
                   Tr::tr("This is in your home folder, which is often small. An environment can take several GB."));
}

void checkAgainstShared(FormCheck &check, const EnvironmentForm &form, const QString &prefix, const QString &shared)
{
    if (prefix == shared) {
        check.refuse(form.extend ? u"package"_s : u"prefix"_s,
                     Tr::tr("Everyone in the workshop uses this environment, so ask your trainer to change it."));
    } else if (!form.extend) {
        check.warn("name", Tr::tr("This workshop has a ready-made environment, “%1”, which your jobs use already. "
                                  "Make your own only if you need more: many builds at once slow everyone down.")
                               .arg(shared.section(u'/', -1)));
    }
}

} // namespace

QList<FieldProblem> checkEnvironment(const EnvironmentForm &form, const EnvironmentTarget &target,
                                     const Choices &choices)
{
    FormCheck check;
    if (const auto &workshop = choices.site.workshop; workshop && !workshop->environment.isEmpty())
        checkAgainstShared(check, form, target.prefix.text, workshop->environment);
    checkPlace(check, form, target, choices);
    checkRecipe(check, form, target, choices);
    checkPackages(check, form);
    checkSize(check, form, target);
    checkChange(check, form, target, choices);
    if (form.file)
        checkFile(check, form, *form.file, target);
    check.checkModules("module", target.modules, target.arch, choices);
    // The account names a folder and the partition an architecture, so no scheduler would catch a wrong one.
    FormCheck place;
    place.requireOneLine("partition", form.partition);
    place.checkAccount(form.account, choices);
    place.checkPartition(form.partition, form.account, choices);
    for (FieldProblem problem : place.problems()) {
        problem.blocks |=
            problem.predictsFailure && (problem.field == u"account" || !choices.partition(form.partition));
        check.add(problem);
    }
    if (!form.partition.isEmpty() && target.arch.isEmpty())
        check.warn("partition", Tr::tr("Its architecture is unknown or mixed, so the login node's is used."));
    return check.problems();
}

} // namespace cloister
