#include "widgets/wizards/EnvironmentWizard.h"

#include "cluster/EnvironmentBuild.h"
#include "model/Text.h"
#include "widgets/terminal/TerminalView.h"

#include <QProgressBar>
#include <QRegularExpression>
#include <QTabWidget>

namespace cloister {

namespace {

// "numpy >= 1.20, scipy" is two packages, and "numpy>=1.20,<2" is one.
QStringList splitPackages(QString text)
{
    static const QRegularExpression looseOperator(R"([ \t]*([<>=!~]+)[ \t]*)");
    static const QRegularExpression between(R"(\s*,\s*(?![<>=!~\s])|\s+)");
    return text.replace(looseOperator, R"(\1)").split(between, Qt::SkipEmptyParts);
}

} // namespace

EnvironmentWizard::EnvironmentWizard(Cluster &cluster)
    : WizardPage(cluster, tr("New environment"))
    , m_log(new TerminalView(TerminalView::Use::Log))
    , m_progress(new QProgressBar)
    , m_cancel(makeButton(tr("Cancel"), "cancelBuild"))
    , m_use(makeButton(tr("Use in a job"), "useEnvironment", "primary"))
{
    FormGrid &fields = form();
    fields.addChoice("partition", tr("It will run on"));
    fields.addText("name", tr("Name"));
    fields.addEditableChoice("python", tr("Python"));
    fields.addLines("package", tr("Packages"), "numpy\nscipy>=1.11");
    fields.addEditableChoice("account", tr("Project"));
    fields.addText("prefix", tr("Folder"));
    fields.addText("module", tr("Modules"), tr("None"));
    fields.setOptions("python",
                      {{"3.13", "3.13"}, {"3.12", "3.12"}, {"3.11", "3.11"}, {"3.10", "3.10"}, {"3.9", "3.9"}});
    fields.setValue("python", EnvironmentForm().python);
    fields.setValue("name", "gpuenv");
    fields.setHint("package", tr("Conda packages, with spaces or new lines between them."));

    m_progress->setTextVisible(false);
    panes().setTabVisible(panes().addTab(makePanel(makeColumn({m_log, m_progress})), tr("Log")), false);

    buttons().addWidget(m_cancel);
    buttons().addWidget(m_use);

    connect(&fields, &FormGrid::edited, this, &EnvironmentWizard::followEdit);
    connect(&runButton(), &QPushButton::clicked, this, &EnvironmentWizard::startBuild);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_build->cancel(); });
    connect(m_use, &QPushButton::clicked, this, [this] { emit jobRequested(m_builtPrefix); });
    setFeeds({&cluster.nodes(), &cluster.partitions(), &cluster.associations(), &cluster.environments()});
}

bool EnvironmentWizard::isBuilding() const
{
    return m_build && m_build->isRunning();
}

void EnvironmentWizard::addPackages(const QString &prefix, const QStringList &packages)
{
    if (isBuilding())
        return;
    m_extends = !prefix.isEmpty();
    form().setValue("prefix", prefix);
    form().setValue("package", packages.join(u'\n'));
    followEdit("package");
}

void EnvironmentWizard::startAfresh()
{
    if (m_extends)
        addPackages({}, {});
}

void EnvironmentWizard::present()
{
    m_choices = cluster().choices();
    QList<FormGrid::Option> places;
    for (const PartitionChoice &partition : std::as_const(m_choices.partitions)) {
        QStringList facts{partition.arch};
        for (const Accelerator &sum : partition.accelerators)
            facts << sum.label();
        facts.removeAll(QString());
        places << FormGrid::Option{partition.limits.name,
                                   tr("Partition %1 — %2").arg(partition.limits.name, facts.join(", "_L1))};
    }
    places << FormGrid::Option{
        {}, tr("This host, %1 — %2").arg(m_choices.identity.shortHostName(), m_choices.identity.arch)};
    form().setOptions("partition", places);
    form().setOptions("account", accountOptions(m_choices));
    if (!m_hasDefaults && isReady()) {
        m_hasDefaults = true;
        if (form().value("account").isEmpty())
            form().setValue("account", m_choices.defaultAccount());
        form().setValue("partition", m_choices.defaultPartition(true, m_choices.defaultAccount()));
    }
    replan();
}

EnvironmentForm EnvironmentWizard::read() const
{
    const FormGrid &fields = form();
    return {.name = fields.value("name"),
            .account = fields.value("account"),
            .partition = fields.value("partition"),
            .prefix = fields.value("prefix"),
            .python = fields.value("python"),
            .packages = splitPackages(fields.value("package")),
            .modules = splitWords(fields.value("module")),
            .extend = m_extends};
}

void EnvironmentWizard::followEdit(const QString &field)
{
    m_modulesEdited |= field == u"module";
    m_builtPrefix.clear();
    notice().hide();
    panes().setCurrentIndex(0);
    replan();
}

void EnvironmentWizard::replan()
{
    const QString arch = environmentArch(read(), m_choices);
    if (!m_modulesEdited)
        form().setValue("module", m_choices.site.conda.modules.value(arch).join(u' '));
    const EnvironmentForm environment = read();
    const bool hasPlace = !m_choices.site.conda.environmentsFolder.isEmpty();
    form().setPlaceholder("prefix", hasPlace ? tr("The site's usual place")
                                             : u"/scratch/%1/envs/%2"_s.arg(m_choices.identity.user, environment.name));
    form().setHint("prefix", environment.prefix.isEmpty()
                                 ? environmentPrefix(environment, m_choices)
                                 : tr("The environment's own folder. It can grow to several GB."));

    Plan plan = planEnvironment(environment, m_choices);
    const bool asJob = plan.command.script.isEmpty();
    form().setHint("partition", asJob ? tr("It is built in a job there, since this host is not %1.").arg(arch)
                                      : tr("An environment works on one architecture only."));
    if (!m_builtPrefix.isEmpty())
        plan.problems.clear();
    showPlan(plan, u"make-%1.sh"_s.arg(environment.name));

    const bool isBuilt = !isBuilding() && !m_builtPrefix.isEmpty();
    form().setEnabled(!isBuilding());
    form().setFieldVisible("name", !m_extends);
    form().setFieldVisible("python", !m_extends);
    runButton().setText(m_extends ? tr("Add the packages") : tr("Make it"));
    runButton().setHidden(isBuilding() || isBuilt);
    m_cancel->setVisible(isBuilding());
    m_use->setVisible(isBuilt);
}

void EnvironmentWizard::startBuild()
{
    delete m_build;
    m_builtPrefix = environmentPrefix(read(), m_choices);
    m_build = new EnvironmentBuild(cluster(), planEnvironment(read(), m_choices), this);
    connect(m_build, &EnvironmentBuild::logged, m_log, &TerminalView::feed);
    connect(m_build, &EnvironmentBuild::finished, this, &EnvironmentWizard::finishBuild);
    connect(m_build, &EnvironmentBuild::stepStarted, this, [this](int number, int count, const QString &title) {
        m_progress->setRange(0, count);
        m_progress->setValue(number - 1);
        notice().inform(tr("Step %1 of %2: %3").arg(QString::number(number), QString::number(count), title));
    });
    m_log->clear();
    m_progress->setRange(0, 0);
    panes().setTabVisible(1, true);
    panes().setCurrentIndex(1);
    notice().inform(tr("Starting…"));
    replan();
}

void EnvironmentWizard::finishBuild(const Exit &exit)
{
    m_progress->setRange(0, 1);
    m_progress->setValue(exit.succeeded() ? 1 : 0);
    if (exit.succeeded())
        notice().inform(tr("The environment is ready."));
    else if (exit.kind == Exit::Kind::Stopped)
        notice().inform(m_extends ? tr("Cancelled.") : tr("Cancelled. The unfinished environment was removed."));
    else
        notice().warn(tr("The environment was not made (%1). The end of the log says why.").arg(exit.text()));
    if (!exit.succeeded())
        m_builtPrefix.clear();
    replan();
}

} // namespace cloister
