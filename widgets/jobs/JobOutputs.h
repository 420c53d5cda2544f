#pragma once

#include "widgets/gpus/GpuCharts.h"
#include "widgets/jobs/FigureCharts.h"
#include "widgets/jobs/JobController.h"
#include "widgets/jobs/JobFiles.h"
#include "widgets/jobs/SearchableLog.h"
#include "widgets/parts/ScriptView.h"

#include <QSplitter>
#include <QTabWidget>

namespace cloister {

// What one job has produced, in tabs: its output, its errors, its charts, its script and its files.
class JobOutputs : public QSplitter
{
    Q_OBJECT

public:
    // `tasks` is the first tab, for arrays.
    JobOutputs(JobController &controller, Notice &notice, QWidget *tasks);

    void present(const Job &job);
    void presentOrigin(const std::optional<JobOrigin> &origin);
    // Goes to the first tab that the next job has.
    void reset() { m_isNew = true; }
    void showOutput() { m_tabs->setCurrentWidget(m_output); }

    // Live while the job runs, and afterwards as recorded.
    const GpuHistory &gpuHistory() const;
    // From its log, if it failed in one of the usual ways.
    std::optional<Explanation> diagnosis() const { return m_diagnosis; }
    // While it shows the tasks, or two things side by side.
    bool needsFullWidth() const;

signals:
    void learnedMore();
    void widthNeedChanged();
    void pageRequested(const QString &page, const QString &key);

private:
    const GpuWatch::Subject *liveGpus() const;
    Task<> inspectLogs();
    void placeCharts(bool isBeside);
    void presentLogs();
    void presentGpus();

    JobController &m_controller;
    Job m_job;
    bool m_isNew = true;
    std::unique_ptr<QObject> m_questions; // About that job. Deleting it drops their answers
    std::optional<Result<JobLogs>> m_logs;
    std::optional<Explanation> m_diagnosis;
    GpuHistory m_recorded;

    QTabWidget *m_tabs;
    QWidget *m_tasks;
    SearchableLog *m_output;
    SearchableLog *m_errors;
    FigureCharts *m_figures;
    GpuCharts *m_gpus;
    StateView *m_gpuState;
    QWidget *m_charts;
    QLabel *m_command;
    ScriptView *m_script;
    StateView *m_scriptState;
    JobFiles *m_files;
};

} // namespace cloister
