#include "cluster/storage/Transfer.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "remote/files/TransferWork.h"

#include <QCryptographicHash>
#include <QStandardPaths>

#include <future>

namespace cloister {

namespace {

using Phase = TransferProgress::Phase;

// For the Activity panel.
QStringList shownArguments(const TransferRequest &request)
{
    return transformed(request.sources + QByteArrayList{request.destination}, displayName);
}

// One for each set of sources and destination on a site.
QString knownCopiesFileFor(const TransferRequest &request, const SiteSession &session)
{
    const QByteArrayList parts{session.storageKey().toUtf8(), request.isUpload() ? "up" : "down", request.destination};
    const QByteArray hash = QCryptographicHash::hash((parts + request.sources).join('\0'), QCryptographicHash::Sha256);
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/copies/"_L1
           + QLatin1StringView(hash.first(16).toHex());
}

} // namespace

Transfer::Transfer(SiteSession &session, TransferRequest request, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_request(std::move(request))
{
    m_progressTimer.setInterval(100ms);
    m_progressTimer.callOnTimeout(this, &Transfer::noteProgress);
    connect(&session, &SiteSession::stateChanged, this, [this] {
        if (m_session.isOnline() && m_resumesWhenOnline)
            start();
    });
}

void Transfer::start()
{
    m_attempt = std::make_unique<QObject>();
    m_progress = std::make_shared<TransferProgress>();
    m_report = {};
    m_request.knownCopiesFile = knownCopiesFileFor(m_request, m_session);
    m_resumesWhenOnline = false;

    // After a lost connection the work outlives the process for a moment, so it shares nothing with this object.
    const auto outcome = std::make_shared<std::promise<TransferReport>>();
    const auto work = [outcome, request = m_request, progress = m_progress](ClusterFiles &files) {
        outcome->set_value(runTransfer(files, request, *progress));
    };
    m_process = m_session.connection().start({.program = m_request.isUpload() ? u"upload"_s : u"download"_s,
                                              .arguments = shownArguments(m_request),
                                              .mode = Command::Mode::Files,
                                              .timeLimit = 0s,
                                              .fileWork = work},
                                             m_attempt.get());
    const auto errors = std::make_shared<QByteArray>();
    connect(m_process, &Process::errorOutput, m_attempt.get(),
            [errors](const QByteArray &bytes) { *errors = (*errors + bytes).right(KiB); });
    connect(m_process, &Process::finished, m_attempt.get(), [this, outcome, errors](const Exit &exit) {
        std::future<TransferReport> ended = outcome->get_future();
        TransferReport report = ended.wait_for(0s) == std::future_status::ready
                                    ? ended.get()
                                    : TransferReport{.failure = transferStopped()};
        const bool wasStopped = !isActive();
        if (report.failure && wasStopped)
            report.failure = transferStopped();
        else if (report.failure && !exit.succeeded())
            report.failure = {"transfer", tr("The transfer did not finish: %1.").arg(exit.text()),
                              excerpt(decodeText(*errors))};
        m_resumesWhenOnline = report.failure && !wasStopped && !m_session.connection().isOpen();
        finish(std::move(report));
    });
    m_progressTimer.start();
    noteProgress();
}

void Transfer::replace(const QList<FileConflict> &conflicts)
{
    for (const FileConflict &conflict : conflicts)
        m_request.mayReplace.insert(conflict.name, conflict.version);
    start();
}

void Transfer::stop()
{
    if (m_process)
        m_process->stop();
    m_resumesWhenOnline = false;
    finish({.failure = transferStopped()});
}

QString Transfer::title() const
{
    const QString first = displayName(namePart(m_request.sources.value(0)));
    const qsizetype others = m_request.sources.size() - 1;
    const QString what = others == 0 ? first : tr("%1 and %2 more").arg(first, QString::number(others));
    return (m_request.isUpload() ? tr("Upload %1 to %2") : tr("Download %1 to %2"))
        .arg(what, displayName(m_request.destination));
}

QString Transfer::statusText() const
{
    const QString amount = tr("%1 of %2").arg(formatSize(m_progress->done), formatSize(m_progress->total));
    switch (m_state) {
    case State::Preparing:
        return m_progress->phase == Phase::Comparing ? tr("Comparing with the files already there: %1").arg(amount)
                                                     : tr("Listing the files…");
    case State::Copying:
        return amount;
    case State::Stopped:
        return m_report.failure.value_or(Failure()).text();
    case State::Incomplete:
        return m_report.summary(m_request.isDryRun);
    case State::Done:
        break;
    }
    return tr("Done. %1").arg(m_report.summary(m_request.isDryRun));
}

double Transfer::fraction() const
{
    const Bytes total = m_progress->phase == Phase::Copying ? m_progress->total.load() : 0;
    return total > 0 ? double(m_progress->done) / double(total) : 0;
}

void Transfer::noteProgress()
{
    m_state = m_progress->phase == Phase::Copying ? State::Copying : State::Preparing;
    emit changed();
}

void Transfer::finish(TransferReport report)
{
    m_progressTimer.stop();
    m_report = std::move(report);
    if (m_report.failure)
        m_state = State::Stopped;
    else
        m_state = m_report.isComplete() ? State::Done : State::Incomplete;
    emit changed();
}

} // namespace cloister
