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

Notebooks::Notebooks(Cluster &cluster, QString onlyJob)
    : m_cluster(cluster)
    , m_onlyJob(std::move(onlyJob))
{
    connect(&cluster.myJobs(), &Feed::changed, this, &Notebooks::followJobs);
    // One that failed may have failed only because the connection did.
    connect(&cluster, &Cluster::stateChanged, this, [this] {
        if (m_cluster.isOnline())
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
    if (!m_cluster.policy().tunnels) {
        settle(entry, fail(m_cluster.policy().refusal(Policy::Rule::Tunnels)));
        return;
    }
    entry.isOpening = true;
    entry.notebook = {};
    emit changed();
    m_cluster.connection().ask(
        jupyter::serverQuery(entry.job), &entry, [this, &entry](const Result<jupyter::Server> &server) {
            if (!server) {
                settle(entry, fail(server.error()));
                return;
            }
            entry.forward.reset();
            entry.forward = std::make_unique<PortForward>(m_cluster.connection(), server->host, server->port);
            const auto port = entry.forward->listen();
            if (!port) {
                settle(entry, fail(port.error()));
                return;
            }
            entry.notebook.address =
                u"http://127.0.0.1:%1%2lab?token=%3"_s.arg(QString::number(*port), server->basePath, server->token);
            probe(entry, 5);
        });
}

void Notebooks::followJobs()
{
    if (m_cluster.myJobs().failure())
        return;
    QSet<QString> running;
    for (const Job &job : m_cluster.myJobs().value()) {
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

// Jupyter records its port a moment before it listens on it.
void Notebooks::probe(Entry &entry, int triesLeft)
{
    entry.forward->probe(&entry, [this, &entry, triesLeft](const Result<void> &reached) {
        if (!reached && triesLeft > 1) {
            QTimer::singleShot(1s, &entry, [this, &entry, triesLeft] { probe(entry, triesLeft - 1); });
            return;
        }

        settle(entry, reached.and_then([&entry] { return entry.writePage(); }));
    });
}

void Notebooks::settle(Entry &entry, const Result<void> &result)
{
    entry.isOpening = false;
    if (result) {
        emit ready(entry.job.id, entry.notebook.launchPage);
    } else {
        entry.notebook.failure = result.error();
        emit failed(entry.job.id, result.error());
    }
    emit changed();
}

} // namespace cloister
