#include "schedulers/slurm/Reservations.h"

#include "base/Text.h"
#include "schedulers/slurm/Records.h"
#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

namespace {

// "ada,bob" or "-ada,-bob".
Reservation::Admission readAdmission(QStringView list)
{
    Reservation::Admission admission;
    for (const QString &name : commaList(list)) {
        if (name.startsWith(u'-'))
            admission.denied << name.sliced(1);
        else
            admission.allowed << name;
    }
    return admission;
}

Reservation readReservation(const Record &record)
{
    return {.name = record[u"ReservationName"].toString(),
            .start = parseTime(record[u"StartTime"]),
            .end = parseTime(record[u"EndTime"]),
            .isActive = record[u"State"] == u"ACTIVE",
            .partition = text(record[u"PartitionName"]),
            .nodeList = text(record[u"Nodes"]),
            .nodeCount = parseCount(record[u"NodeCnt"]),
            .flags = commaList(record[u"Flags"]),
            .users = readAdmission(record[u"Users"]),
            .accounts = readAdmission(record[u"Accounts"]),
            .groups = commaList(record[u"Groups"])};
}

} // namespace

Result<QList<Reservation>> parseReservations(const QString &text)
{
    QList<Reservation> reservations;
    if (text.trimmed().startsWith("No reservations in the system"_L1))
        return reservations;
    // State follows the lists of who may use it, so a record that has one is whole.
    return readRecords(text, u"ReservationName", u"State",
                       [&](const Record &record) { reservations << readReservation(record); })
        .map([&] { return reservations; });
}

Query<QList<Reservation>> reservationsQuery()
{
    return makeQuery<QList<Reservation>>(command("scontrol", {"-o", "show", "reservation"}), parseReservations);
}

} // namespace cloister::slurm
