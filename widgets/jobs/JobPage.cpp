#include "widgets/jobs/JobPage.h"

#include "base/Text.h"
#include "cluster/apps/AppWording.h"
#include "cluster/jobs/ArrayTasks.h"
#include "cluster/jobs/JobEfficiency.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "model/Inventory.h"
#include "widgets/jobs/JobColumns.h"

#include <utility>

namespace cloister {

JobPage::JobPage(JobController &controller)
    : Page(controller.cluster(), tr("Job"))
    , m_controller(controller)
    , m_notice(new Notice)
    , m_explanation(new Notice)
    , m_icon(new IconView(20))
    , m_title(new ElidedLabel("heading"))
    , m_task(new QComboBox)
    , m_taskMenu(makeMenuButton(tr("This task"), "taskActions", [this](QMenu &menu) { fillTaskMenu(menu); }))
    , m_open(makeButton({}, "enterJob", "primary"))
    , m_buttons(new JobButtons(controller, *m_notice))
    , m_facts(new FactList)
    , m_folder(makeButton(tr("Open its folder"), "openJobFolder", "link"))
    , m_advice(makeParagraph())
    , m_awaited(new AwaitedJobs(controller.cluster().jobs()))
    , m_taskTable(new TaskTable(controller, *m_notice))
    , m_outputs(new JobOutputs(controller, *m_notice, m_taskTable))
{
    m_waysIn = makeWaysIn();
    m_task->setObjectName("task");
    m_task->setAccessibleName(tr("Which task to show"));
    QPushButton *back = makeButton(tr("All jobs"), "allJobs", "link");
    QPushButton *resize = makeButton(tr("Run again with these sizes…"), "rightSize");
    m_nextTime = makePanel(makeColumn({makeLabel(tr("Next time"), "strong"), m_advice, resize}, 6));

    QFrame *card = makeCard(makeColumn({makeScrolling(
        makeColumn({m_task, m_facts, m_awaited, makeRow({m_folder, nullptr}), m_nextTime, nullptr}, gap))}));
    setWidthInCharacters(card, 46);
    m_state = new StateView(
        makePanel(makeColumn({makeRow({m_icon, m_title, back, nullptr, m_open, m_waysIn, m_taskMenu, m_buttons}),
                              m_notice, m_explanation, stretched(makeRow({card, stretched(m_outputs)}, gap))})));
    setContent(makeColumn({m_state}));

    connect(back, &QPushButton::clicked, this, [this] { emit pageRequested("jobs", m_key); });
    connect(m_state, &StateView::actionClicked, back, &QPushButton::click);
    connect(m_open, &QPushButton::clicked, this, [this] { m_controller.open(shownTask()); });
    connect(resize, &QPushButton::clicked, this, [this] { m_controller.runAgain({whole()}, *m_notice, m_rightSize); });
    connect(m_task, &QComboBox::currentIndexChanged, this, [this] {
        m_chosenTask = m_task->currentData().toString();
        presentIfShown();
    });
    connect(m_folder, &QPushButton::clicked, this,
            [this] { emit pageRequested("files", pathText(shownTask().folder)); });
    connect(m_outputs, &JobOutputs::pageRequested, this, &Page::pageRequested);
    connect(m_outputs, &JobOutputs::learnedMore, this, &JobPage::presentIfShown, Qt::QueuedConnection);
    connect(m_outputs, &JobOutputs::widthNeedChanged, card,
            [this, card] { card->setHidden(m_outputs->needsFullWidth()); });
    connect(m_awaited, &AwaitedJobs::chosen, this, &JobPage::reveal);
    const auto chooseTask = [this](const QString &id) { m_task->setCurrentIndex(std::max(0, m_task->findData(id))); };
    connect(m_taskTable, &TaskTable::taskSelected, this, chooseTask, Qt::QueuedConnection);
    connect(m_taskTable, &TaskTable::taskOpened, this, [this, chooseTask](const QString &id) {
        chooseTask(id);
        m_outputs->showOutput();
    });
    connect(&controller.apps().running(), &RunningApps::changed, this, &JobPage::presentIfShown);
    connect(&controller.alerts(), &JobAlerts::changed, this, &JobPage::presentIfShown);
    connect(this, &Page::shownChanged, this, [this](bool isShown) {
        m_controller.gpus().setJobsInView(this, isShown);
        // The user has seen how it ended.
        if (!isShown && whole().hasEnded()) {
            for (const Alert::Kind kind : {Alert::Kind::Ended, Alert::Kind::Failed})
                m_controller.alerts().dismiss({.kind = kind, .jobId = m_key});
        }
    });
    setFeeds({&cluster().myJobs()});
}

void JobPage::reveal(const QString &key)
{
    if (std::exchange(m_key, key) != key) {
        const QSignalBlocker blocker(m_task);
        m_tasks.clear();
        m_task->clear();
        m_notice->hide();
        m_askedHowItEnded = false;
        m_origin.reset();
        m_originAskedAt.reset();
        m_originQuestion.reset();
        m_awaited->setIds({});
        m_outputs->reset();
    }
    presentIfShown();
}

void JobPage::present()
{
    gatherTasks();
    if (m_tasks.isEmpty()) {
        const bool isLooking =
            cluster().myJobs().isLoading() || cluster().myJobs().isExpired() || !cluster().history().isSettled();
        m_state->showMessage(
            {"wait",
             isLooking ? tr("Looking for job %1…").arg(m_key) : tr("Slurm no longer lists job %1").arg(m_key),
             {},
             tr("All jobs")});
        return;
    }
    listTasks();
    const Job whole = this->whole();
    Job task = shownTask();
    findOrigin(whole.isFoldedArray() ? m_tasks.last() : task);
    if (m_origin && !whole.isFoldedArray())
        task.restarts = std::max(task.restarts, m_origin->restarts);
    m_icon->setIcon(stateIcon(whole));
    const bool canEnter = task.isRunning() && task.user == cluster().identity().user && cluster().isOnline();
    m_title->setText(whole.isFoldedArray()
                         ? tr("%1: %2").arg(jobTitle(whole), whole.taskStates.size() > 1
                                                                 ? progressText(whole)
                                                                 : tr("%n task(s)", nullptr, int(whole.taskCount)))
                         : jobTitle(whole));
    m_task->setVisible(whole.isFoldedArray());
    m_taskMenu->setVisible(whole.isFoldedArray());
    const RunningApp *app = m_controller.apps().running().ownerOf(task.id);
    m_open->setText(app ? withoutMnemonics(tr("Open %1").arg(app->title())) : tr("Enter its shell"));
    m_open->setVisible(canEnter && (app ? !app->isOver() : task.isKeptShell()));
    m_open->setEnabled(!app || app->isReady() || app->failure());
    m_waysIn->setVisible(canEnter);
    m_buttons->setJobs({whole});
    m_facts->setFacts(jobFacts(task) + FactList::Facts{{tr("When submitted"), cluster().jobs().remarks(whole.id)}});
    m_folder->setHidden(task.folder.isEmpty());
    m_state->showContent();
    m_outputs->present(task);
    m_outputs->presentOrigin(m_origin);
    if (whole.isFoldedArray())
        m_taskTable->present(m_tasks, m_origin ? std::optional(m_origin->logPattern) : std::nullopt);
    explain(task);
    presentRightSize();
}

QPushButton *JobPage::makeWaysIn()
{
    return makeMenuButton(tr("Connect"), "waysIn", [this](QMenu &menu) {
        const Job job = shownTask();
        menu.addAction(tr("Open a new shell in it"), this, [this, job] { m_controller.openNewShell(job); });
        AppController &apps = m_controller.apps();
        menu.addAction(tr("Start an app in it…"), this,
                       [this, job] { emit pageRequested("app-wizard", u' ' + AppPlace{.job = job.id}.key()); });
        menu.addAction(tr("Forward a port…"), this, [&apps, job] { apps.showPorts(job); });
        menu.addSeparator();
        menu.addAction(tr("Open in VS Code"), this, [this, &apps, job] { apps.openInVsCode(job, *m_notice); });
        menu.addAction(tr("Use it from ssh, scp and rsync"), this,
                       [this, &apps, job] { apps.setUpSsh(job, *m_notice); });
        if (RunningApp *app = apps.running().ownerOf(job.id); app && app->isReady()) {
            menu.addSeparator();
            menu.addAction(withoutMnemonics(tr("Copy the link to %1").arg(app->title())), app,
                           [this, &apps, app] { apps.copyLink(*app, *m_notice); });
        }
    });
}

void JobPage::gatherTasks()
{
    if (m_tasks.isEmpty() || isAnothers()) {
        if (const QList<Job> listed = tasksOf(m_key, cluster().allJobs().value()); !listed.isEmpty())
            m_tasks = mergeQueuedTasks(m_tasks, listed);
    }
    QList<Job> ended = tasksOf(m_key, cluster().history().value());
    ended.removeIf([](const Job &task) { return !task.hasEnded(); });
    m_tasks = mergeTasks(m_tasks, ended);
    const QList<Job> queued = tasksOf(m_key, cluster().jobs().endedTasks().addedTo(cluster().myJobs().value()));
    const bool isQueued = !queued.isEmpty();
    if (isQueued)
        m_tasks = mergeQueuedTasks(m_tasks, queued);
    nameJobGpus(m_tasks, cluster().nodes().value());

    QList<Feed *> wanted{&cluster().myJobs()};
    if (!isAnothers() && !cluster().myJobs().isLoading() && (!isQueued || m_tasks.first().id != m_key))
        wanted << &cluster().history();
    if (wanted != feeds())
        QMetaObject::invokeMethod(this, [this, wanted] { setFeeds(wanted); }, Qt::QueuedConnection);

    // Accounting may be missing, or a moment behind the controller.
    const bool isUnexplained =
        !isQueued && !isAnothers() && (m_tasks.isEmpty() || !std::ranges::all_of(m_tasks, &Job::hasEnded));
    if (isUnexplained && !m_key.isEmpty() && !cluster().myJobs().isLoading() && !std::exchange(m_askedHowItEnded, true))
        askHowItEnded();
    m_askedHowItEnded = m_askedHowItEnded && !isQueued;
}

void JobPage::askHowItEnded()
{
    whenDone(cluster().jobs().findRecent(QStringList(), this), [this](const Result<QList<Job>> &recent) {
        if (recent)
            m_tasks = mergeQueuedTasks(m_tasks, tasksOf(m_key, *recent));
        cluster().history().expire();
        presentIfShown();
    });
}

bool JobPage::isAnothers() const
{
    return !m_tasks.isEmpty() && m_tasks.first().user != cluster().identity().user;
}

// Once, and again when a job that was running is back in the queue.
void JobPage::findOrigin(const Job &job)
{
    const std::optional<Job::Phase> before = std::exchange(m_originAskedAt, job.phase);
    const bool hasRestarted = job.isWaiting() && before != job.phase && m_tasks.size() == 1;
    if (before && !hasRestarted)
        return;
    m_originQuestion = std::make_unique<QObject>();
    whenDone(findJobOrigin(cluster(), job, m_originQuestion.get()), [this](const JobOrigin &origin) {
        m_origin = origin;
        m_awaited->setIds(origin.awaitedJobs);
        presentIfShown();
    });
}

void JobPage::listTasks()
{
    constexpr qsizetype mostListed = 2000;
    const QSignalBlocker blocker(m_task);

    const int count = int(std::min(m_tasks.size(), mostListed));
    while (m_task->count() > count)
        m_task->removeItem(m_task->count() - 1);
    for (int row = 0; row < count; ++row) {
        if (row == m_task->count())
            m_task->addItem({});
        m_task->setItemText(row, tr("Task %1: %2").arg(m_tasks[row].taskText(), stateText(m_tasks[row]).toLower()));
        m_task->setItemData(row, m_tasks[row].id);
    }
    const auto failed = std::ranges::find_if(m_tasks, &Job::hasFailed);
    const int chosen = m_task->findData(m_chosenTask);
    m_task->setCurrentIndex(std::max(0, chosen < 0 && failed != m_tasks.end() ? m_task->findData(failed->id) : chosen));
}

void JobPage::fillTaskMenu(QMenu &menu)
{
    const Job task = shownTask();
    menu.addAction(tr("Cancel task %1…").arg(task.taskText()), this,
                   [this, task] { m_controller.control(JobAction::Cancel, {task}, *m_notice); })
        ->setEnabled(!task.hasEnded());
    menu.addAction(tr("Run task %1 again…").arg(task.taskText()), this, [this, task] {
        m_controller.runAgain({whole()}, *m_notice, {{"array", task.taskText().remove(u'[').remove(u']')}});
    });
}

Job JobPage::whole() const
{
    return m_tasks.value(0).id == m_key ? m_tasks.value(0) : foldArrays(m_tasks).value(0);
}

Job JobPage::shownTask() const
{
    return m_tasks.value(m_task->currentIndex());
}

void JobPage::explain(const Job &job)
{
    const RunningApp *app = m_controller.apps().running().ownerOf(job.id);
    const QString idle = job.isRunning() ? idleGpusText(m_outputs->gpuHistory()) : QString();
    if (app && app->failure()) {
        m_explanation->showFailure(app->failure());
    } else if (job.isWaiting() || job.hasEnded()) {
        explainWaitOrEnd(job, app);
    } else if (!idle.isEmpty()) {
        m_explanation->warn(idle + u' ' + tr("Others may be waiting for them, and your project is charged for all."));
    } else if (app) {
        m_explanation->inform(app->isReady()
                                  ? tr("%1 is ready. Cancel the job when you have finished.").arg(app->title())
                                  : tr("%1: %2").arg(app->title(), appStateText(*app, job)));
    } else {
        m_explanation->hide();
    }
}

void JobPage::explainWaitOrEnd(const Job &job, const RunningApp *app)
{
    const Explanation why = job.isWaiting() ? explainWait(job) : m_outputs->diagnosis().value_or(explainOutcome(job));
    QString text =
        (job.isWaiting()
             ? tr("Waiting: %1. %2").arg(why.brief, (cluster().jobs().limitOf(job) + u' ' + why.advice).trimmed())
             : u"%1. %2"_s.arg(sentenceCase(why.brief), why.advice));
    if (job.isWaiting() && job.restarts > 0)
        text = tr("It is back in the queue for restart %1. Slurm holds it for about two minutes, and then it waits "
                  "its turn.")
                   .arg(job.restarts);
    if (job.isWaiting() && app && app->origin().isNew)
        text += u' ' + tr("%1 opens by itself once it starts.").arg(app->title());
    if (job.id != m_key)
        text = tr("Task %1. %2").arg(job.taskText(), text);
    if (job.hasFailed() && why.needsAction)
        m_explanation->showError(text);
    else if (why.needsAction)
        m_explanation->warn(text);
    else
        m_explanation->inform(text);
}

void JobPage::presentRightSize()
{
    const RightSize size = rightSize(mostDemanding(m_tasks),
                                     m_tasks.size() == 1 ? m_outputs->gpuHistory() : GpuHistory(), cluster().site());
    m_rightSize = size.changes;
    m_advice->setText(size.reasons.join(u'\n'));
    // A run that an error cut short says nothing about what the work needs.
    m_nextTime->setHidden(size.changes.isEmpty() || m_outputs->diagnosis().has_value());
}

} // namespace cloister
