#include "widgets/jobs/JobOutputs.h"

#include "base/Text.h"
#include "widgets/files/FileLink.h"

#include <QTabBar>

#include <utility>

namespace cloister {

JobOutputs::JobOutputs(JobController &controller, Notice &notice, QWidget *tasks)
    : m_controller(controller)
    , m_tabs(new QTabWidget)
    , m_tasks(tasks)
    , m_output(new SearchableLog(controller.cluster()))
    , m_errors(new SearchableLog(controller.cluster()))
    , m_figures(new FigureCharts(controller.cluster()))
    , m_gpus(new GpuCharts(notice, [this] { return gpuHistory(); }))
    , m_gpuState(new StateView(m_gpus))
    , m_charts(makeScrolling(makeColumn({stretched(m_figures), stretched(m_gpuState, 2)}, gap)))
    , m_command(makeParagraph({}, "muted"))
    , m_script(new ScriptView)
    , m_scriptState(new StateView(m_script))
    , m_files(new JobFiles(controller.cluster()))
{
    addWidget(m_tabs);
    setChildrenCollapsible(false);
    setHandleWidth(gap);
    m_tabs->addTab(m_tasks, tr("Tasks"));
    m_tabs->addTab(m_output, tr("Output"));
    m_tabs->addTab(m_errors, tr("Errors"));
    m_tabs->addTab(m_charts, tr("Charts"));
    m_tabs->addTab(makePanel(makeColumn({stretched(m_scriptState), m_command}, 4)), tr("Script"));
    m_tabs->addTab(m_files, tr("Files"));
    m_tabs->tabBar()->setAccessibleName(tr("The job's output and readings"));
    QPushButton *beside = makeButton(tr("Charts alongside"), "chartsBeside", "tab");
    beside->setCheckable(true);
    m_tabs->setCornerWidget(beside);

    connect(beside, &QPushButton::toggled, this, &JobOutputs::placeCharts);
    connect(m_files, &JobFiles::fileChosen, this, [this](const PathText &path) {
        emit pageRequested("files", FileLink{.path = path, .jobId = m_job.id}.key());
    });
    connect(m_files, &JobFiles::folderChosen, this,
            [this](const PathText &path) { emit pageRequested("files", path); });
    for (SearchableLog *log : {m_output, m_errors}) {
        connect(log, &SearchableLog::sourceClicked, this, [this](const SourceLink &link) {
            const PathText path = pathText(QDir::cleanPath(pathFrom(m_job.folder, link.path)));
            emit pageRequested("files", FileLink{path, link.line, m_job.id}.key());
        });
    }
    connect(m_tabs, &QTabWidget::currentChanged, this, &JobOutputs::presentGpus);
    connect(m_tabs, &QTabWidget::currentChanged, this, &JobOutputs::widthNeedChanged);
    connect(&controller.gpus(), &GpuWatch::sampled, this, [this](const QString &id) {
        if (id == m_job.id && isVisible())
            presentGpus();
    });
    connect(&controller.gpus(), &GpuWatch::subjectsChanged, this, &JobOutputs::presentGpus);
    connect(m_gpuState, &StateView::actionClicked, this, [this] { m_controller.gpus().watch(m_job.id); });
}

void JobOutputs::present(const Job &job)
{
    const Job before = std::exchange(m_job, job);
    const bool isOther = before.id != job.id;
    if (isOther) {
        m_logs.reset();
        m_recorded = {};
    }
    const bool isMine = job.user == m_controller.cluster().identity().user;
    const bool mayHaveMoved =
        isOther || before.state != job.state || before.restarts != job.restarts || (m_logs && !*m_logs);
    if (mayHaveMoved) {
        m_questions = std::make_unique<QObject>();
        m_diagnosis.reset();
    }
    if (mayHaveMoved && isMine && (!job.isWaiting() || job.restarts > 0)) {
        launch(inspectLogs());
        m_controller.gpus().recall(job, m_questions.get(), [this](const GpuHistory &history) {
            m_recorded = history;
            presentGpus();
            emit learnedMore();
        });
    }

    const bool isTask = !job.arrayId().isEmpty();
    m_tabs->setTabVisible(m_tabs->indexOf(m_tasks), isTask);
    m_tabs->setTabVisible(m_tabs->indexOf(m_files),
                          isMine && !job.isWaiting() && job.startTime.isValid() && !job.folder.isEmpty());
    if (std::exchange(m_isNew, false)) {
        m_tabs->setCurrentWidget(isTask ? m_tasks : m_output);
        emit widthNeedChanged();
    }
    m_files->present(job);
    presentLogs();
    presentGpus();
}

void JobOutputs::presentOrigin(const std::optional<JobOrigin> &origin)
{
    const JobOrigin known = origin.value_or(JobOrigin());
    m_command->setText(known.command.isEmpty() ? QString() : tr("Submitted with: %1").arg(excerpt(known.command)));
    m_script->setScript(known.script);
    if (!origin)
        m_scriptState->showMessage({.icon = "wait", .title = tr("Loading…")});
    else if (m_job.isInteractive && known.script.isEmpty())
        m_scriptState->showMessage({.icon = "terminal", .title = tr("An interactive job has no script")});
    else if (known.script.isEmpty())
        m_scriptState->showMessage(
            {"file", tr("Its script is not available"),
             tr("Slurm shows a script only to its owner, and usually forgets it a few minutes after the job ends. "
                "Cloister keeps those that you submit with it.")});
    else
        m_scriptState->showContent();
}

bool JobOutputs::needsFullWidth() const
{
    return m_tabs->currentWidget() == m_tasks || count() > 1;
}

Task<> JobOutputs::inspectLogs()
{
    const Result<JobLogs> logs = co_await findJobLogs(m_controller.cluster(), m_job, m_questions.get());
    m_logs = logs;
    presentLogs();
    presentGpus();
    const bool hasFailed = m_job.phase == Job::Phase::Failed;
    if (!logs || logs->isInteractive || (!hasFailed && m_job.phase != Job::Phase::Completed) || m_job.ranOutOfMemory)
        co_return;
    m_diagnosis = co_await diagnoseEnding(m_controller.cluster(), *logs, hasFailed, m_questions.get());
    if (m_diagnosis)
        emit learnedMore();
}

void JobOutputs::placeCharts(bool isBeside)
{
    if (isBeside) {
        if (m_tabs->currentWidget() == m_charts)
            showOutput();
        m_tabs->removeTab(m_tabs->indexOf(m_charts));
        addWidget(m_charts);
        m_charts->show();
        setSizes({width(), width()});
    } else {
        m_charts->setParent(nullptr);
        m_tabs->insertTab(m_tabs->indexOf(m_errors) + 1, m_charts, tr("Charts"));
    }
    presentGpus();
    emit widthNeedChanged();
}

// An empty ID would name the host's own.
const GpuWatch::Subject *JobOutputs::liveGpus() const
{
    return m_job.id.isEmpty() ? nullptr : m_controller.gpus().subject(m_job.id);
}

const GpuHistory &JobOutputs::gpuHistory() const
{
    const GpuWatch::Subject *live = liveGpus();
    return live && !live->history.isEmpty() ? live->history : m_recorded;
}

void JobOutputs::presentLogs()
{
    const JobLogs logs = m_logs ? m_logs->value_or(JobLogs()) : JobLogs();
    m_tabs->setTabVisible(m_tabs->indexOf(m_errors), !logs.error.isEmpty());
    m_figures->present(logs.isInteractive ? JobLogs() : logs, !m_job.hasEnded());
    m_errors->showLog(logs.error, !m_job.hasEnded());
    if (m_job.user != m_controller.cluster().identity().user)
        m_output->showMessage(
            {"jobs", tr("This is %1's job").arg(m_job.user), tr("Only your own jobs' logs are shown.")});
    else if ((m_job.isWaiting() && m_job.restarts == 0) || (m_job.hasEnded() && m_job.nodes.isEmpty()))
        m_output->showMessage({"wait", m_job.isWaiting() ? tr("It has not started") : tr("It never started"),
                               m_job.isWaiting() ? tr("Its output will appear here.") : QString()});
    else if (!m_logs)
        m_output->showMessage({.icon = "wait", .title = tr("Loading…")});
    else if (!*m_logs)
        m_output->showMessage({"warning", tr("Its log could not be found"), m_logs->error().text()});
    else if (logs.isInteractive)
        m_output->showMessage(
            {"terminal", tr("An interactive job has no log"), tr("Its output goes to its terminal.")});
    else
        m_output->showLog(logs.output, !m_job.hasEnded());
}

void JobOutputs::presentGpus()
{
    const bool hasLog = m_logs && *m_logs && !(*m_logs)->isInteractive;
    m_gpuState->setVisible(m_job.hasAccelerators() || !hasLog);
    if (m_tabs->currentWidget() != m_charts && count() == 1)
        return;
    const GpuWatch::Subject *live = liveGpus();
    if (!m_job.hasAccelerators()) {
        m_gpuState->showMessage({"gpus", tr("Nothing to chart"), tr("This job has no GPUs, and no log so far.")});
    } else if (!gpuHistory().isEmpty()) {
        m_gpus->present();
        m_gpuState->showContent();
    } else if (live && live->failure) {
        m_gpuState->showFailure(*live->failure, m_controller.gpus().watchAgainText(m_job.id));
    } else if (live && live->isWatched) {
        m_gpuState->showMessage({.icon = "wait", .title = tr("Waiting for the first reading…")});
    } else {
        m_gpuState->showMessage({"gpus", tr("No GPU readings"),
                                 tr("Readings are recorded only while Cloister is open and watching the job."),
                                 live ? tr("Watch it") : QString()});
    }
}

} // namespace cloister
