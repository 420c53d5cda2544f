#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// Where a job's output and errors are, as full paths.
void findJobLogs(Cluster &cluster, const Job &job, QObject *context, const Callback<JobLogs> &done);

// The end of a log on the cluster, and with `follow` whatever is added to it. Deleting it stops the reading.
class JobLog : public QObject
{
    Q_OBJECT

public:
    JobLog(Cluster &cluster, const QString &path, bool follow, QObject *parent = nullptr);

signals:
    void received(const QByteArray &bytes);
    void finished(const cloister::Result<void> &result);

private:
    QByteArray m_errors;
};

} // namespace cloister
