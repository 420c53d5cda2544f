#pragma once

#include "cluster/session/SiteSession.h"
#include "remote/files/TransferRequest.h"
#include "remote/files/TransferTally.h"

namespace cloister {

// Copies files and folders to or from the cluster. It resumes where it stopped, by itself after a lost connection.
class Transfer : public QObject
{
    Q_OBJECT

public:
    using Direction = TransferRequest::Direction;

    enum class State {
        Preparing,
        Copying,
        Stopped,    // Before the end: by the user, a lost connection or a failure
        Incomplete, // It reached the end, and report() names the files that were not copied
        Done,
    };

    Transfer(SiteSession &session, TransferRequest request, QObject *parent = nullptr);

    // Also resumes. Files that have arrived are not copied again.
    void start();
    // Starts again, and may now replace these files if they have not changed since they were reported.
    void replace(const QList<FileConflict> &conflicts);
    // It is Stopped at once. What had been copied by then is reported a moment later, with another changed().
    void stop();

    State state() const { return m_state; }
    bool isActive() const { return m_state == State::Preparing || m_state == State::Copying; }
    Direction direction() const { return m_request.direction; }
    // Of the attempt that has just ended.
    const TransferReport &report() const { return m_report; }
    bool isReportFinal() const { return !m_process || m_process->isFinished(); }

    QString title() const;
    QString statusText() const;
    double fraction() const;
    Bytes resumedFrom() const { return m_progress->resumed; }

signals:
    void changed();

private:
    void noteProgress();
    void finish(TransferReport report);

    SiteSession &m_session;
    TransferRequest m_request;
    std::unique_ptr<QObject> m_attempt;
    QPointer<Process> m_process;
    std::shared_ptr<TransferProgress> m_progress = std::make_shared<TransferProgress>();
    QTimer m_progressTimer;
    State m_state = State::Stopped;
    TransferReport m_report;
    bool m_resumesWhenOnline = false;
};

} // namespace cloister
