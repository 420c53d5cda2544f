#pragma once

#include "cluster/Cluster.h"
#include "cluster/alerts/JobAlerts.h"
#include "cluster/files/Projects.h"
#include "cluster/jobs/JobSubmitter.h"
#include "cluster/usage/UsageKeeper.h"
#include "widgets/apps/AppController.h"
#include "widgets/files/SyncDialogs.h"
#include "widgets/parts/DesktopNotifier.h"
#include "widgets/parts/Notice.h"

namespace cloister {

// What can be done with the user's jobs from any page, and the watchers that go on behind all of them.
class JobController : public QObject
{
    Q_OBJECT

public:
    JobController(Cluster &cluster, QWidget *window);

    Cluster &cluster() const { return m_cluster; }
    GpuWatch &gpus() { return m_gpus; }
    const GpuWatch &gpus() const { return m_gpus; }
    JobAlerts &alerts() { return m_alerts; }
    Projects &projects() { return m_projects; }
    UsageKeeper &usage() { return m_usage; }
    AppController &apps() { return m_apps; }
    const AppController &apps() const { return m_apps; }

    // Goes to where the work is: an app's browser tab, a kept shell's terminal, or else the job's page.
    void open(const Job &job);
    void openNewShell(const Job &job);
    // Fills the wizard as it was last sent.
    void repeatLastJob();
    // Shows a job that was just submitted, and opens it once it starts if it is an app or a kept shell.
    void follow(const QString &jobId, const JobForm &form);

    // These show what they will run and ask first. `notice` is told how it went.
    void control(JobAction action, const QList<Job> &jobs, Notice &notice);
    void runAgain(const QList<Job> &jobs, Notice &notice, const JobForm::Values &changes = {});

    // Brings the cluster's files up to date for a job. False if it should not be submitted.
    Task<bool> prepareFiles(Notice &notice)
    {
        return sendBeforeSubmitting(m_cluster, m_saveOpenFiles, m_projects, notice);
    }
    void setSaveOpenFiles(SaveOpenFiles save) { m_saveOpenFiles = std::move(save); }

    // Submits those tasks of an array again, as they were.
    void runTasksAgain(const Job &array, const QList<int> &tasks, Notice &notice);

    // Apps and shells that hold their GPUs whether or not Cloister is running.
    QList<Job> keptJobs() const;
    bool isSubmitting() const { return m_submitter.isBusy(); }

signals:
    void pageRequested(const QString &page, const QString &key);
    void terminalRequested(const cloister::TerminalPlace &place);
    void formRequested(const cloister::JobForm &form);

private:
    Task<> offerToSubmitAgain(QList<Job> jobs, Notice &notice);
    Task<> offerTasksAgain(Job array, QList<int> tasks, Notice &notice);
    Task<> submitAll(QList<JobForm> forms, Notice &notice);

    Cluster &m_cluster;
    QWidget *m_window;
    GpuWatch m_gpus;
    JobAlerts m_alerts;
    DesktopNotifier m_notifier;
    AppController m_apps;
    JobSubmitter m_submitter;
    Projects m_projects;
    SaveOpenFiles m_saveOpenFiles;
    UsageKeeper m_usage{m_cluster, m_cluster.inventory()};
};

} // namespace cloister
