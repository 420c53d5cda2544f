#include "widgets/jobs/JobController.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobWait.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/usage/UsageWording.h"
#include "model/Sweep.h"
#include "widgets/parts/Dialogs.h"

#include <QApplication>

namespace cloister {

JobController::JobController(Cluster &cluster, QWidget *window)
    : m_cluster(cluster)
    , m_window(window)
    , m_gpus(cluster.jobs())
    , m_alerts(cluster.jobs(), m_gpus)
    , m_apps(cluster, m_gpus, m_notifier, window)
    , m_submitter(cluster.jobs())
    , m_projects(cluster)
{
    connect(&m_projects, &Projects::fellBehind, this, [this](const ProjectSync *sync) {
        m_notifier.show(tr("Not all changes to %1 were sent").arg(sync->name()), tr("Open Files → Sync to see which."));
    });
    connect(&m_apps, &AppController::pageRequested, this, &JobController::pageRequested);
    connect(&m_alerts, &JobAlerts::raised, this, [this](const Alert &alert) {
        const Site &site = m_cluster.site();
        m_notifier.show(site.isSimulated() ? tr("%1 (simulated)").arg(alert.title)
                                           : tr("%1 on %2").arg(alert.title, site.name),
                        alert.text);
        if (alert.isWarning())
            QApplication::alert(m_window->window());
    });
}

void JobController::open(const Job &job)
{
    if (job.isRunning() && job.isKeptShell()) {
        emit terminalRequested(jobTerminal(m_cluster, job));
        return;
    }
    emit pageRequested("job", job.id);
    if (RunningApp *app = m_apps.running().ownerOf(job.id))
        m_apps.open(*app);
}

void JobController::openNewShell(const Job &job)
{
    emit terminalRequested(jobTerminal(m_cluster, job, true));
}

void JobController::repeatLastJob()
{
    emit formRequested(lastJobForm(m_cluster).value_or(JobForm()));
}

void JobController::follow(const QString &jobId, const JobForm &form)
{
    emit pageRequested("job", jobId);
    if (form.kind == JobForm::Kind::App)
        m_apps.running().expect(jobId, form);
    if (form.kind != JobForm::Kind::Shell)
        return;
    auto *wait = new JobWait(m_cluster.jobs(), jobId, this);
    connect(wait, &JobWait::vanished, wait, &QObject::deleteLater);
    connect(wait, &JobWait::started, this, [this, wait](const Job &job) {
        wait->deleteLater();
        if (job.isKeptShell())
            open(job);
    });
}

void JobController::control(JobAction action, const QList<Job> &jobs, Notice &notice)
{
    QStringList ids;
    for (const Job &job : jobs)
        ids << job.id;
    QString what = tr("%n job(s)", nullptr, int(jobs.size()));
    if (jobs.size() == 1)
        what = (jobs.first().isFoldedArray() ? tr("every task of array %1, “%2”") : tr("job %1, “%2”"))
                   .arg(ids.first(), jobs.first().name);
    const QList<QStringList> words{
        {tr("Cancel %1?"), tr("Work that is not saved is lost."), tr("Cancel job"), tr("Keep the job")},
        {tr("Hold %1?"), tr("It stays in the queue, and does not start until you release it."), tr("Hold"),
         tr("Leave it")},
        {tr("Release %1?"), tr("It may then start."), tr("Release"), tr("Leave it")}};
    const QStringList &said = words[qToUnderlying(action)];
    confirm(m_window, said[0].arg(what),
            tr("%1 This runs:\n%2").arg(said[1], excerpt(m_cluster.jobs().controlCommand(action, ids))), said[2],
            said[3], [this, action, ids, &notice] {
                whenDone(m_cluster.jobs().control(action, ids, &notice),
                         [&notice](const Result<void> &result) { notice.showFailure(failureIn(result)); });
            });
}

void JobController::runAgain(const QList<Job> &jobs, Notice &notice, const JobForm::Values &changes)
{
    if (jobs.size() > 1)
        launch(offerToSubmitAgain(jobs, notice));
    else
        whenDone(recallJobForm(m_cluster, jobs.first(), this),
                 [this, changes](const JobForm &form) { emit formRequested(form.with(changes)); });
}

void JobController::runTasksAgain(const Job &array, const QList<int> &tasks, Notice &notice)
{
    launch(offerTasksAgain(array, tasks, notice));
}

QList<Job> JobController::keptJobs() const
{
    QList<Job> jobs = m_cluster.myJobs().value();
    jobs.removeIf(
        [](const Job &job) { return !(job.isApp() || job.isKeptShell()) || !(job.isRunning() || job.isWaiting()); });
    return jobs;
}

Task<> JobController::offerToSubmitAgain(QList<Job> jobs, Notice &notice)
{
    QList<JobForm> forms;
    QStringList scripts;
    for (const Job &job : std::as_const(jobs)) {
        const JobForm form = co_await recallJobForm(m_cluster, job, &notice);
        if (form.kind != JobForm::Kind::Batch || form.command.isEmpty()) {
            notice.warn(tr("Job %1 is interactive, or %2 no longer has its script. Run it again by itself.")
                            .arg(job.id, m_cluster.scheduler().name()));
            co_return;
        }
        forms << form;
        scripts << planJob(form, m_cluster.choices()).script;
    }
    confirmScript(m_window, tr("Submit (this|these) %n job(s) again?", nullptr, int(forms.size())), scripts.join(u'\n'),
                  tr("Submit"), [this, forms, &notice] { launch(submitAll(forms, notice)); });
}

Task<> JobController::offerTasksAgain(Job array, QList<int> tasks, Notice &notice)
{
    JobForm form = co_await recallJobForm(m_cluster, array, &notice);
    const QString throttle = form.array.contains(u'%') ? form.array.sliced(form.array.indexOf(u'%')) : QString();
    form.array = taskRanges(tasks) + throttle;
    const JobPlan plan = planJob(form, m_cluster.choices());
    if (!plan.isRunnable()) {
        emit formRequested(form);
        co_return;
    }
    confirmScript(m_window,
                  tr("Run (this|these) %n task(s) again, as a new array?", nullptr, int(tasks.size())) + u'\n'
                      + totalText(plan.total, nullptr),
                  plan.script, tr("Submit"), [this, form, &notice] { launch(submitAll({form}, notice)); });
}

Task<> JobController::submitAll(QList<JobForm> forms, Notice &notice)
{
    const bool isInSync = co_await prepareFiles(notice);
    if (!isInSync)
        co_return;
    if (m_submitter.isBusy()) {
        notice.warn(tr("Other jobs are still being submitted. Try again when they have been."));
        co_return;
    }
    QStringList ids;
    QString submitted;
    notice.inform(submitted);
    for (const JobForm &form : std::as_const(forms)) {
        const auto id = co_await m_submitter.submit(form, m_cluster.choices());
        if (!id) {
            notice.warn(tr("%1 Stopped at “%2”: %3").arg(submitted, form.name, id.error().text()).trimmed());
            co_return;
        }
        ids << *id;
        submitted = tr("Submitted as %1.").arg(ids.join(", "_L1));
        notice.offer(submitted, forms.size() == 1 ? tr("Open it") : QString(),
                     [this, first = ids.first()] { emit pageRequested("job", first); });
    }
}

} // namespace cloister
