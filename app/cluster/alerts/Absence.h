#pragma once

#include "cluster/jobs/JobFeeds.h"

#include <QDeadlineTimer>

namespace cloister {

// Remembers until when the user's jobs were followed, and at the next start finds those that ended since.
class Absence : public QObject
{
    Q_OBJECT

public:
    explicit Absence(JobFeeds &feeds);
    ~Absence() override;

signals:
    // Arrays are folded. Shells and apps are left out, since nobody waits for their results.
    void jobsEnded(const QList<cloister::Job> &jobs);

private:
    void follow();
    Task<> catchUp(QDateTime until, QList<Job> queue);
    void save();

    enum class Stage { NotStarted, CatchingUp, Incomplete, Following };

    JobFeeds &m_feeds;
    SiteSession &m_session;
    Stage m_stage = Stage::NotStarted;
    QDateTime m_seen;
    QDeadlineTimer m_nextSave{0};
};

} // namespace cloister
