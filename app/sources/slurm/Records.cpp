#include "sources/slurm/Records.h"

#include "model/Command.h"
#include "model/Text.h"

namespace cloister::slurm {

namespace {

QStringView keyOf(QStringView word)
{
    const qsizetype equals = word.indexOf(u'=');
    return equals > 0 && word.front().isUpper() ? word.first(equals) : QStringView();
}

// Free text may itself hold "Word=", so on one line only the keys known to follow it end it.
bool endsValueOf(QStringView previousKey, QStringView key)
{
    static const QList<QStringView> freeText{u"Reason", u"Comment", u"Extra", u"JobName"};
    static const QList<QStringView> followers{u"Comment",      u"Extra",    u"ReservationName",   u"InstanceId",
                                              u"InstanceType", u"UserId",   u"Dependency",        u"StdErr",
                                              u"StdIn",        u"Topology", u"TLSCertLastRenewal"};
    return !freeText.contains(previousKey) || followers.contains(key);
}

void readLine(QStringView line, Record &record)
{
    bool startsLine = true;
    for (const QStringView word : line.tokenize(u' ', Qt::SkipEmptyParts)) {
        const QStringView key = keyOf(word);
        if (!key.isEmpty() && (startsLine || endsValueOf(record.lastKey(), key)))
            record.append(key, word.sliced(key.size() + 1));
        else
            record.extendLast(word.end());
        startsLine = false;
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
        if (name == key)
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
        record = {};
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
