#include "widgets/software/EnvironmentWizard.h"

#include "base/Text.h"
#include "cluster/software/Environments.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/PathPicker.h"

#include <utility>

namespace cloister {

EnvironmentWizard::EnvironmentWizard(Cluster &cluster)
    : WizardPage(cluster, tr("New environment"))
    , m_exportProject(makeButton(tr("Set $PROJECT in ~/.bashrc…"), "exportProject", "link"))
    , m_fields(form(), makePanel(makeRow({m_exportProject, nullptr})))
    , m_report(new ReportPane)
    , m_log(new TerminalView(TerminalView::Use::Log))
    , m_progress(new QProgressBar)
    , m_check(makeButton(tr("Check"), "check"))
    , m_cancel(makeButton(tr("Cancel"), "cancelBuild"))
    , m_test(makeButton(tr("Test on a GPU…"), "testOnGpu"))
    , m_use(makeButton({}, "useEnvironment", "primary"))
{
    panes().setTabVisible(panes().addTab(m_report, tr("Check")), false);
    offerPaths(form().row("prefix").editor(), cluster, Wanted::Folder);
    addLogPane(m_log, m_progress);
    addCornerMenu(tr("Start from"), "startFrom", [this](QMenu &menu) { fillSourceMenu(menu); });
    addCheckAndCancel(m_check, m_cancel);
    for (QPushButton *button : {m_test, m_use})
        buttons().addWidget(button);

    connect(&form(), &FormGrid::edited, this, [this](const QString &field) {
        m_hasChosenPartition |= field == u"partition";
        followEdit();
    });
    connect(&form(), &FormGrid::helpWanted, this, &EnvironmentWizard::offerLoosening);
    connect(&notice(), &Notice::actionClicked, this, [this] { form().bringIntoView("prefix"); });
    connect(m_check, &QPushButton::clicked, this, [this] { launch(check(false)); });
    connect(&runButton(), &QPushButton::clicked, this, [this] {
        if (m_isVisiting)
            watch(std::make_unique<EnvironmentBuild>(this->cluster(), planResumption(m_builtPrefix)));
        else if (m_stage == Stage::Doubtful)
            build();
        else
            launch(check(true));
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        if (m_stage != Stage::Building) {
            followEdit();
            return;
        }
        notice().inform(tr("Cancelling…"));
        m_build->cancel();
    });
    connect(m_use, &QPushButton::clicked, this, [this] { emit jobRequested(m_builtPrefix); });
    connect(m_test, &QPushButton::clicked, this, [this] { emit formRequested(m_gpuTest.value_or(JobForm())); });
    connect(m_exportProject, &QPushButton::clicked, this,
            [this] { confirmChange(this->cluster(), exportProject(m_fields.read().account), notice()); });
    setFeeds({&cluster.environments(), &cluster.nodes(), &cluster.partitions(), &cluster.associations(),
              &cluster.modules()});
}

void EnvironmentWizard::startChange(EnvironmentForm change)
{
    const EnvironmentForm blank = blankForm();
    change.account = blank.account;
    change.partition = blank.partition;
    if (change.name.isEmpty())
        change.name = blank.name;
    fill(change);
    form().unfoldIfUsed();
    form().bringIntoView(change.original.isEmpty() ? u"package"_s : u"name"_s);
}

void EnvironmentWizard::join(const Environment &environment)
{
    m_isVisiting = m_isVisiting || m_builtPrefix != environment.prefix || m_plan.prefix != environment.prefix;
    m_builtPrefix = environment.prefix;
    panes().setTabVisible(CheckPane, false);
    watch(std::make_unique<EnvironmentBuild>(cluster(), environment.prefix));
}

void EnvironmentWizard::turnToNew()
{
    if (m_isVisiting || m_stage == Stage::Built || (m_stage != Stage::Building && m_fields.read().extend))
        fill(blankForm());
}

void EnvironmentWizard::present()
{
    m_choices = cluster().choices();
    m_fields.offer(m_choices);
    if (!m_hasDefaults && isReady()) {
        m_hasDefaults = true;
        if (form().value("account").isEmpty())
            form().setValue("account", blankForm().account);
        if (!m_hasChosenPartition)
            form().setValue("partition", blankForm().partition);
    }
    replan();
}

void EnvironmentWizard::startInstall(const EnvironmentForm &install)
{
    startChange(install);
    m_isForApp = true;
    notice().inform(tr("This form installs the app (%1) in a conda environment. When that has finished, press "
                       "Continue to go back and start it.")
                        .arg(install.packages.join(", "_L1)));
}

void EnvironmentWizard::fillSourceMenu(QMenu &menu)
{
    menu.addAction(tr("A file on this computer…"), this, [this] {
        chooseFile(this, tr("Open an environment.yml or a requirements.txt"),
                   [this](const QString &path) { takeFile(openPackageFile(path)); });
    });
    menu.addAction(tr("A file on the cluster…"), this, [this] {
        askForPath(this, cluster(), tr("The path of an environment.yml or a requirements.txt on the cluster:"),
                   "~/environment.yml", [this](const QString &path) {
                       whenDone(openPackageFile(cluster(), path, this),
                                [this](const Result<PackageFile> &file) { takeFile(file); });
                   });
    });
    menu.addSeparator();
    for (const Environment &item : std::as_const(m_choices.environments)) {
        menu.addAction(withoutMnemonics(tr("The packages of %1 (%2)").arg(item.name(), item.arch)), this, [this, item] {
            whenDone(listPackages(cluster(), item.prefix, this), [this, item](const Result<QList<Package>> &packages) {
                take(packages.map([&item](const QList<Package> &found) { return packageListOf(item, found); }));
            });
        });
    }
    menu.addSeparator();
    menu.addAction(tr("An empty form"), this, [this] { fill(blankForm()); });
}

void EnvironmentWizard::take(const Result<PackageList> &list)
{
    if (!list) {
        notice().showFailure(list.error());
        return;
    }
    EnvironmentForm environment = m_fields.read();
    // What the user has typed stays, but for what the file has its own word on.
    if (!list->name.isEmpty() && environment.name == blankForm().name)
        environment.name.clear();
    if (!list->python.isEmpty())
        environment.python.clear();
    environment = list->addedTo(environment);
    environment.packages.removeDuplicates();
    environment.pip.removeDuplicates();
    fill(environment);
    form().unfoldIfUsed();
}

void EnvironmentWizard::takeFile(const Result<PackageFile> &file)
{
    if (!file) {
        notice().showFailure(file.error());
        return;
    }
    EnvironmentForm environment = m_fields.read();
    if (!file->name.isEmpty() && environment.name == blankForm().name)
        environment.name = file->name;
    if (!summaryOf(*file).python.isEmpty())
        environment.python.clear();
    environment.change = EnvironmentForm::Change::Add;
    environment.original.clear();
    environment.file = *file;
    fill(environment);
    notice().warn(file->notes.join(u'\n'));
}

void EnvironmentWizard::offerLoosening()
{
    const PackageFile file = m_fields.read().file.value_or(PackageFile());
    confirmScript(this, tr("Build it with these changes? Your file stays as it is."), looseningDiff(file),
                  tr("Loosen the pins"), [this, file] { takeFile(loosened(file)); });
}

void EnvironmentWizard::fill(const EnvironmentForm &environment)
{
    m_build.reset();
    m_isVisiting = false;
    m_isForApp = false;
    panes().setTabVisible(LogPane, false);
    m_fields.write(environment);
    followEdit();
}

EnvironmentForm EnvironmentWizard::blankForm() const
{
    const Choices choices = cluster().choices();
    return {.name = "gpuenv",
            .account = choices.defaultAccount(),
            .partition = choices.defaultPartition(true, choices.defaultAccount())};
}

EnvironmentWizard::Wording EnvironmentWizard::wordingFor(const EnvironmentForm &environment)
{
    if (!environment.extend)
        return {tr("New environment"), tr("Make it"), tr("Make it anyway")};
    const QList<Wording> changes{{tr("Add packages"), tr("Add them"), tr("Add them anyway")},
                                 {tr("Update packages"), tr("Update them"), tr("Update them anyway")},
                                 {tr("Remove packages"), tr("Remove them"), tr("Remove them all")}};
    return changes[qToUnderlying(environment.change)];
}

void EnvironmentWizard::followEdit()
{
    m_checking.reset();
    m_stage = Stage::Editing;
    notice().hide();
    panes().setCurrentIndex(ScriptPane);
    panes().setTabVisible(CheckPane, false);
    replan();
}

void EnvironmentWizard::replan()
{
    // A tick stands for the terms that were beside it, and for no others.
    QStringList terms;
    for (const Terms &item : planEnvironment(m_fields.read(), m_choices).terms)
        terms << item.title;
    if (std::exchange(m_termsShown, terms) != terms)
        form().setValue("terms", {});

    const EnvironmentForm environment = m_fields.read();
    m_plan = planEnvironment(environment, m_choices);
    m_fields.describe(m_plan);
    const Wording wording = wordingFor(environment);
    setTitle(wording.title);
    const bool isBusy = m_stage == Stage::Checking || m_stage == Stage::Building;
    const bool isOpen = m_stage == Stage::Editing || m_stage == Stage::Doubtful;
    Plan shown = m_plan;
    if (!isOpen)
        shown.problems.clear();
    showPlan(shown, u"make-%1.sh"_s.arg(m_plan.prefix.section(u'/', -1)));

    runButton().setText(m_stage == Stage::Doubtful ? wording.runAnyway : wording.run);
    runButton().setEnabled(runButton().isEnabled() && !m_plan.awaitsTerms);
    runButton().setToolTip(m_plan.awaitsTerms ? tr("Accept the terms first.") : QString());
    runButton().setVisible(isOpen);
    m_check->setEnabled(runButton().isEnabled());
    m_check->setVisible(m_stage == Stage::Editing);
    m_cancel->setVisible(isBusy);
    m_test->setVisible(m_stage == Stage::Built && m_gpuTest);
    m_use->setText(m_isForApp ? tr("Continue") : tr("Use in a job"));
    m_use->setVisible(m_stage == Stage::Built && (m_isForApp || cluster().takesJobs()));
    m_exportProject->setVisible(!environment.account.isEmpty());
    form().setEnabled(!isBusy);

    showForm(!m_isVisiting);
    if (m_isVisiting) {
        setTitle(tr("Building %1").arg(m_builtPrefix.section(u'/', -1)));
        runButton().setText(tr("Resume"));
        runButton().setEnabled(cluster().isOnline());
        m_check->hide();
    }
}

Task<> EnvironmentWizard::check(bool thenBuild)
{
    m_stage = Stage::Checking;
    m_checking = std::make_unique<QObject>();
    m_report->showWaiting();
    showPane(CheckPane);
    notice().inform(thenBuild ? tr("Checking first, and installing conda if there is none.") : QString());
    replan();

    const auto report =
        co_await checkEnvironment(cluster().connection(), m_plan, cluster().choices(), thenBuild, m_checking.get());
    m_report->present(report);
    m_stage = report && !report->warnings.isEmpty() ? Stage::Doubtful : Stage::Editing;
    if (report)
        notice().warn(report->warnings.join(u'\n'),
                      report->mayNotFit && !m_fields.read().extend ? tr("Choose another folder") : QString());
    else
        notice().warn(report.error().detail.isEmpty() ? QString()
                                                      : report.error().message + u' ' + report.error().advice);
    if (report && thenBuild && m_stage == Stage::Editing)
        build();
    replan();
}

void EnvironmentWizard::build()
{
    m_builtPrefix = m_plan.prefix;
    watch(std::make_unique<EnvironmentBuild>(cluster(), m_plan));
}

void EnvironmentWizard::watch(std::unique_ptr<EnvironmentBuild> build)
{
    m_build = std::move(build);
    connect(m_build.get(), &EnvironmentBuild::uploading, this,
            [this](const QString &status) { notice().inform(tr("Uploading your project. %1").arg(status)); });
    connect(m_build.get(), &EnvironmentBuild::attached, m_log, &TerminalView::clear);
    connect(m_build.get(), &EnvironmentBuild::logged, m_log, &TerminalView::feed);
    connect(m_build.get(), &EnvironmentBuild::finished, this, &EnvironmentWizard::finishBuild);
    connect(m_build.get(), &EnvironmentBuild::detached, this, [this] {
        notice().inform(tr("The build continues on the cluster. Its log returns when you log in again."));
    });
    connect(m_build.get(), &EnvironmentBuild::stepStarted, this, [this](int number, int count, const QString &title) {
        m_progress->setRange(0, count);
        m_progress->setValue(number - 1);
        notice().inform(tr("Step %1 of %2: %3. It continues if you close Cloister.")
                            .arg(QString::number(number), QString::number(count), title));
    });
    m_stage = Stage::Building;
    m_gpuTest.reset();
    m_log->clear();
    m_progress->setRange(0, 0);
    showPane(LogPane);
    notice().inform(tr("Starting…"));
    replan();
}

void EnvironmentWizard::finishBuild(const Result<void> &result)
{
    m_progress->setRange(0, 1);
    m_progress->setValue(result ? 1 : 0);
    cluster().storage().expire();
    m_stage = result ? Stage::Built : Stage::Editing;
    QString afterwards =
        m_isVisiting || m_fields.read().extend ? QString() : tr("If you make it again, the finished steps are reused.");
    if (m_build->wasUndone())
        afterwards = tr("The environment was not changed.");
    if (result) {
        notice().inform(tr("The environment is ready."));
        if (!m_isVisiting)
            m_gpuTest = gpuTestJob({.prefix = m_builtPrefix, .arch = m_plan.arch}, m_plan.packages, m_choices);
    } else if (m_build->wasCancelled()) {
        notice().inform((tr("Cancelled.") + u' ' + afterwards).trimmed());
    } else {
        notice().warn((result.error().text() + u'\n' + afterwards).trimmed());
    }
    replan();
}

} // namespace cloister
