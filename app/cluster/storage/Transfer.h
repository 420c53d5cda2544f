#pragma once

#include "cluster/session/Session.h"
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

    Transfer(Session &session, TransferRequest request, QObject *parent = nullptr);

    // Also resumes. Files that have arrived are not copied again.
    void start();
    // Starts again, and may now replace these files if they have not changed since they were reported.
    void replace(const QList<FileConflict> &conflicts);
    void stop();

    State state() const { return m_state; }
    bool isActive() const { return m_state == State::Preparing || m_state == State::Copying; }
    Direction direction() const { return m_request.direction; }
    // Of the attempt that has just ended.
    const TransferReport &report() const { return m_report; }

    QString title() const;
    QString statusText() const;
    double fraction() const;
    Bytes resumedFrom() const { return m_progress->resumed; }

signals:
    void changed();

private:
    void noteProgress();
    void finish(TransferReport report);

    Session &m_session;
    TransferRequest m_request;
    std::unique_ptr<QObject> m_attempt;
    std::shared_ptr<TransferProgress> m_progress = std::make_shared<TransferProgress>();
    QTimer m_progressTimer;
    State m_state = State::Stopped;
    TransferReport m_report;
    bool m_resumesWhenOnline = false;
};

} // namespace cloister
