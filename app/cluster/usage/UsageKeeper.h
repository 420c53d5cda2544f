#pragma once

#include "cluster/nodes/NodeFeeds.h"
#include "store/KeptUsage.h"

namespace cloister {

// What the user's projects have used, and how long jobs wait. It asks only when told to, and keeps the answers.
class UsageKeeper : public QObject
{
    Q_OBJECT

public:
    static constexpr int usualDays = 30;

    UsageKeeper(SiteSession &session, NodeFeeds &inventory);

    const UsageReport &report() { return kept().report; }
    Async<UsageReport> askForReport(int days, QObject *context);

    std::optional<TypicalWaits> waits(const QString &partition, const JobTotal &job);
    Async<TypicalWaits> askForWaits(QString partition, JobTotal job, QObject *context);

signals:
    void changed();

private:
    store::KeptUsage &kept();
    void keep(const std::function<void(store::KeptUsage &)> &change);

    SiteSession &m_session;
    NodeFeeds &m_inventory;
    std::unique_ptr<store::KeptUsage> m_kept; // Read when it is first needed
};

} // namespace cloister
