#pragma once

#include "cluster/Cluster.h"

#include <QDeadlineTimer>

namespace cloister {

// Waits for a job that was just submitted to leave the queue, looking more often than usual at first.
class JobWait : public QObject
{
    Q_OBJECT

public:
    JobWait(Cluster &cluster, QString jobId, QObject *parent = nullptr);

signals:
    void waiting(const cloister::Job &job);
    // One of these two, once.
    void started(const cloister::Job &job);
    void vanished();

private:
    void follow();

    Cluster &m_cluster;
    QString m_jobId;
    QTimer m_look;
    QDeadlineTimer m_eagerUntil{5min};
    int m_timesMissing = 0;
};

} // namespace cloister
