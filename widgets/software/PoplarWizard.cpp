#include "widgets/software/PoplarWizard.h"

#include "base/Text.h"
#include "cluster/software/PoplarCheck.h"
#include "cluster/software/Sdks.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/PathPicker.h"

#include <QTabWidget>

namespace cloister {

PoplarWizard::PoplarWizard(Cluster &cluster)
    : WizardPage(cluster, tr("Install a Poplar SDK"))
    , m_log(new TerminalView(TerminalView::Use::Log))
    , m_progress(new QProgressBar)
    , m_check(makeButton(tr("Check"), "check"))
    , m_cancel(makeButton(tr("Cancel"), "cancelInstall"))
    , m_job(makeButton(tr("Use in a job"), "useSdk"))
    , m_terminal(makeButton(tr("Use in a terminal"), "sdkTerminal", "primary"))
{
    addFields();
    offerPaths(form().row("folder").editor(), cluster, Wanted::Folder);
    addLogPane(m_log, m_progress);
    addCheckAndCancel(m_check, m_cancel);
    for (QPushButton *button : {m_job, m_terminal})
        buttons().addWidget(button);

    connect(&form(), &FormGrid::edited, this, [this](const QString &field) {
        if (field == u"tarball")
            launch(readTarball(400ms));
        else
            followEdit();
    });
    connect(m_check, &QPushButton::clicked, this, [this] { launch(check(false)); });
    connect(&runButton(), &QPushButton::clicked, this, [this] { launch(check(true)); });
    connect(m_cancel, &QPushButton::clicked, this, &PoplarWizard::cancel);
    connect(m_job, &QPushButton::clicked, this, [this] { emit jobRequested(m_plan.sdk); });
    connect(m_terminal, &QPushButton::clicked, this, [this] {
        emit terminalRequested(sdkTerminal(this->cluster(), {m_plan.sdk, m_plan.tarball.build}, m_plan.framework));
    });
    setFeeds({&cluster.sdks(), &cluster.associations(), &cluster.environments()});
}

void PoplarWizard::present()
{
    QList<FormGrid::Option> pythons;
    for (const Environment &item : cluster().environments().value()) {
        if (!item.python.isEmpty())
            pythons << FormGrid::Option{item.prefix + "/bin/python"_L1,
                                        tr("Python %1 of %2").arg(item.python, item.name())};
    }
    form().row("python").setOptions(pythons);
    replan();
}

void PoplarWizard::addFields()
{
    QPushButton *choose = makeButton(tr("Choose…"), "chooseTarball");
    QPushButton *download = makeButton(tr("Download from Graphcore"), "downloadSdk", "link");
    download->setToolTip(poplarDownloads);
    connect(choose, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Choose a Poplar SDK's tarball"), [this](const QString &path) { takeTarball(path); });
    });
    connect(download, &QPushButton::clicked, this, [this] { openInBrowser(this, QUrl(poplarDownloads)); });
    QVBoxLayout *offers = makeColumn({makeRow({choose, download, nullptr}, gap)});
    offers->setContentsMargins(0, 4, 0, 6);
    if (cluster().site().isSimulated()) {
        QPushButton *madeUp = makeButton(tr("Use a sample tarball"), "madeUpTarball", "link");
        connect(madeUp, &QPushButton::clicked, this, [this] { takeTarball(madeUpTarball); });
        offers->addLayout(makeRow({madeUp, nullptr}));
    }

    QStringList titles{tr("None")};
    for (const QString &framework : poplarFrameworks())
        titles << frameworkTitle(framework);
    form().addText("tarball", tr("Tarball"), "poplar_sdk-….tar.gz");
    form().addBelow(makePanel(offers));
    form().addText("folder", tr("Unpack into"));
    form().addSegments("framework", tr("Environment"), QStringList{"none"} + poplarFrameworks(), titles);
    form().addEditableChoice("python", tr("Python"));
    form().setValue("framework", "none");
}

void PoplarWizard::takeTarball(const QString &path)
{
    form().setValue("tarball", path);
    launch(readTarball());
}

Task<> PoplarWizard::readTarball(std::chrono::milliseconds pause)
{
    m_tarball.reset();
    m_reading = std::make_unique<QObject>();
    followEdit();
    co_await sleepFor(pause, m_reading.get());
    if (const QString path = form().value("tarball"); !path.isEmpty()) {
        whenDone(readPoplarTarball(path, cluster().site(), m_reading.get()),
                 [this](const Result<PoplarTarball> &tarball) {
                     m_tarball = tarball;
                     replan();
                 });
    }
}

void PoplarWizard::followEdit()
{
    m_checking.reset();
    m_report.reset();
    m_stage = Stage::Editing;
    notice().hide();
    panes().setCurrentIndex(ScriptPane);
    replan();
}

void PoplarWizard::replan()
{
    PoplarForm typed{.folder = form().value("folder")};
    if (poplarFrameworks().contains(form().value("framework"))) {
        typed.framework = form().value("framework");
        typed.python = form().value("python");
    }
    const Result<PoplarTarball> tarball = m_tarball.value_or(PoplarTarball());
    m_plan = planPoplar(typed, tarball.value_or(PoplarTarball()), cluster().choices());
    describeFields();

    Plan shown = m_plan;
    if (!tarball)
        shown.problems.prepend({"tarball", tarball.error().text()});
    // With no field, it holds the buttons back and says nothing.
    if (!m_tarball)
        shown.problems << FieldProblem();
    const bool canRun = shown.isRunnable() && cluster().isOnline() && isReady();
    if (m_report && m_stage == Stage::Editing)
        shown.problems = m_report->problems + shown.problems;
    showPlan(shown, "install-poplar.sh");

    const bool isBusy = m_stage == Stage::Checking || m_stage == Stage::Installing;
    runButton().setText(hasWarned() ? tr("Install anyway") : tr("Install"));
    // What the host refused a moment ago it may accept now.
    for (QPushButton *button : {&runButton(), m_check}) {
        button->setEnabled(canRun);
        button->setVisible(m_stage == Stage::Editing);
    }
    m_cancel->setVisible(isBusy);
    m_job->setVisible(m_stage == Stage::Installed && cluster().takesJobs());
    m_terminal->setVisible(m_stage == Stage::Installed);
    form().setEnabled(!isBusy);
}

void PoplarWizard::describeFields()
{
    QString about = tr("Reading all of it…");
    if (form().value("tarball").isEmpty())
        about = tr("Graphcore's site needs a login, so download the SDK to this computer first.");
    else if (m_tarball && *m_tarball)
        about = describeTarball(m_plan.tarball);
    form().row("tarball").setHint(about);
    form().row("folder").setPlaceholder(usualSdkFolder(cluster().choices()));
    form().row("folder").setHint(
        tr("On %1. The SDK gets a folder of its own in it.").arg(cluster().identity().shortHostName()));
    form().row("framework").setHint(tr("A Python environment from the SDK's wheels. Installing it again can add one."));
    form().row("python").setVisible(!m_plan.framework.isEmpty());
    form().row("python").setPlaceholder(m_plan.python);
    form().row("python").setHint(
        m_plan.pythonVersion.isEmpty() ? QString() : tr("The wheel needs Python %1.").arg(m_plan.pythonVersion));
}

Task<> PoplarWizard::check(bool thenInstall)
{
    const bool wasWarned = hasWarned();
    m_stage = Stage::Checking;
    m_checking = std::make_unique<QObject>();
    notice().inform(tr("Looking at %1…").arg(cluster().identity().shortHostName()));
    replan();

    const auto report = co_await checkPoplar(cluster().connection(), m_plan, cluster().choices(), m_checking.get());
    m_stage = Stage::Editing;
    m_report = report ? std::optional(*report) : std::nullopt;
    if (!report)
        notice().showFailure(report.error());
    else if (thenInstall && report->isRunnable() && (wasWarned || report->problems.isEmpty()))
        install();
    else if (report->problems.isEmpty())
        notice().inform(report->facts.join(u'\n'));
    else
        notice().warn(
            (QStringList{tr("See the notes in the form. Nothing has been sent.")} + report->facts).join(u'\n'));
    replan();
}

void PoplarWizard::install()
{
    m_install = std::make_unique<PoplarInstall>(cluster(), m_plan);
    connect(m_install.get(), &PoplarInstall::logged, m_log, &TerminalView::feed);
    connect(m_install.get(), &PoplarInstall::finished, this, &PoplarWizard::finishInstall);
    connect(m_install.get(), &PoplarInstall::uploadProgressed, this, [this](double fraction, const QString &words) {
        m_progress->setRange(0, 1000);
        m_progress->setValue(qRound(fraction * m_progress->maximum()));
        notice().inform(words);
    });
    connect(m_install.get(), &PoplarInstall::interrupted, this, [this](const QString &words) {
        notice().warn(words + u'\n' + tr("The upload continues when you log in again."));
    });
    connect(m_install.get(), &PoplarInstall::stepStarted, this, [this](const QString &title) {
        m_progress->setRange(0, 0);
        notice().inform(title + u'…');
    });
    m_stage = Stage::Installing;
    m_log->clear();
    m_progress->setRange(0, 0);
    m_progress->show();
    showPane(LogPane);
    notice().inform(tr("Starting…"));
    m_install->start();
}

void PoplarWizard::finishInstall(const Result<void> &result)
{
    m_progress->hide();
    m_stage = result ? Stage::Installed : Stage::Editing;
    notice().report(result, tr("The SDK is installed, and popc and poprun work."));
    replan();
}

void PoplarWizard::cancel()
{
    const bool wasInstalling = isInstalling();
    m_install.reset();
    m_progress->hide();
    followEdit();
    if (wasInstalling) {
        cluster().sdks().expire();
        notice().inform(tr("Cancelled. Install it again to continue where it stopped."));
    }
}

} // namespace cloister
