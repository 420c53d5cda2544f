#pragma once

#include "cluster/jobs/JobFeeds.h"

#include <QElapsedTimer>

namespace cloister {

// Whether a waiting job is worth looking at more often than usual, so long after it was submitted.
bool isAboutToStart(const Job &job, Seconds waited, const QDateTime &now);

// Whether the user's jobs may be fetched before their next poll: they are not fresh, and the site is not strained.
bool mayLookEarly(JobFeeds &feeds);

// Waits for a job that was just submitted to leave the queue, looking more often while it is about to.
class JobWait : public QObject
{
    Q_OBJECT

public:
    JobWait(JobFeeds &feeds, QString jobId, QObject *parent = nullptr);

signals:
    void waiting(const cloister::Job &job);
    // One of these two, once.
    void started(const cloister::Job &job);
    void vanished();

private:
    void lookIfDue();
    void follow();

    JobFeeds &m_feeds;
    QString m_jobId;
    QTimer m_look;
    QElapsedTimer m_waited;
    Job m_lastSeen;
    int m_looksLeft = 20; // Slurm's estimate can stay "any moment now" for hours
    int m_timesMissing = 0;
};

} // namespace cloister
