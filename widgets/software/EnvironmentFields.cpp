#include "widgets/software/EnvironmentFields.h"

#include "base/AddressSecrets.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/software/Environments.h"
#include "widgets/parts/Controls.h"

#include <QRegularExpression>

namespace cloister {

namespace {

// "numpy >= 1.20, scipy" is two packages, and "numpy>=1.20,<2" is one.
QStringList splitPackages(QString text)
{
    static const QRegularExpression looseOperator(R"([ \t]*([<>=!~]+)[ \t]*)");
    static const QRegularExpression between(R"(\s*,\s*(?![<>=!~\s])|\s+)");
    return text.replace(looseOperator, R"(\1)").split(between, Qt::SkipEmptyParts);
}

// A line is one requirement, unless it is plainly several bare ones.
QStringList splitRequirements(const QString &text)
{
    static const QRegularExpression needsItsSpaces(R"(\A-|[;@\[])");
    QStringList lines;
    for (const QString &line : text.split(u'\n'))
        lines << (line.trimmed().contains(needsItsSpaces) ? QStringList{line.trimmed()} : splitPackages(line));
    return lines;
}

QString contentsOf(const PackageFile &file)
{
    constexpr qsizetype mostNamed = 6;
    const QStringList all = (file.kind == PackageFile::Kind::Lock ? loosened(file) : file).packages + file.pip;
    const QString first = excerpt(withoutCredentials(all.mid(0, mostNamed).join(", "_L1)));
    return all.size() > mostNamed ? Tr::tr("It lists %1 and %n more.", nullptr, int(all.size() - mostNamed)).arg(first)
                                  : Tr::tr("It lists %1.").arg(first);
}

} // namespace

EnvironmentFields::EnvironmentFields(FormGrid &grid, QWidget *projectOffer)
    : m_grid(grid)
    , m_uploads(makeParagraph())
{
    grid.addChoice("partition", tr("It will run on"));
    grid.addText("file", tr("From the file"));
    grid.addBelow(m_uploads);
    grid.addText("clone", tr("A copy of"));
    grid.addChoice("recipe", tr("Recipe"));
    grid.addSwitch("terms", tr("I accept these terms"));
    grid.addText("name", tr("Name"));
    grid.addEditableChoice("python", tr("Python"));
    grid.addLines("package", tr("Packages"), "numpy\nscipy>=1.11");
    grid.addEditableChoice("account", tr("Account"));
    grid.addBelow(projectOffer);
    grid.addFold(tr("More options"));
    grid.addLines("pip", tr("From pip"), "tqdm>=4");
    grid.addChoice("accelerator", tr("Build for"));
    grid.addText("channel", tr("Channels"));
    grid.addText("prefix", tr("Folder"), tr("The site's usual place"));
    grid.addText("module", tr("Modules"));

    for (const QString &field : {u"file"_s, u"clone"_s})
        grid.row(field).editor()->setProperty("readOnly", true);
    grid.row("accelerator")
        .setOptions({{{}, tr("The partition's hardware")},
                     {"cuda", tr("NVIDIA GPUs")},
                     {"rocm", tr("AMD GPUs")},
                     {"cpu", tr("CPUs")}});
    grid.row("python").setOptions(FormGrid::plainOptions({"3.13", "3.12", "3.11", "3.10", "3.9"}));
    grid.row("channel").setHint(tr("They are set for this environment alone."));
    write({.name = "gpuenv"});
}

EnvironmentForm EnvironmentFields::read() const
{
    QStringList modules = splitWords(m_grid.value("module"));
    const bool hasOwnModules = !modules.isEmpty();
    modules.removeAll(u"none");
    return {.name = m_grid.value("name"),
            .account = m_grid.value("account"),
            .partition = m_grid.value("partition"),
            .prefix = m_grid.value("prefix"),
            .python = m_grid.value("python"),
            .packages = splitPackages(m_grid.value("package")),
            .modules = hasOwnModules ? std::optional(modules) : std::nullopt,
            .extend = m_given.extend,
            .recipe = m_grid.value("recipe"),
            .accelerator = m_grid.value("accelerator"),
            .pip = splitRequirements(m_grid.value("pip")),
            .channels = splitWords(m_grid.value("channel")),
            .acceptsTerms = m_grid.value("terms") == u"true",
            .change = m_given.change,
            .file = m_given.file,
            .original = m_given.original};
}

void EnvironmentFields::write(const EnvironmentForm &form)
{
    m_given = form;
    const bool loadsNone = form.modules && form.modules->isEmpty();
    const QString modules = loadsNone ? u"none"_s : form.modules.value_or(QStringList()).join(u' ');
    const QMap<QString, QString> values{{"name", form.name},
                                        {"account", form.account},
                                        {"partition", form.partition},
                                        {"prefix", form.prefix},
                                        {"python", form.python},
                                        {"package", form.packages.join(u'\n')},
                                        {"module", modules},
                                        {"recipe", form.recipe},
                                        {"accelerator", form.accelerator},
                                        {"file", form.file ? form.file->path : QString()},
                                        {"clone", form.original},
                                        {"pip", form.pip.join(u'\n')},
                                        {"channel", form.channels.join(u' ')},
                                        {"terms", QVariant(form.acceptsTerms).toString()}};
    for (const auto &[field, value] : values.asKeyValueRange())
        m_grid.setValue(field, value);
}

void EnvironmentFields::offer(const Choices &choices)
{
    m_hasScheduler = choices.identity.hasScheduler();
    QList<FormGrid::Option> places;
    for (const PartitionChoice &partition : choices.partitions) {
        QStringList facts{partition.arch};
        for (const Accelerator &sum : partition.accelerators)
            facts << sum.label();
        facts.removeAll(QString());
        places << FormGrid::Option{partition.limits.name,
                                   tr("Partition %1 — %2").arg(partition.limits.name, facts.join(", "_L1))};
    }
    places << FormGrid::Option{{},
                               tr("This host, %1 — %2").arg(choices.identity.shortHostName(), choices.identity.arch)};
    QList<FormGrid::Option> recipes;
    for (const Recipe &recipe : choices.recipes.recipes)
        recipes << FormGrid::Option{recipe.id, recipe.name};

    m_grid.row("partition").setOptions(places);
    m_grid.row("recipe").setOptions(recipes);
    m_grid.row("account").setOptions(FormGrid::plainOptions(choices.accounts()));
    m_grid.row("module").setCompletions(choices.modules);
    if (choices.site.conda.environmentsFolder.isEmpty())
        m_grid.row("prefix").setPlaceholder(u"/scratch/%1/envs/%2"_s.arg(choices.identity.user, m_grid.value("name")));
}

void EnvironmentFields::describe(const EnvironmentPlan &plan)
{
    const bool isClone = !m_given.original.isEmpty();
    const bool adds = m_given.change == EnvironmentForm::Change::Add;
    for (const QString &field : splitWords("name prefix"))
        m_grid.row(field).setVisible(!m_given.extend);
    for (const QString &field : splitWords("partition python"))
        m_grid.row(field).setVisible(!m_given.extend && !isClone);
    m_grid.row("recipe").setVisible(adds && !isClone);
    m_grid.row("file").setVisible(m_given.file.has_value());
    m_grid.row("clone").setVisible(isClone);
    if (m_given.file)
        m_grid.row("file").setHint(contentsOf(*m_given.file));
    // Apart from the hint, which a warning would hide.
    m_uploads->setText(transformed(plan.uploads, &Upload::text).join(QChar::LineFeed));
    m_uploads->setVisible(!plan.uploads.isEmpty() && !plan.prefix.isEmpty());
    m_grid.row("terms").setVisible(!plan.terms.isEmpty());
    // A host with no scheduler has no projects, unless its folders are named after them.
    const bool isAskedFor = std::ranges::count(plan.problems, u"account"_s, &FieldProblem::field) > 0;
    m_grid.row("account").setVisible(m_hasScheduler || isAskedFor || !m_grid.value("account").isEmpty());

    QStringList terms;
    for (const Terms &item : plan.terms)
        terms << u"%1, %2\n%3"_s.arg(item.title, item.address, item.summary);
    m_grid.row("terms").setHint(terms.join(u'\n'));
    m_grid.row("partition")
        .setHint(plan.buildPartition.isEmpty() ? QString() : tr("It is built in a job there. %1").arg(plan.whyInJob));
    m_grid.row("recipe").setHint(plan.note);
    m_grid.row("name").setHint(plan.prefix);
    m_grid.row("package").setHint(packagesHint(plan.prefix));
    m_grid.row("module").setHint(plan.modules.isEmpty() ? QString() : tr("Type “none” to load none."));
    m_grid.row("python").setPlaceholder(m_given.file && m_given.file->isForConda()
                                            ? tr("As in the file")
                                            : tr("%1, as in the recipe").arg(plan.python));
    m_grid.row("channel").setPlaceholder(plan.channels.join(u' '));
    m_grid.row("module").setPlaceholder(plan.modules.isEmpty() ? tr("None") : plan.modules.join(u' '));
}

QString EnvironmentFields::packagesHint(const QString &prefix) const
{
    if (!m_given.extend)
        return m_given.file || !m_given.original.isEmpty() ? tr("Any other conda packages that you want.")
                                                           : tr("Conda packages to add to those in the recipe.");
    const QStringList hints{tr("They are added to %1."),
                            tr("They are updated in %1. If you name none, all of conda's are updated."),
                            tr("They are removed from %1.")};
    return hints[qToUnderlying(m_given.change)].arg(prefix);
}

} // namespace cloister
