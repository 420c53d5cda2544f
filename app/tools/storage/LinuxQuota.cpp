#include "tools/storage/QuotaTools.h"

#include "base/Command.h"
#include "base/Text.h"
#include "tools/storage/QuotaTable.h"

#include <QRegularExpression>

namespace cloister::storage {

namespace {

const QRegularExpression graceWord(R"(\A(?:(\d{1,6})days?|(\d{1,6}):(\d\d)|none|expired)\z)");

void readLinuxGrace(const QString &grace, const QDateTime &now, Usage &usage)
{
    const QRegularExpressionMatch match = graceWord.match(grace);
    if (const qint64 end = grace.toLongLong(); end > 0) {
        usage.graceExpired = end <= now.toSecsSinceEpoch();
        if (!usage.graceExpired)
            usage.graceLeft = std::min(longestGrace, Seconds(end - now.toSecsSinceEpoch()));
    } else if (match.lastCapturedIndex() > 0) {
        usage.graceLeft = match.capturedView(1).toInt() * 24h + match.capturedView(2).toInt() * 1h
                          + match.capturedView(3).toInt() * 1min;
    } else {
        usage.graceExpired = match.hasMatch();
    }
}

// A grace that is not running is left blank, so a row has six to eight values.
bool readLinuxRow(QStringList values, const QDateTime &now, Quota &quota)
{
    if (values.size() < 6 || values.size() > 8)
        return false;
    if (values.size() < 8 && !graceWord.match(values[3]).hasMatch())
        values.insert(3, QString());
    const auto space = readSpace(values);
    const auto files = readFiles(values.mid(4));
    if (!space || !files)
        return false;
    quota.space = *space;
    quota.files = *files;
    readLinuxGrace(values[3], now, quota.space);
    readLinuxGrace(values.value(7), now, quota.files);
    return true;
}

} // namespace

Result<QList<Quota>> parseLinuxQuota(const QString &text, const QDateTime &now)
{
    QList<Quota> quotas;
    Quota next{.tool = "quota"};
    bool saidNone = false;
    for (const QString &line : text.split(u'\n')) {
        QStringList words = splitWords(line);
        if (readQuotaTitle(line, next)) {
            saidNone |= line.trimmed().endsWith(": none"_L1) || line.contains("no limited resources"_L1);
            continue;
        }
        // A long device name has a line of its own.
        if (!words.isEmpty() && (words.first().contains(u'/') || !words.first().front().isDigit()))
            next.path = words.takeFirst();
        if (Quota quota = next; !next.owner.isEmpty() && readLinuxRow(words, now, quota))
            quotas << quota;
    }
    if (quotas.isEmpty() && !saidNone)
        return fail(unexpectedOutput("quota", text));
    return quotas;
}

} // namespace cloister::storage
