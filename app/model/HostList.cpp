#include "model/HostList.h"

#include "base/Lists.h"
#include "base/Units.h"

namespace cloister {

namespace {

constexpr qsizetype longestHostName = 255;
constexpr qsizetype mostBrackets = 8;

// Numbers keep the width of their range's start, as in "008-011".
struct NumberRange
{
    int first = 0;
    int last = 0;
    qsizetype width = 0;
};

// "gpu[1-2,7]"
struct NamePart
{
    QStringView stem;
    QList<NumberRange> ranges;
    qint64 count = 0;
    qsizetype longestNumber = 0;
};

struct NamePattern
{
    QList<NamePart> parts;
    QStringView ending;
    qint64 count = 1;
};

std::optional<NamePart> readNamePart(QStringView stem, QStringView ranges, qsizetype room)
{
    NamePart part{.stem = stem};
    for (const QStringView range : ranges.tokenize(u',')) {
        const qsizetype dash = range.indexOf(u'-');
        const QStringView start = dash < 0 ? range : range.first(dash);
        const auto first = parseInt(start);
        const auto last = parseInt(range.sliced(dash + 1));
        if (!first || !last || *last < *first || start.size() > 10)
            return std::nullopt;
        part.ranges << NumberRange{*first, *last, start.size()};
        part.count += qint64(*last) - *first + 1;
        part.longestNumber = std::max({part.longestNumber, start.size(), range.size() - dash - 1});
        if (part.count > room)
            return std::nullopt;
    }
    return part;
}

std::optional<NamePattern> readNamePattern(QStringView text, qsizetype room)
{
    NamePattern pattern;
    qsizetype length = 0;
    for (qsizetype open = 0; (open = text.indexOf(u'[')) >= 0;) {
        const qsizetype close = text.indexOf(u']');
        if (close < open || pattern.parts.size() == mostBrackets)
            return std::nullopt;
        const auto part = readNamePart(text.first(open), text.sliced(open + 1, close - open - 1), room / pattern.count);
        if (!part)
            return std::nullopt;
        pattern.parts << *part;
        pattern.count *= part->count;
        length += open + part->longestNumber;
        text = text.sliced(close + 1);
    }
    pattern.ending = text;
    if (text.contains(u']') || length + text.size() > longestHostName || pattern.count > room)
        return std::nullopt;
    return pattern;
}

void appendNames(const QString &start, const NamePattern &pattern, qsizetype partIndex, QStringList &names)
{
    if (partIndex == pattern.parts.size()) {
        names << QString(start).append(pattern.ending);
        return;
    }
    const NamePart &part = pattern.parts[partIndex];
    const QString stem = QString(start).append(part.stem);
    for (const NumberRange &range : part.ranges) {
        for (qint64 number = range.first; number <= range.last; ++number)
            appendNames(stem + QString::number(number).rightJustified(range.width, u'0'), pattern, partIndex + 1,
                        names);
    }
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

std::optional<QStringList> expandHostList(QStringView list, qsizetype limit)
{
    QList<NamePattern> patterns;
    for (const QStringView text : splitOutsideBrackets(list)) {
        if (text.trimmed().isEmpty())
            continue;
        const auto pattern = readNamePattern(text.trimmed(), limit);
        if (!pattern)
            return std::nullopt;
        patterns << *pattern;
        limit -= pattern->count;
    }
    QStringList names;
    for (const NamePattern &pattern : std::as_const(patterns))
        appendNames({}, pattern, 0, names);
    return names;
}

std::optional<QList<int>> expandIndexList(QStringView list, qsizetype limit)
{
    const auto part = readNamePart({}, list, limit);
    if (!part)
        return std::nullopt;
    QList<int> indices;
    for (const NumberRange &range : part->ranges) {
        for (qint64 index = range.first; index <= range.last; ++index)
            indices << static_cast<int>(index);
    }
    return indices;
}

QString joinIndexList(const QList<int> &indices)
{
    return transformed(indices, [](int index) { return QString::number(index); }).join(u',');
}

} // namespace cloister
