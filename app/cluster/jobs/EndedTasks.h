#pragma once

#include "cluster/session/SiteSession.h"

namespace cloister {

// The tasks that have left the queue, of the arrays that are still in it. Without them an array's counts would be
// short.
class EndedTasks : public QObject
{
    Q_OBJECT

public:
    explicit EndedTasks(SiteSession &session)
        : m_session(session)
    {
    }

    // Asks, in one request for all the arrays, if one is new or has lost tasks.
    Task<> follow(QList<Job> queue);
    QList<Job> addedTo(const QList<Job> &queue) const;

signals:
    void changed();

private:
    SiteSession &m_session;
    QList<Job> m_tasks;
    QMap<QString, qint64> m_sizes;   // The most tasks that each array was known to have
    QMap<QString, qint64> m_askedAt; // How many were queued at the last question
    int m_repeatsLeft = 0;
    bool m_isAsking = false;
};

} // namespace cloister
