#include "widgets/jobs/JobButtons.h"

#include "base/Text.h"

namespace cloister {

JobButtons::JobButtons(JobController &controller, Notice &notice)
    : m_controller(controller)
    , m_hold(makeButton(tr("Hold…"), "holdJob"))
    , m_release(makeButton(tr("Release…"), "releaseJob"))
    , m_again(makeButton(tr("Run again…"), "runAgain"))
    , m_cancel(makeButton(tr("Cancel job…"), "cancelJob"))
{
    setLayout(makeRow({m_hold, m_release, m_again, m_cancel}));
    for (const auto &[button, action] : {std::pair(m_hold, JobAction::Hold), std::pair(m_release, JobAction::Release),
                                         std::pair(m_cancel, JobAction::Cancel)})
        connect(button, &QPushButton::clicked, this,
                [this, action, &notice] { m_controller.control(action, m_jobs, notice); });
    connect(m_again, &QPushButton::clicked, this, [this, &notice] { m_controller.runAgain(m_jobs, notice); });
    setJobs({});
}

void JobButtons::setJobs(const QList<Job> &jobs)
{
    m_jobs = jobs;
    const Cluster &cluster = m_controller.cluster();
    const auto all = [&jobs](const auto &holds) { return std::ranges::all_of(jobs, holds); };
    const bool areMine = cluster.isOnline() && !jobs.isEmpty()
                         && all([&cluster](const Job &job) { return job.user == cluster.identity().user; });
    const bool areWaiting = areMine && all(&Job::hasWaitingTasks);
    m_hold->setVisible(areWaiting && !all(&Job::isHeld));
    m_release->setVisible(areWaiting && std::ranges::any_of(jobs, [](const Job &job) {
                              return job.hasHeldTasks() || job.reason.contains("held"_L1);
                          }));
    m_again->setEnabled(areMine);
    m_cancel->setEnabled(areMine);
    m_cancel->setHidden(std::ranges::any_of(jobs, &Job::hasEnded));
    setToolTip(areMine ? QString() : tr("Select your own jobs first."));
}

} // namespace cloister
