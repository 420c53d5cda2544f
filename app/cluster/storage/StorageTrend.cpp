#include "cluster/storage/StorageTrend.h"

#include "base/Text.h"

namespace cloister {

StorageTrend trendOf(QList<std::pair<qint64, Bytes>> points, const Usage &now)
{
    constexpr qint64 day = Seconds(24h).count();
    if (points.isEmpty())
        return {};
    points.removeIf([oldest = points.last().first - 30 * day](const auto &point) { return point.first < oldest; });
    const qint64 span = points.last().first - points.first().first;
    if (span < day / 2)
        return {.text = Tr::tr("A trend appears once Cloister has seen it on two days.")};

    StorageTrend trend;
    constexpr int steps = 30;
    const Bytes most = std::max<Bytes>(1, std::ranges::max(points, {}, &std::pair<qint64, Bytes>::second).second);
    for (int step = 0; step <= steps; ++step) {
        const auto after = std::ranges::upper_bound(points, points.first().first + span * step / steps, {},
                                                    &std::pair<qint64, Bytes>::first);
        trend.line << 100.0 * double(std::prev(after)->second) / double(most);
    }

    const auto daysText = [](double seconds) {
        return Tr::tr("%n day(s)", nullptr, int(std::max(1LL, qRound64(seconds / day))));
    };
    const Bytes change = points.last().second - points.first().second;
    if (std::abs(change) < MiB)
        trend.text = Tr::tr("Steady for %1.").arg(daysText(double(span)));
    else
        trend.text = (change > 0 ? Tr::tr("Up %1 in %2.") : Tr::tr("Down %1 in %2."))
                         .arg(formatSize(std::abs(change)), daysText(double(span)));
    const Bytes room = now.limit().value_or(0) - points.last().second;
    if (const double left = change >= MiB ? double(room) / double(change) * double(span) : 0;
        left > 0 && left < 60 * day)
        trend.text += u' ' + Tr::tr("At that rate it is full in about %1.").arg(daysText(left));
    return trend;
}

} // namespace cloister
