#pragma once

#include "cluster/session/Session.h"

namespace cloister {

// Live readings of one job's accelerators, or of the connected host's, through one long-lived command.
class GpuMonitor : public QObject
{
    Q_OBJECT

public:
    // With no job, the host's own GPUs.
    GpuMonitor(Session &session, const std::optional<Job> &job, Accelerator::Kind kind, QObject *parent = nullptr);

    void setInterval(Seconds interval);

signals:
    // One reading of every GPU.
    void sampled(const cloister::Readings &readings);

    // Once. It is not started again, since a job may have only so many steps.
    void failed(const cloister::Failure &why);

private:
    void start(const Result<JobMonitors> &monitors);
    void follow(const Command &command);
    void read(const QByteArray &lines);
    void requestSample();
    void finishRound(Readings round);
    void giveUp(const Failure &why);

    Session &m_session;
    QString m_jobId;
    Accelerator::Kind m_kind;
    JobMonitors m_monitors;
    QList<Process *> m_processes;
    QTimer m_next;
    QTimer m_heartbeat;
    QTimer m_patience;
    Seconds m_interval = 2s;
    QByteArray m_round;
    int m_nodesDone = 0;
    bool m_failed = false;
};

} // namespace cloister
