#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/reports/Reports.h"
#include "cluster/workshop/Attendance.h"
#include "cluster/workshop/ClassWatch.h"
#include "cluster/workshop/WorkshopWording.h"

namespace cloister::cli {

namespace {

QString attendanceText(const Attendance &attendance)
{
    QStringList counts;
    for (const Attendee::State state : learnerStates()) {
        if (state != Attendee::State::Hidden || attendance.count(state) > 0)
            counts << Tr::tr("%1: %2").arg(stateText(state)).arg(attendance.count(state));
    }
    QList<QStringList> rows{{Tr::tr("USER"), Tr::tr("STATE"), Tr::tr("JOB"), Tr::tr("DETAILS")}};
    for (const Attendee &learner : attendance.learners)
        rows << QStringList{learner.user, stateText(learner.state),
                            learner.job ? learner.job->job.id : QString(unknownMark), learner.brief};
    return counts.join("   "_L1) + (attendance.learners.isEmpty() ? QString() : "\n\n"_L1 + formatTable(rows));
}

} // namespace

int run(const ShowClass &request, Cluster &cluster)
{
    if (!cluster.capabilities().hasReservations)
        return printFailure(
            {"class", Tr::tr("%1 does not run Slurm, so it has no reservations.").arg(cluster.site().name)});
    ClassWatch watch(cluster);
    if (!request.reservation.isEmpty())
        watch.choose(request.reservation);
    fetch({&watch});
    if (const auto failure = watch.failure())
        return printFailure(*failure);
    const ClassFacts &facts = watch.value();
    if (!facts.reservation)
        return printFailure(noReservation(facts));

    const QDateTime now = cluster.identity().clusterTime();
    const Attendance attendance = takeAttendance(facts, now);
    if (facts.wanted.isEmpty() && facts.reservations.size() > 1)
        printNote(Tr::tr(
            "There are several reservations, and this one seems the best match. Choose another with --reservation."));
    if (request.json) {
        Json json{{"site", cluster.site().id},
                  {"simulated", cluster.site().isSimulated()},
                  {"reservation", toJson(*facts.reservation)}};
        json.update(toJson(attendance));
        printJson(json);
        return Done;
    }
    if (cluster.site().isSimulated())
        printNote(Tr::tr("This cluster is simulated."));
    printResult(scheduleText(*facts.reservation, now) + u'\n' + attendanceText(attendance));
    for (const QString &caveat : attendance.caveats)
        printNote(caveat);
    return Done;
}

} // namespace cloister::cli
