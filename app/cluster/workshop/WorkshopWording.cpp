#include "cluster/workshop/WorkshopWording.h"

#include "base/Text.h"

#include <QLocale>

namespace cloister {

QString scheduleText(const Reservation &reservation, const QDateTime &now)
{
    const QString start = formatMoment(reservation.start);
    const bool endsThatDay = reservation.start.toLocalTime().date() == reservation.end.toLocalTime().date();
    switch (reservation.phaseAt(now)) {
    case Reservation::Phase::Future:
        return Tr::tr("The reservation %1 begins in %2, and runs from %3 to %4.")
            .arg(reservation.name, formatDuration(Seconds(now.secsTo(reservation.start))), start,
                 endsThatDay ? QLocale().toString(reservation.end.toLocalTime(), u"HH:mm")
                             : formatMoment(reservation.end));
    case Reservation::Phase::Active:
        return Tr::tr("The reservation %1 is open until %2.").arg(reservation.name, formatMoment(reservation.end));
    case Reservation::Phase::Over:
        break;
    }
    return Tr::tr("The reservation %1 ended at %2.").arg(reservation.name, formatMoment(reservation.end));
}

QString capsText(const Workshop::Caps &caps)
{
    QStringList limits;
    if (caps.gpus)
        limits << Tr::tr("%n GPU(s) a job", nullptr, int(*caps.gpus));
    if (caps.time)
        limits << Tr::tr("%1 a job").arg(formatDuration(*caps.time));
    if (caps.jobs)
        limits << Tr::tr("%n job(s) at a time", nullptr, int(*caps.jobs));
    return limits.isEmpty() ? QString() : Tr::tr("You may use up to %1.").arg(QLocale().createSeparatedList(limits));
}

} // namespace cloister
