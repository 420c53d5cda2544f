#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "cluster/workshop/PreflightSteps.h"
#include "cluster/workshop/WorkshopWording.h"

namespace cloister {

namespace {

// Enough for the settings, logs and notebooks that any lesson leaves behind.
constexpr Bytes leastSpace = 100 * MiB;

PreflightStep failing(PreflightStep::Kind kind, const QString &text, const QString &remedy, const QString &whom)
{
    return {kind, Finding::Verdict::Fails, text, (remedy + u' ' + whom).trimmed()};
}

PreflightStep notAdmitted(const std::optional<Reservation> &reservation, const TrialJob &trial, const Contacts &ask)
{
    const bool isByAccount =
        reservation && reservation->users.admits(trial.user) && !reservation->accounts.admits(trial.account);
    return failing(
        PreflightStep::Kind::Reservation,
        isByAccount
            ? Tr::tr("The account %2 is not allowed to use the reservation %1.").arg(trial.reservation, trial.account)
            : Tr::tr("%2 is not allowed to use the reservation %1.").arg(trial.reservation, trial.user),
        Tr::tr("The site's administrators must add you to it."), ask.trainer);
}

} // namespace

bool TrialJob::wasAccepted() const
{
    return start || (!reservation.isEmpty() && start.error().kind == Failure::Kind::ReservationLater);
}

bool TrialJob::wasRefusedFor(const QString &field) const
{
    return !start && start.error().field == field;
}

PreflightStep accountStep(const QString &wanted, const Result<QList<Association>> &associations, const TrialJob &trial,
                          const Contacts &ask)
{
    constexpr auto kind = PreflightStep::Kind::Account;
    const QStringList own = accountNames(associations.value_or(QList<Association>()));

    if (own.contains(trial.account, Qt::CaseInsensitive) || (trial.wasAccepted() && !trial.account.isEmpty()))
        return {kind, Finding::Verdict::Works, Tr::tr("You may charge jobs to %1.").arg(trial.account)};
    if (trial.wasAccepted())
        return {kind, Finding::Verdict::Absent, Tr::tr("This site takes your jobs without an account.")};
    if (!associations && !trial.wasRefusedFor("account"))
        return {kind, Finding::Verdict::Hidden, Tr::tr("Slurm did not list your accounts.")};
    if (wanted.isEmpty())
        return failing(kind, Tr::tr("You belong to no Slurm account, so you cannot run jobs."),
                       Tr::tr("Join a project."), ask.trainer);
    return failing(kind,
                   own.isEmpty() ? Tr::tr("You are not in the account %1, or in any other.").arg(wanted)
                                 : Tr::tr("You are not in the account %1. Yours: %2.").arg(wanted, own.join(", "_L1)),
                   Tr::tr("You must be added to that project, which can take a day."), ask.trainer);
}

PreflightStep reservationStep(const Result<QList<Reservation>> &reservations, const TrialJob &trial,
                              const QDateTime &now, const Contacts &ask)
{
    constexpr auto kind = PreflightStep::Kind::Reservation;
    const auto reservation = findReservation(reservations.value_or(QList<Reservation>()), trial.reservation);
    if (reservation && reservation->phaseAt(now) == Reservation::Phase::Over)
        return failing(kind, scheduleText(*reservation, now), Tr::tr("This pack may be an old one."), ask.trainer);
    const QString schedule = reservation ? scheduleText(*reservation, now) : QString();
    if (trial.wasAccepted())
        return {kind, Finding::Verdict::Works,
                reservation ? schedule + u' ' + Tr::tr("It admits you.")
                            : Tr::tr("You can use the reservation %1.").arg(trial.reservation)};

    // Under PrivateData, one that does not admit the user is not listed either.
    const bool wasDenied = !trial.start && trial.start.error().kind == Failure::Kind::ReservationDenied;
    if (wasDenied || (reservation && !reservation->users.admits(trial.user)))
        return notAdmitted(reservation, trial, ask);
    if (reservation)
        return {kind, Finding::Verdict::Hidden,
                schedule + u' ' + Tr::tr("The trial job will show whether you can use it.")};
    if (!reservations && !trial.wasRefusedFor("reservation"))
        return {kind, Finding::Verdict::Hidden, reservations.error().message};
    return failing(kind, Tr::tr("Slurm does not list the reservation %1.").arg(trial.reservation),
                   Tr::tr("It may not exist yet, or it may have ended."), ask.trainer);
}

PreflightStep trialStep(const TrialJob &trial, const Contacts &ask)
{
    constexpr auto kind = PreflightStep::Kind::Job;
    if (trial.wasAccepted())
        return {kind, Finding::Verdict::Works,
                trial.partition.isEmpty()
                    ? Tr::tr("Slurm would accept your job. Nothing was submitted.")
                    : Tr::tr("Slurm would accept your job in %1. Nothing was submitted.").arg(trial.partition)};
    const Failure &why = trial.start.error();
    return failing(kind, Failure{.message = why.message, .detail = why.detail}.text(),
                   why.advice.isEmpty() ? Tr::tr("If nothing above explains this, the job's settings need to be fixed.")
                                        : why.advice,
                   ask.trainer);
}

PreflightStep spaceStep(const StorageArea &home, std::optional<Bytes> needed, const Contacts &ask)
{
    constexpr auto kind = PreflightStep::Kind::Space;
    const QString remedy = Tr::tr("The Storage page shows what fills it, and clears caches.");
    if (const auto over = std::ranges::find_if(home.quotas, &Quota::isOver); over != home.quotas.end())
        return failing(kind, Tr::tr("Your home folder is full. %1.").arg(warningText(*over)), remedy, ask.helpDesk);
    const auto room = freeSpaceIn(home);
    if (!room)
        return {kind, Finding::Verdict::Hidden,
                home.failure ? home.failure->message
                             : Tr::tr("The free space in your home folder could not be measured.")};
    const Bytes wanted = needed.value_or(leastSpace);
    const QString text =
        Tr::tr("Your home folder has %1 free, and needs %2.").arg(formatSize(*room), formatSize(wanted));
    return *room < wanted ? failing(kind, text, remedy, ask.helpDesk)
                          : PreflightStep{kind, Finding::Verdict::Works, text};
}

} // namespace cloister
