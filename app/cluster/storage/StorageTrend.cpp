#include "cluster/storage/StorageTrend.h"

#include "base/Text.h"

namespace cloister {

StorageTrend trendOf(QList<store::UsagePoint> points, const Usage &now)
{
    constexpr qint64 day = Seconds(24h).count();
    if (points.isEmpty())
        return {};
    points.removeIf([oldest = points.last().time - 30 * day](const auto &point) { return point.time < oldest; });
    const qint64 span = points.last().time - points.first().time;
    if (span < day / 2)
        return {};

    StorageTrend trend;
    constexpr int steps = 30;
    const Bytes most = std::max<Bytes>(1, std::ranges::max(points, {}, &store::UsagePoint::used).used);
    for (int step = 0; step <= steps; ++step) {
        const auto after =
            std::ranges::upper_bound(points, points.first().time + span * step / steps, {}, &store::UsagePoint::time);
        trend.line << 100.0 * double(std::prev(after)->used) / double(most);
    }

    const auto daysText = [](double seconds) {
        return Tr::tr("%n day(s)", nullptr, int(std::max(1LL, qRound64(seconds / day))));
    };
    const Bytes change = points.last().used - points.first().used;
    if (std::abs(change) < MiB)
        trend.text = Tr::tr("Steady for %1.").arg(daysText(double(span)));
    else
        trend.text = (change > 0 ? Tr::tr("Up %1 in %2.") : Tr::tr("Down %1 in %2."))
                         .arg(formatSize(std::abs(change)), daysText(double(span)));
    const Bytes room = now.limit().value_or(0) - points.last().used;
    if (const double left = change >= MiB ? double(room) / double(change) * double(span) : 0;
        left > 0 && left < 60 * day)
        trend.text += u' ' + Tr::tr("At that rate it is full in about %1.").arg(daysText(left));
    return trend;
}

} // namespace cloister
