#include "tools/storage/QuotaTools.h"

#include "base/Command.h"
#include "base/Text.h"
#include "tools/storage/QuotaTable.h"

#include <QHash>
#include <QUrl>

namespace cloister::storage {

namespace {

// Here "none" means that no grace is running, the opposite of Lustre.
void readGpfsGrace(const QString &grace, Usage &usage)
{
    usage.graceExpired = grace.contains("expired"_L1, Qt::CaseInsensitive);
    usage.graceLeft = parseTypedDuration(grace);
}

} // namespace

Result<QList<Quota>> parseGpfsQuota(const QString &text)
{
    QList<Quota> quotas;
    QStringList header;
    for (const QString &line : text.split(u'\n')) {
        const QStringList cells = line.trimmed().split(u':');
        if (cells.value(2).compare("HEADER"_L1, Qt::CaseInsensitive) == 0) {
            header = line.trimmed().toLower().split(u':');
            continue;
        }
        if (header.isEmpty() || cells.first().toLower() != header.first() || cells.size() < 3)
            continue;
        const auto cell = [&](QStringView name) {
            return QUrl::fromPercentEncoding(cells.value(header.indexOf(name)).toUtf8());
        };
        const auto space = readSpace({cell(u"blockusage"), cell(u"blockquota"), cell(u"blocklimit")});
        const auto files = readFiles({cell(u"filesusage"), cell(u"filesquota"), cell(u"fileslimit")});
        if (!space || !files)
            return fail(unexpectedOutput("mmlsquota", line));
        static const QHash<QString, Quota::Scope> scopes{{"GRP", Quota::Scope::Group},
                                                         {"FILESET", Quota::Scope::Project}};
        Quota quota{.path = cell(u"filesetname"),
                    .scope = scopes.value(cell(u"quotatype").toUpper(), Quota::Scope::User),
                    .owner = cell(u"name") == u"-" ? cell(u"id") : cell(u"name"),
                    .tool = "mmlsquota",
                    .space = *space,
                    .files = *files};
        if (quota.path.isEmpty())
            quota.path = cell(u"filesystemname");
        readGpfsGrace(cell(u"blockgrace"), quota.space);
        readGpfsGrace(cell(u"filesgrace"), quota.files);
        quotas << quota;
    }
    if (header.isEmpty())
        return fail(unexpectedOutput("mmlsquota", text));
    return quotas;
}

} // namespace cloister::storage
