#pragma once

#include "cluster/gpus/GpuHistory.h"
#include "widgets/jobs/JobDesk.h"
#include "widgets/jobs/LogPane.h"
#include "widgets/parts/GpuCharts.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/StateView.h"

#include <QTabWidget>

namespace cloister {

// What one job has produced: its output, its errors and its GPUs' readings.
class JobOutputs : public QTabWidget
{
    Q_OBJECT

public:
    JobOutputs(JobDesk &desk, Notice &notice);

    void present(const Job &job);
    // Live while the job runs, and afterwards as recorded.
    const GpuHistory &gpuHistory() const;

signals:
    void gpusRecalled();

private:
    const GpuWatch::Subject *liveGpus() const;
    void presentLogs();
    void presentGpus();

    JobDesk &m_desk;
    Job m_job;
    std::unique_ptr<QObject> m_questions; // About that job. Deleting it drops their answers
    std::optional<Result<JobLogs>> m_logs;
    GpuHistory m_recorded;
    LogPane *m_output;
    LogPane *m_errors;
    GpuCharts *m_charts;
    StateView *m_gpuState;
};

} // namespace cloister
