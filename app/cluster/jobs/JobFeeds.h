#pragma once

#include "cluster/jobs/EndedTasks.h"
#include "cluster/nodes/NodeFeeds.h"

namespace cloister {

// A site's lists of jobs, and what changes them.
class JobFeeds
{
public:
    JobFeeds(SiteSession &session, NodeFeeds &inventory);

    SiteSession &session() const { return m_session; }
    NodeFeeds &inventory() const { return m_inventory; }

    FeedOf<QList<Job>> &mine() { return m_mine; }
    FeedOf<QList<Job>> &all() { return m_all; }
    // The user's jobs of the last historyDays(), from accounting.
    FeedOf<QList<Job>> &history() { return m_history; }
    // With their accelerators' models, though the jobs may have come in before the nodes that tell those.
    QList<Job> myNamedJobs() const;

    // They are followed while mine() is wanted, which then also says when they change.
    EndedTasks &endedTasks() { return m_endedTasks; }

    int historyDays() const { return m_historyDays; }
    void setHistoryDays(int days);
    // Otherwise all() may merge an array's waiting tasks, and give them all one task's figures.
    void listEachTask() { m_listsEachTask = true; }
    // What was said when a job was submitted from here, such as a submit filter's notice.
    QString remarks(const QString &jobId) const { return m_remarks.value(jobId); }
    void setRemarks(const QString &jobId, const QString &text) { m_remarks.insert(jobId, text); }

    // What the limit is that keeps the user's job waiting, as a sentence. It is asked for once, and is empty until
    // then.
    QString limitOf(const Job &job) const { return m_limits.value(limitKey(job)); }

    // Has the lists catch up soon with something that the user did.
    void expectChanges();

    // The user's jobs that the scheduler still remembers, then accounting's last days. With `sought`, accounting is
    // asked only if one of those jobs or arrays is not among the first, or is an array, whose early tasks may be
    // forgotten.
    Async<QList<Job>> findRecent(std::optional<QStringList> sought, QObject *context);

    // The command that control() runs, to show first.
    QString controlCommand(JobAction action, const QStringList &jobIds) const;
    Async<void> control(JobAction action, QStringList jobIds, QObject *context);

private:
    Async<QList<Job>> withModels(Async<QList<Job>> fetch, QObject *context);
    void followRunningJobs();
    static QString limitKey(const Job &job);
    Task<> findLimit(Job job);

    SiteSession &m_session;
    NodeFeeds &m_inventory;
    int m_historyDays = 7;
    bool m_listsEachTask = false;
    std::optional<QStringList> m_runningJobs;
    qsizetype m_jobCount = 0;
    QHash<QString, QString> m_remarks;
    QHash<QString, QString> m_limits;
    QDateTime m_tasksFollowedAt;
    EndedTasks m_endedTasks{m_session};
    FeedOf<QList<Job>> m_mine;
    FeedOf<QList<Job>> m_all;
    FeedOf<QList<Job>> m_history;
};

} // namespace cloister
