#include "cluster/workshop/Attendance.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/reports/Reports.h"
#include "cluster/wording/JobWording.h"

#include <QRegularExpression>

namespace cloister {

namespace {

// For this long a failure outweighs the same person's other jobs, such as a notebook that runs all day.
constexpr Seconds failureIsNews = 15min;

// The Jobs page speaks to a job's owner, and knows nothing of the reservation.
Explanation explainToTrainer(const ClassJob &waiting, const Reservation &reservation)
{
    static const QRegularExpression ownLimit("PerUser|^AssocMaxJobs");
    const Job &job = waiting.job;
    if (waiting.reservation != reservation.name)
        return {Tr::tr("not in the reservation"),
                Tr::tr("It waits in the common queue. Have them cancel it, and submit it with --reservation=%1.")
                    .arg(reservation.name),
                true};
    if (job.reason == u"JobHeldUser")
        return {Tr::tr("held by its owner"), Tr::tr("It starts once they release it on the Jobs page."), true};
    if (job.reason.contains(ownLimit))
        return {Tr::tr("at their own limit"), Tr::tr("It starts when their other jobs end, or if they ask for less.")};
    if (reservation.isActive && QStringList{"Reservation", "Resources", "Priority"}.contains(job.reason))
        return {Tr::tr("the reservation is full"),
                Tr::tr("It starts when others' jobs end. Ask those who have finished to close their shells.")};
    return explainWait(job);
}

Attendee::State attendeeState(const Job &job)
{
    if (job.hasEnded())
        return job.hasFailed() ? Attendee::State::Failed : Attendee::State::Finished;
    return job.isWaiting() ? Attendee::State::Waiting : Attendee::State::Running;
}

Explanation explainJob(const ClassJob &item, const Reservation &reservation)
{
    const Job &job = item.job;
    if (job.isWaiting())
        return explainToTrainer(item, reservation);
    if (job.hasEnded())
        return explainOutcome(job);
    if (item.reservation != reservation.name)
        return {Tr::tr("outside the reservation"), Tr::tr("It runs, but the next one may have to wait in the queue.")};
    return {job.isRunning() ? Tr::tr("on %1, %2").arg(job.nodeList, progressText(job)) : stateText(job).toLower()};
}

ClassJob mostTelling(const QList<ClassJob> &jobs, const Reservation &reservation, const QDateTime &now)
{
    const auto order = [](const ClassJob &item) { return std::pair(item.job.submitTime, item.job.rawId.toLongLong()); };
    const auto newest = order(std::ranges::max(jobs, {}, order));
    return std::ranges::max(jobs, {}, [&](const ClassJob &item) {
        const Job &job = item.job;
        // An array's tasks are submitted together.
        const bool isLatest = order(item) == newest || (!job.arrayId().isEmpty() && job.submitTime == newest.first);
        const bool isTrouble = job.isWaiting() ? explainToTrainer(item, reservation).needsAction
                                               : job.hasFailed() && job.endTime > now - failureIsNews;
        return std::tuple(isLatest && isTrouble, job.isRunning(), !job.hasEnded(), isLatest && job.hasFailed(),
                          order(item));
    });
}

Attendee learnerWith(const QList<ClassJob> &jobs, const Reservation &reservation, const QDateTime &now)
{
    const ClassJob job = mostTelling(jobs, reservation, now);
    const Explanation why = explainJob(job, reservation);
    return {job.job.user, attendeeState(job.job), why.needsAction, why.brief, why.advice, job, int(jobs.size())};
}

// People's own research is left out: a job outside the reservation counts only if it was submitted during the lesson.
QHash<QString, QList<ClassJob>> lessonJobs(const ClassFacts &facts, const Reservation &reservation,
                                           const QDateTime &now)
{
    const QDateTime start = lessonStart(reservation, now);
    QHash<QString, QList<ClassJob>> byUser;
    for (const ClassJob &item : facts.jobs) {
        const bool counts = item.reservation == reservation.name
                                ? !item.job.hasEnded() || item.job.endTime >= start
                                : item.reservation.isEmpty() && item.job.submitTime >= start;
        if (counts)
            byUser[item.job.user] << item;
    }
    return byUser;
}

QString whyNoMembers(const ClassFacts &facts, const Reservation &reservation)
{
    if (facts.membersFailure)
        return Tr::tr("Only people with a job are listed, since sacctmgr did not name the accounts' members.");
    if (!reservation.groups.isEmpty())
        return Tr::tr("Only people with a job are listed, since Slurm does not name the members of a Unix group.");
    if (HiddenClassData::of(facts).members && !reservation.accounts.allowed.isEmpty())
        return Tr::tr("Only people with a job are listed, since this site hides accounts' members (PrivateData).");
    return Tr::tr("Only people with a job are listed, since the reservation does not name a class.");
}

QStringList caveatsOf(const ClassFacts &facts, const Reservation &reservation, bool seesNobody)
{
    const HiddenClassData hidden = HiddenClassData::of(facts);
    QStringList caveats;
    if (seesNobody)
        caveats << Tr::tr("This site hides other people's jobs (PrivateData), so only yours are shown. Ask its help "
                          "desk to make you a coordinator of the class's account.");
    else if (hidden.queue)
        caveats << Tr::tr("This site hides other people's jobs from squeue (PrivateData). These come from accounting, "
                          "which lags, and may miss a waiting job or why it waits.");
    else if (facts.historyFailure || hidden.history)
        caveats << Tr::tr("Slurm's accounting is unavailable or private, so jobs that ended more than a few minutes "
                          "before you opened this view are missing.");
    if (!facts.members)
        caveats << whyNoMembers(facts, reservation);
    return caveats;
}

} // namespace

HiddenClassData HiddenClassData::of(const ClassFacts &facts)
{
    const Privacy privacy = facts.privacy.value_or(Privacy());
    const QStringList accounts = facts.reservation.value_or(Reservation()).accounts.allowed;
    const bool coordinatesAll = !accounts.isEmpty() && std::ranges::all_of(accounts, [&privacy](const QString &name) {
        return privacy.coordinatedAccounts.contains(name);
    });
    if (privacy.isOperator || coordinatesAll)
        return {};
    return {privacy.hidesQueue && !facts.queueShowedOthers, privacy.hidesHistory && !facts.historyShowedOthers,
            privacy.hidesMembers};
}

QDateTime lessonStart(const Reservation &reservation, const QDateTime &now)
{
    return std::max(reservation.start, now - 12h);
}

std::optional<Reservation> likeliestReservation(const QList<Reservation> &reservations, const QString &user)
{
    const auto best = std::ranges::min_element(reservations, {}, [&user](const Reservation &each) {
        // A class's is short, and a group's own nodes are reserved for months.
        return std::tuple(each.isMaintenance(), !each.users.admits(user), each.start.daysTo(each.end) > 14,
                          !each.isActive, each.start);
    });
    return best == reservations.end() || best->isMaintenance() ? std::nullopt : std::optional(*best);
}

Attendance takeAttendance(const ClassFacts &facts, const QDateTime &now)
{
    if (!facts.reservation)
        return {};
    const Reservation &reservation = *facts.reservation;
    const HiddenClassData hidden = HiddenClassData::of(facts);
    const bool seesNobody = hidden.queue && (hidden.history || facts.historyFailure);
    const QHash<QString, QList<ClassJob>> jobs = lessonJobs(facts, reservation, now);

    Attendance attendance{.caveats = caveatsOf(facts, reservation, seesNobody)};
    for (const QList<ClassJob> &own : jobs)
        attendance.learners << learnerWith(own, reservation, now);
    for (const QString &user : facts.members.value_or(QStringList())) {
        if (!jobs.contains(user))
            attendance.learners << (seesNobody
                                        ? Attendee{user, Attendee::State::Hidden, false, Tr::tr("Slurm does not say")}
                                        : Attendee{user, Attendee::State::NotStarted, false, Tr::tr("no job yet")});
    }
    std::ranges::sort(attendance.learners, [](const Attendee &left, const Attendee &right) {
        const auto rank = [](const Attendee &each) { return std::pair(!each.needsHelp, each.state); };
        return rank(left) != rank(right) ? rank(left) < rank(right) : naturalLess(left.user, right.user);
    });
    return attendance;
}

Failure noReservation(const ClassFacts &facts)
{
    const QStringList names = transformed(facts.reservations, &Reservation::name);
    const QString listed = names.isEmpty() ? QString() : Tr::tr("It lists: %1.").arg(names.join(", "_L1));
    if (facts.wanted.isEmpty())
        return {"scontrol", Tr::tr("Slurm lists no reservation for a class."), listed,
                Tr::tr("A reservation keeps nodes free for a workshop. Ask the site's help desk for one.")};
    return {"scontrol", Tr::tr("Slurm does not list the reservation %1.").arg(facts.wanted), listed,
            Tr::tr("It may have ended, may not exist yet, or may be hidden from people who cannot use it.")};
}

QString stateText(Attendee::State state)
{
    const QStringList texts{Tr::tr("Failed"),  Tr::tr("Waiting"),  Tr::tr("Not started"),
                            Tr::tr("Running"), Tr::tr("Finished"), Tr::tr("Hidden")};
    return texts[qToUnderlying(state)];
}

QString keyword(Attendee::State state)
{
    static const QStringList keywords{"failed", "waiting", "not_started", "running", "finished", "hidden"};
    return keywords[qToUnderlying(state)];
}

QList<Attendee::State> learnerStates()
{
    using enum Attendee::State;
    return {Failed, Waiting, NotStarted, Running, Finished, Hidden};
}

Json toJson(const Attendance &attendance)
{
    Json json{{"counts", Json::object()}, {"people", Json::array()}, {"caveats", attendance.caveats}};
    for (const Attendee::State state : learnerStates())
        json["counts"][keyword(state).toStdString()] = attendance.count(state);
    for (const Attendee &learner : attendance.learners) {
        json["people"].push_back({{"user", learner.user},
                                  {"state", keyword(learner.state)},
                                  {"needs_help", learner.needsHelp},
                                  {"why", learner.brief},
                                  {"advice", orNull(learner.advice)},
                                  {"job_count", learner.jobCount},
                                  {"job", learner.job ? toJson(learner.job->job) : Json()}});
    }
    return json;
}

} // namespace cloister
