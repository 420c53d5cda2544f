#pragma once

#include "cluster/jobs/JobFeeds.h"

#include <QUrl>

#include <map>

namespace cloister {

// Keeps a tunnel to each of the user's running JupyterLab jobs, whether this run of Cloister started them or not.
class Notebooks : public QObject
{
    Q_OBJECT

public:
    struct Notebook
    {
        QUrl address;    // With the token, so never for a command line
        QUrl launchPage; // A private file that leads a browser there
        std::optional<Failure> failure;

        bool isReady() const { return !launchPage.isEmpty(); }
    };

    // With `onlyJob`, the user's other notebooks are left alone.
    explicit Notebooks(JobFeeds &feeds, QString onlyJob = {});
    ~Notebooks() override;

    // Nothing unless the job is running.
    std::optional<Notebook> notebook(const QString &jobId) const;
    // Ends in ready() or failed().
    void open(const QString &jobId);

signals:
    void ready(const QString &jobId, const QUrl &launchPage);
    void failed(const QString &jobId, const cloister::Failure &why);
    void changed();

private:
    struct Entry;

    void followJobs();
    Async<void> reach(Entry &entry);

    JobFeeds &m_feeds;
    Session &m_session;
    QString m_onlyJob;
    std::map<QString, std::unique_ptr<Entry>> m_entries;
};

} // namespace cloister
