#pragma once

#include "remote/Connection.h"

namespace cloister {

struct Activity
{
    ProcessId id = 0;
    QDateTime started;
    QString program;
    QString command;  // With scripts by name
    QString runnable; // In full, to paste into a shell
    std::optional<Exit> exit;
    std::chrono::milliseconds took{};
};

// Every command that was run, the latest last. It is kept in memory only.
class ActivityLog : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype capacity = 2000;

    explicit ActivityLog(const Connection &connection);

    const QList<Activity> &entries() const { return m_entries; }
    qint64 count() const { return m_count; }

signals:
    void changed();

private:
    QList<Activity> m_entries;
    qint64 m_count = 0;
};

} // namespace cloister
