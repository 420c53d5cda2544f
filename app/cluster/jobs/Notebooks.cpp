#include "cluster/jobs/Notebooks.h"

#include "base/Text.h"
#include "remote/PortForward.h"
#include "tools/software/Jupyter.h"

#include <QStandardPaths>
#include <QTemporaryFile>

namespace cloister {

struct Notebooks::Entry : QObject
{
    Job job;
    Notebook notebook;
    std::unique_ptr<PortForward> forward;
    QTemporaryFile page{QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation)
                        + "/cloister-jupyter-XXXXXX.html"_L1};
    bool isOpening = false;

    // A browser's command line can be read by everyone on this computer, so it is given this file instead.
    Result<void> writePage()
    {
        const QByteArray address = notebook.address.toEncoded();
        if (!page.open() || !page.resize(0)
            || page.write(R"(<!DOCTYPE html><meta http-equiv="refresh" content="0;url=)" + address + R"("><a href=")"
                          + address + R"(">Open JupyterLab</a>)")
                   < 0
            || !page.flush())
            return fail(
                {"jupyter", Notebooks::tr("The page that opens JupyterLab could not be saved."), page.errorString()});
        notebook.launchPage = QUrl::fromLocalFile(page.fileName());
        page.close();
        return {};
    }
};

Notebooks::Notebooks(JobFeeds &feeds, QString onlyJob)
    : m_feeds(feeds)
    , m_session(feeds.session())
    , m_onlyJob(std::move(onlyJob))
{
    connect(&feeds.mine(), &Feed::changed, this, &Notebooks::followJobs);
    // One that failed may have failed only because the connection did.
    connect(&feeds.session(), &Session::stateChanged, this, [this] {
        if (m_session.isOnline())
            std::erase_if(m_entries, [](const auto &entry) { return !entry.second->notebook.isReady(); });
    });
}

Notebooks::~Notebooks() = default;

std::optional<Notebooks::Notebook> Notebooks::notebook(const QString &jobId) const
{
    const auto found = m_entries.find(jobId);
    return found != m_entries.end() ? std::optional(found->second->notebook) : std::nullopt;
}

void Notebooks::open(const QString &jobId)
{
    const auto found = m_entries.find(jobId);
    if (found == m_entries.end() || found->second->isOpening)
        return;
    Entry &entry = *found->second;
    if (entry.notebook.isReady()) {
        emit ready(jobId, entry.notebook.launchPage);
        return;
    }
    entry.isOpening = true;
    entry.notebook = {};
    emit changed();
    whenDone(reach(entry), [this, &entry](const Result<void> &reached) {
        entry.isOpening = false;
        if (reached) {
            emit ready(entry.job.id, entry.notebook.launchPage);
        } else {
            entry.notebook.failure = reached.error();
            emit failed(entry.job.id, reached.error());
        }
        emit changed();
    });
}

Async<void> Notebooks::reach(Entry &entry)
{
    if (!m_session.policy().tunnels)
        co_return fail(m_session.policy().refusal(Policy::Rule::Tunnels));
    const auto server = co_await m_session.connection().ask(jupyter::serverQuery(entry.job), &entry);
    if (!server)
        co_return fail(server.error());

    entry.forward.reset();
    entry.forward = std::make_unique<PortForward>(m_session.connection(), server->host, server->port);
    const auto port = entry.forward->listen();
    if (!port)
        co_return fail(port.error());
    entry.notebook.address =
        u"http://127.0.0.1:%1%2lab?token=%3"_s.arg(QString::number(*port), server->basePath, server->token);

    // Jupyter records its port a moment before it listens on it.
    for (int triesLeft = 5;;) {
        Awaited<Result<void>> probe(&entry);
        entry.forward->probe(&entry, probe.callback());
        const Result<void> reached = co_await probe;
        if (reached || --triesLeft == 0)
            co_return reached.and_then([&entry] { return entry.writePage(); });
        co_await sleepFor(1s, &entry);
    }
}

void Notebooks::followJobs()
{
    if (m_feeds.mine().failure())
        return;
    QSet<QString> running;
    for (const Job &job : m_feeds.mine().value()) {
        if (!job.isNotebook() || !job.isRunning() || (!m_onlyJob.isEmpty() && job.id != m_onlyJob))
            continue;
        running.insert(job.id);
        // A job that was requeued started later, on a new node and with a new token.
        if (!m_entries.contains(job.id) || m_entries[job.id]->job.startTime < job.startTime) {
            (m_entries[job.id] = std::make_unique<Entry>())->job = job;
            open(job.id);
        }
    }
    if (std::erase_if(m_entries, [&running](const auto &entry) { return !running.contains(entry.first); }) > 0)
        emit changed();
}

} // namespace cloister
