#pragma once

#include "widgets/jobs/JobController.h"

namespace cloister {

// Hold or release, run again and cancel, for whichever jobs are in hand.
class JobButtons : public QWidget
{
    Q_OBJECT

public:
    JobButtons(JobController &controller, Notice &notice);

    void setJobs(const QList<Job> &jobs);
    void setCancellable(bool cancellable) { m_cancel->setVisible(cancellable); }

private:
    JobController &m_controller;
    QList<Job> m_jobs;
    QPushButton *m_hold;
    QPushButton *m_release;
    QPushButton *m_again;
    QPushButton *m_cancel;
};

} // namespace cloister
