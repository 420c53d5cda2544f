#include "cluster/usage/UsageKeeper.h"

#include "base/Text.h"

namespace cloister {

namespace {

QString waitClassOf(const JobTotal &job)
{
    return TypicalWaits::sizeClass(job.kind == Accelerator::Kind::Gpu ? job.accelerators : 0, job.time);
}

} // namespace

UsageKeeper::UsageKeeper(SiteSession &session, NodeFeeds &inventory)
    : m_session(session)
    , m_inventory(inventory)
{
}

Async<UsageReport> UsageKeeper::askForReport(int days, QObject *context)
{
    auto &associations = m_inventory.associations();
    const QList<Feed *> needed{&associations};
    if (!associations.hasData())
        co_await fetchAll(needed, context);
    const QStringList accounts = accountNames(associations.value());
    if (accounts.isEmpty())
        co_return fail({"usage", tr("This cluster lists no project for you, so there is no usage to show."),
                        associations.failure().value_or(Failure()).detail,
                        tr("It may not use Slurm's accounting. Its help desk can tell you where to see your usage.")});
    auto report = co_await m_session.scheduler().fetchUsage(accounts, days, context);
    if (report)
        keep([&report](store::KeptUsage &usage) { usage.report = *report; });
    co_return report;
}

std::optional<TypicalWaits> UsageKeeper::waits(const QString &partition, const JobTotal &job)
{
    const QString key = partition + u' ' + waitClassOf(job);
    return kept().waits.contains(key) ? std::optional(kept().waits[key]) : std::nullopt;
}

Async<TypicalWaits> UsageKeeper::askForWaits(QString partition, JobTotal job, QObject *context)
{
    auto waits = co_await m_session.scheduler().fetchWaits(partition, waitClassOf(job), context);
    if (waits)
        keep([&](store::KeptUsage &usage) { usage.waits.insert(partition + u' ' + waitClassOf(job), *waits); });
    co_return waits;
}

store::KeptUsage &UsageKeeper::kept()
{
    if (!m_kept) {
        const auto loaded = store::KeptUsage::load(m_session.storageKey());
        m_kept = std::make_unique<store::KeptUsage>(loaded.value_or(store::KeptUsage()));
        m_session.reportStored(loaded.map([](const store::KeptUsage &) {}));
    }
    return *m_kept;
}

void UsageKeeper::keep(const std::function<void(store::KeptUsage &)> &change)
{
    change(kept());
    m_session.reportStored(store::KeptUsage::update(m_session.storageKey(), change));
    emit changed();
}

} // namespace cloister
