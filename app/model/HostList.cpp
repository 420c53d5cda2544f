#include "model/HostList.h"

#include "model/Units.h"

namespace cloister {

namespace {

constexpr qsizetype longestHostName = 255;

// Numbers keep the width of their range's start, as in "008-011".
std::optional<QStringList> expandRanges(QStringView ranges, qsizetype room)
{
    QStringList numbers;
    for (const QStringView range : ranges.tokenize(u',')) {
        const qsizetype dash = range.indexOf(u'-');
        const QStringView start = dash < 0 ? range : range.first(dash);
        const auto first = parseInt(start);
        const auto last = parseInt(range.sliced(dash + 1));
        if (!first || !last || *last < *first || start.size() > 10 || numbers.size() + *last - *first >= room)
            return std::nullopt;
        for (qint64 number = *first; number <= *last; ++number)
            numbers << QString::number(number).rightJustified(start.size(), u'0');
    }
    return numbers;
}

std::optional<QStringList> expandHost(QStringView pattern, qsizetype room)
{
    QStringList names{QString()};
    while (!pattern.isEmpty()) {
        const qsizetype open = pattern.indexOf(u'[');
        const qsizetype close = pattern.indexOf(u']');
        const QStringView stem = open < 0 ? pattern : pattern.first(open);
        if ((open < 0) != (close < 0) || close < open || names.first().size() + stem.size() > longestHostName)
            return std::nullopt;

        const auto numbers = open < 0 ? QStringList{QString()}
                                      : expandRanges(pattern.sliced(open + 1, close - open - 1), room / names.size());
        if (!numbers)
            return std::nullopt;
        QStringList longer;
        for (const QString &name : std::as_const(names)) {
            for (const QString &number : *numbers)
                longer << name + stem.toString() + number;
        }
        names = longer;
        pattern = open < 0 ? QStringView() : pattern.sliced(close + 1);
    }
    return names;
}

} // namespace

QList<QStringView> splitOutsideBrackets(QStringView text)
{
    QList<QStringView> parts;
    int depth = 0;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        if (at == text.size() || (text[at] == u',' && depth == 0)) {
            if (at > start)
                parts << text.sliced(start, at - start);
            start = at + 1;
        } else if (text[at] == u'[' || text[at] == u'(') {
            ++depth;
        } else if (depth > 0 && (text[at] == u']' || text[at] == u')')) {
            --depth;
        }
    }
    return parts;
}

std::optional<QStringList> expandHostList(QStringView list)
{
    QStringList names;
    for (const QStringView pattern : splitOutsideBrackets(list)) {
        const auto expanded = expandHost(pattern.trimmed(), hostListLimit - names.size());
        if (!expanded || names.size() + expanded->size() > hostListLimit)
            return std::nullopt;
        names << *expanded;
    }
    return names;
}

std::optional<QList<int>> expandIndexList(QStringView list)
{
    const auto numbers = expandRanges(list, hostListLimit);
    if (!numbers)
        return std::nullopt;
    QList<int> indices;
    for (const QString &number : *numbers)
        indices << number.toInt();
    return indices;
}

} // namespace cloister
