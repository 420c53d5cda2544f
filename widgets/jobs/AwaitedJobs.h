#pragma once

#include "cluster/jobs/JobFeeds.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/RowList.h"

namespace cloister {

// The jobs that one depends on, by name, as links to their pages.
class AwaitedJobs : public QWidget
{
    Q_OBJECT

public:
    explicit AwaitedJobs(JobFeeds &feeds);

    void setIds(const QStringList &ids);

signals:
    void chosen(const QString &id);

private:
    void present();

    JobFeeds &m_feeds;
    QStringList m_ids;
    QList<Job> m_found; // Those that had left the queue
    std::unique_ptr<QObject> m_question;
    RowList<QPushButton> m_links;
};

} // namespace cloister
