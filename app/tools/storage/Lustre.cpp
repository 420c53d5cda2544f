#include "tools/storage/QuotaTools.h"

#include "base/Command.h"
#include "base/Text.h"
#include "tools/storage/QuotaTable.h"

#include <QRegularExpression>

namespace cloister::storage {

namespace {

constexpr qsizetype valuesInRow = 8;

// Here "none" means that no grace is left.
void readLustreGrace(const QString &grace, Usage &usage)
{
    static const QRegularExpression term(R"((\d{1,9})([wdhms]))");
    static const QHash<QChar, Seconds> units{{u'w', 168h}, {u'd', 24h}, {u'h', 1h}, {u'm', 1min}, {u's', 1s}};
    usage.graceExpired = grace == u"none" || grace == u"expired";
    for (const QRegularExpressionMatch &match : term.globalMatch(grace))
        usage.graceLeft = std::min(longestGrace, usage.graceLeft.value_or(0s)
                                                     + match.capturedView(1).toInt() * units[match.captured(2)[0]]);
}

} // namespace

Result<QList<Quota>> parseLfsQuota(const QString &text)
{
    QList<Quota> quotas;
    Quota next{.tool = "lfs quota"};
    QString previousLine;
    bool queryFailed = false;
    for (const QString &line : text.split(u'\n')) {
        const QStringList words = splitWords(line);
        if (words.isEmpty() || readQuotaTitle(line, next))
            continue;
        const QStringList values = words.mid(std::max<qsizetype>(0, words.size() - valuesInRow));
        const auto space = readSpace(values);
        const auto files = readFiles(values.mid(4));
        if (values.size() != valuesInRow || !space || !files) {
            previousLine = line.trimmed();
            continue;
        }
        if (line.count(u'[') >= 6) {
            queryFailed = true;
            continue;
        }
        Quota quota = next;
        // Older clients put a long path on a line of its own.
        quota.path = words.size() > valuesInRow ? words.first(words.size() - valuesInRow).join(u' ') : previousLine;
        quota.space = *space;
        quota.files = *files;
        readLustreGrace(values[3], quota.space);
        readLustreGrace(values[7], quota.files);
        quotas << quota;
    }
    if (!quotas.isEmpty())
        return quotas;
    if (queryFailed)
        return fail({"lfs quota", Tr::tr("Lustre could not report this quota."), excerpt(text)});
    return fail(unexpectedOutput("lfs quota", text));
}

} // namespace cloister::storage
