#include "base/Units.h"

#include "base/Text.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace cloister {

namespace {

constexpr qint64 minute = 60;
constexpr qint64 hour = 60 * minute;
constexpr qint64 day = 24 * hour;
constexpr double mostSeconds = 1e11;

// Digits and at most one point: no sign, exponent, "inf" or "nan".
std::optional<double> parsePlainNumber(QStringView text)
{
    if (!std::ranges::all_of(text, [](QChar c) { return c.isDigit() || c == u'.'; }))
        return std::nullopt;
    bool ok = false;
    const double value = text.toDouble(&ok);
    return ok ? std::optional(value) : std::nullopt;
}

QString scaled(double value, double base, const QStringList &units)
{
    qsizetype unit = 0;
    for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
        value /= base;
    return (QLocale().toString(value, 'g', 3) + u' ' + units[unit]).trimmed();
}

} // namespace

std::optional<int> parseInt(QStringView text)
{
    bool ok = false;
    const int value = text.toInt(&ok);
    return ok ? std::optional(value) : std::nullopt;
}

std::optional<qint64> parseSize(QStringView text, qint64 bareUnit, int base)
{
    text = text.trimmed();
    auto unit = static_cast<double>(bareUnit);
    if (text.endsWith(u'B', Qt::CaseInsensitive)) {
        text.chop(text.endsWith(u"iB", Qt::CaseInsensitive) ? 2 : 1);
        unit = 1;
    }
    if (text.isEmpty())
        return std::nullopt;
    if (const qsizetype power = QStringView(u"KMGTPE").indexOf(text.back().toUpper()); power >= 0) {
        text.chop(1);
        unit = std::pow(base, power + 1);
    }
    const auto number = parsePlainNumber(text.trimmed());
    if (!number || *number * unit > 9e18)
        return std::nullopt;
    return std::llround(*number * unit);
}

std::optional<std::chrono::milliseconds> parsePreciseWallTime(QStringView text)
{
    text = text.trimmed();
    const qsizetype dash = text.indexOf(u'-');
    const QList<QStringView> parts = text.sliced(dash + 1).split(u':');
    const auto days = dash < 0 ? std::optional(0.0) : parsePlainNumber(text.first(dash));
    if (!days || parts.size() > 3)
        return std::nullopt;

    double total = *days * day;
    qint64 unit = dash >= 0 || parts.size() == 3 ? hour : minute;
    for (const QStringView part : parts) {
        const auto value = parsePlainNumber(part);
        if (!value || (unit > 1 && part.contains(u'.')))
            return std::nullopt;
        total += *value * static_cast<double>(unit);
        unit /= 60;
    }
    if (total > mostSeconds)
        return std::nullopt;
    return std::chrono::milliseconds(std::llround(total * 1000));
}

std::optional<Seconds> parseWallTime(QStringView text)
{
    const auto interval = parsePreciseWallTime(text);
    return interval ? std::optional(std::chrono::floor<Seconds>(*interval)) : std::nullopt;
}

std::optional<Seconds> parseTypedDuration(const QString &text)
{
    if (const auto slurmForm = parseWallTime(text))
        return slurmForm;

    static const QRegularExpression term(
        R"(\G(\d{1,7}(?:\.\d+)?)\s*(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)[\s,]*)");
    static const QHash<QChar, qint64> units{{u'd', day}, {u'h', hour}, {u'm', minute}, {u's', 1}};
    static const QRegularExpression bareMinutes(R"(\d\s*h\s*[0-5]?\d\z)");
    QString typed = text.trimmed().toLower();
    if (typed.contains(bareMinutes))
        typed += u'm';
    double total = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : term.globalMatch(typed)) {
        total += match.capturedView(1).toDouble() * static_cast<double>(units[match.capturedView(2).front()]);
        end = match.capturedEnd();
    }
    if (end == 0 || end != typed.size() || total > mostSeconds)
        return std::nullopt;
    return Seconds(std::llround(total));
}

QString formatSize(Bytes bytes)
{
    return scaled(static_cast<double>(bytes), 1024, {"B", "KB", "MB", "GB", "TB", "PB", "EB"});
}

QString formatCount(qint64 count)
{
    return count < 100'000 ? QLocale().toString(count) : scaled(static_cast<double>(count), 1000, {"", "k", "M", "bn"});
}

QString formatWallTime(Seconds length)
{
    const qint64 total = length.count();
    const QString clock = QTime(0, 0).addSecs(static_cast<int>(total % day)).toString(u"HH:mm:ss");
    return total >= day ? u"%1-%2"_s.arg(total / day).arg(clock) : clock;
}

QString formatDuration(Seconds length)
{
    const qint64 total = std::max<qint64>(0, length.count());
    if (total < minute)
        return Tr::tr("%1 s").arg(total);
    if (total < hour)
        return Tr::tr("%1 min").arg(total / minute);
    if (total < day) {
        const qint64 minutes = total % hour / minute;
        return minutes > 0 ? Tr::tr("%1 h %2 min").arg(total / hour).arg(minutes) : Tr::tr("%1 h").arg(total / hour);
    }
    const qint64 hours = total % day / hour;
    return hours > 0 ? Tr::tr("%1 d %2 h").arg(total / day).arg(hours) : Tr::tr("%1 d").arg(total / day);
}

QString spellDuration(Seconds length)
{
    const qint64 total = length.count();
    QStringList words;
    if (total >= day)
        words << Tr::tr("%n day(s)", nullptr, int(total / day));
    if (total % day >= hour)
        words << Tr::tr("%n hour(s)", nullptr, int(total % day / hour));
    if (total % hour >= minute)
        words << Tr::tr("%n minute(s)", nullptr, int(total % hour / minute));
    if (total % minute > 0 || words.isEmpty())
        words << Tr::tr("%n second(s)", nullptr, int(total % minute));
    return words.join(u' ');
}

QString formatMoment(const QDateTime &time)
{
    if (!time.isValid())
        return unknownMark;
    const QDateTime local = time.toLocalTime();
    return QLocale().toString(local, local.date() == QDate::currentDate() ? u"HH:mm"_s : u"d MMM HH:mm"_s);
}

} // namespace cloister
