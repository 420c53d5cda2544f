#include "schedulers/slurm/Records.h"

#include "base/Command.h"
#include "base/Text.h"

#include <array>

namespace cloister::slurm {

namespace {

// Most keys differ in their length or their last letter.
inline bool isSameKey(QStringView left, QStringView right)
{
    return left.size() == right.size() && left.back() == right.back() && left == right;
}

// Takes the start of a word up to its first equals sign, and gives it if it is a key.
// Nothing here searches through Qt, because its calls cost more than a short word's letters.
inline QStringView takeKey(const QChar *&at, const QChar *end)
{
    const QChar *start = at;
    while (at != end && *at != u'=' && *at != u' ')
        ++at;
    return at != end && at != start && *at == u'=' && start->isUpper() ? QStringView(start, at) : QStringView();
}

QStringView keyOf(QStringView line)
{
    const QChar *start = line.begin();
    return takeKey(start, line.end());
}

// Free text may itself hold "Word=", so on one line only the keys known to follow it end it.
bool endsValueOf(QStringView previousKey, QStringView key)
{
    static const QList<QStringView> followers{u"Comment",      u"Extra",    u"ReservationName",   u"InstanceId",
                                              u"InstanceType", u"UserId",   u"Dependency",        u"StdErr",
                                              u"StdIn",        u"Topology", u"TLSCertLastRenewal"};
    static constexpr std::array<QStringView, 4> freeText{u"Reason", u"Comment", u"Extra", u"JobName"};
    for (const QStringView name : freeText) {
        if (isSameKey(previousKey, name))
            return followers.contains(key);
    }
    return true;
}

// The line is trimmed.
void readLine(QStringView line, Record &record)
{
    const QChar *end = line.end();
    for (const QChar *at = line.begin(); at != end;) {
        const bool startsLine = at == line.begin();
        const QStringView key = takeKey(at, end);
        while (at != end && *at != u' ')
            ++at;
        if (!key.isEmpty() && (startsLine || endsValueOf(record.lastKey(), key)))
            record.append(key, {key.end() + 1, at});
        else
            record.extendLast(at);
        while (at != end && *at == u' ')
            ++at;
    }
}

} // namespace

void Record::extendLast(const QChar *end)
{
    QStringView &value = m_fields.last().second;
    value = QStringView(value.begin(), end);
}

QStringView Record::operator[](QStringView key) const
{
    for (const auto &[name, value] : m_fields) {
        if (isSameKey(name, key))
            return value;
    }
    return {};
}

QList<QStringView> Record::all(QStringView key) const
{
    QList<QStringView> values;
    for (const auto &[name, value] : m_fields) {
        if (name == key)
            values << value;
    }
    return values;
}

Result<void> readRecords(QStringView text, QStringView firstKey, QStringView requiredKey,
                         const std::function<void(const Record &)> &visit)
{
    Record record;
    const auto finish = [&]() -> Result<void> {
        if (record[requiredKey].isEmpty()) {
            return fail({.source = "scontrol",
                         .message = Tr::tr("scontrol's record of %1 has no %2, so its output is incomplete.")
                                        .arg(excerpt(record[firstKey]), requiredKey)});
        }
        visit(record);
        record.clear();
        return {};
    };

    for (const QStringView rawLine : text.tokenize(u'\n', Qt::SkipEmptyParts)) {
        const QStringView line = rawLine.trimmed();
        const bool startsRecord = keyOf(line) == firstKey;
        if (startsRecord && !record.isEmpty()) {
            if (auto finished = finish(); !finished)
                return finished;
        }
        if (startsRecord || (!record.isEmpty() && !line.startsWith(u"CLUSTER: ")))
            readLine(line, record);
    }
    if (record.isEmpty())
        return fail(unexpectedOutput("scontrol", text));
    return finish();
}

} // namespace cloister::slurm
