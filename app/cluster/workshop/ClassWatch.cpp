#include "cluster/workshop/ClassWatch.h"

#include "cluster/PollPlan.h"
#include "cluster/SlurmBackend.h"
#include "cluster/workshop/Attendance.h"
#include "model/Workshop.h"
#include "schedulers/slurm/Access.h"
#include "schedulers/slurm/ClassJobs.h"
#include "schedulers/slurm/Reservations.h"

#include <utility>

namespace cloister {

namespace {

constexpr Seconds accountingInterval = 5min;
// An account with more is a department, and listing it would bury the class.
constexpr qsizetype largestClass = 500;

// Takes `fresh` over what was known. Slurm soon forgets an ended job, so those are kept.
QList<ClassJob> withEnded(QList<ClassJob> fresh, const QList<ClassJob> &known)
{
    QSet<QString> ids;
    for (const ClassJob &item : std::as_const(fresh))
        ids.insert(item.job.id);
    for (const ClassJob &item : known) {
        if (item.job.hasEnded() && !ids.contains(item.job.id))
            fresh << item;
    }
    return fresh;
}

// Whether a job that ran is gone, without having been seen to end.
bool hasLostAJob(const QList<ClassJob> &before, const QList<ClassJob> &after)
{
    return std::ranges::any_of(before, [&after](const ClassJob &old) {
        return old.job.isRunning()
               && std::ranges::none_of(after, [&old](const ClassJob &item) { return item.job.id == old.job.id; });
    });
}

} // namespace

ClassWatch::ClassWatch(Cluster &cluster)
    : FeedOf([this](QObject * /*context*/, const Callback<ClassFacts> &done) { askForReservations(done); })
    , m_cluster(cluster)
    , m_wanted(cluster.site().workshop ? cluster.site().workshop->reservation : QString())
{
    // squeue also loads the partitions.
    pollWith(cluster, *this, 0s, 3);
}

void ClassWatch::choose(const QString &reservation)
{
    if (std::exchange(m_wanted, reservation) != reservation)
        forget();
}

void ClassWatch::askForReservations(const Callback<ClassFacts> &done)
{
    m_done = done;
    m_cluster.slurm().ask(slurm::reservationsQuery(), this, [this](const Result<QList<Reservation>> &all) {
        if (!all) {
            finish(fail(all.error()));
            return;
        }
        // A guess stands for as long as it exists, so that the view does not change under the trainer.
        const Reservation before = value().reservation.value_or(Reservation());
        auto found = findReservation(*all, m_wanted.isEmpty() ? before.name : m_wanted);
        if (!found && m_wanted.isEmpty())
            found = likeliestReservation(*all, m_cluster.identity().user);

        m_draft = found && found->name == before.name ? value() : ClassFacts{.privacy = m_draft.privacy};
        if (found != m_draft.reservation)
            m_draft.accountingAsked = {};
        m_draft.reservations = *all;
        m_draft.wanted = m_wanted;
        m_draft.reservation = found;
        m_reservation = found.value_or(Reservation());
        if (found)
            askForPrivacy();
        else
            finish(m_draft);
    });
}

// A setting that cannot be read is taken for Slurm's default, which hides nothing.
void ClassWatch::askForPrivacy()
{
    if (m_draft.privacy) {
        askForMembers();
        return;
    }
    SlurmBackend &tools = m_cluster.slurm();
    tools.ask(slurm::settingsQuery("scontrol"), this, [this, &tools](const Result<slurm::Settings> &controller) {
        if (!controller && !m_cluster.isOnline()) {
            finish(fail(controller.error()));
            return;
        }
        const slurm::Settings queue = controller.value_or(slurm::Settings());
        tools.ask(slurm::settingsQuery("sacctmgr"), this, [this, &tools, queue](const auto &database) {
            const QStringList kept = database.value_or(slurm::Settings()).privateData;
            tools.ask(slurm::rankQuery(m_cluster.identity().user), this, [this, queue, kept](const auto &answer) {
                const slurm::Rank rank = answer.value_or(slurm::Rank());
                m_draft.privacy = {.clusterName = queue.clusterName,
                                   .hidesQueue = queue.privateData.contains(u"jobs"),
                                   .hidesHistory = kept.contains(u"jobs"),
                                   .hidesMembers = kept.contains(u"users"),
                                   .isOperator = rank.isOperator,
                                   .coordinatedAccounts = rank.coordinatedAccounts};
                askForMembers();
            });
        });
    });
}

void ClassWatch::askForMembers()
{
    const auto adopt = [this](const QStringList &users) {
        m_draft.members = users.isEmpty() || users.size() > largestClass ? std::nullopt : std::optional(users);
    };
    if (!m_reservation.users.allowed.isEmpty() || m_reservation.accounts.allowed.isEmpty()
        || !m_reservation.groups.isEmpty() || HiddenClassData::of(m_draft).members) {
        adopt(m_reservation.users.allowed);
        askForQueue();
    } else if (!isAccountingDue()) {
        askForQueue();
    } else {
        const auto query = slurm::membersQuery(m_reservation, m_draft.privacy.value_or(Privacy()).clusterName);
        m_cluster.slurm().ask(query, this, [this, adopt](const Result<slurm::Members> &members) {
            m_draft.membersFailure = members ? std::nullopt : std::optional(members.error());
            if (members) {
                adopt(members->users);
                m_draft.accounts = m_draft.members ? members->accounts : QStringList();
            }
            askForQueue();
        });
    }
}

void ClassWatch::askForQueue()
{
    const auto query = slurm::classQueueQuery(m_reservation, m_draft.members);
    m_cluster.slurm().ask(query, this, [this](const Result<QList<ClassJob>> &queue) {
        if (!queue) {
            finish(fail(queue.error()));
            return;
        }
        const bool hasLostOne = hasLostAJob(m_draft.jobs, *queue);
        m_draft.queueShowedOthers |= showsOthers(*queue);
        m_draft.jobs = withEnded(*queue, m_draft.jobs);
        const HiddenClassData blind = HiddenClassData::of(m_draft);
        askForHistory(isAccountingDue() || hasLostOne || (blind.queue && !blind.history));
    });
}

void ClassWatch::askForHistory(bool isNeeded)
{
    if (!isNeeded) {
        finish(m_draft);
        return;
    }
    // This computer's clock may be off.
    constexpr Seconds margin = 15min;
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const Seconds lookBack = std::max(0s, Seconds(lessonStart(m_reservation, now).secsTo(now))) + margin;
    const auto query = slurm::classHistoryQuery(m_reservation, m_draft.accounts, lookBack);
    m_cluster.slurm().ask(query, this, [this, now](const Result<QList<ClassJob>> &history) {
        m_draft.accountingAsked = now;
        m_draft.historyFailure = history ? std::nullopt : std::optional(history.error());
        const QList<ClassJob> past = history.value_or(QList<ClassJob>());
        m_draft.historyShowedOthers |= showsOthers(past);
        // Accounting lags, and keeps a lost job as running. So it speaks for live jobs only where the queue may not.
        m_draft.jobs = history && HiddenClassData::of(m_draft).queue ? withEnded(past, m_draft.jobs)
                                                                     : withEnded(m_draft.jobs, past);
        finish(m_draft);
    });
}

void ClassWatch::finish(const Result<ClassFacts> &result)
{
    std::exchange(m_done, nullptr)(result);
}

bool ClassWatch::isAccountingDue() const
{
    return !m_draft.accountingAsked.isValid()
           || m_draft.accountingAsked + accountingInterval <= QDateTime::currentDateTimeUtc();
}

bool ClassWatch::showsOthers(const QList<ClassJob> &jobs) const
{
    return std::ranges::any_of(jobs,
                               [this](const ClassJob &item) { return item.job.user != m_cluster.identity().user; });
}

} // namespace cloister
