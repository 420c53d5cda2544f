#include "schedulers/slurm/Slurm.h"

#include "base/Text.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringMatcher>

namespace cloister::slurm {

namespace {

// A site with several clusters heads each one's rows with its name.
QStringView withoutBanners(QStringView field)
{
    field = field.trimmed();
    while (field.startsWith(u"CLUSTER: ")) {
        const qsizetype end = field.indexOf(u'\n');
        field = end < 0 ? QStringView() : field.sliced(end).trimmed();
    }
    return field;
}

} // namespace

Command command(const QString &tool, const QStringList &arguments)
{
    return {.program = tool,
            .arguments = arguments,
            .environment = {"SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0"},
            .unsetPrefixes = {"SQUEUE_", "SINFO_", "SACCT_", "SCONTROL_", "SCANCEL_", "SSHARE_", "SLURM_JSON",
                              "SLURM_YAML"}};
}

Command onCluster(Command tool, const QString &cluster)
{
    if (!cluster.isEmpty())
        tool.arguments.prepend("--clusters="_L1 + cluster);
    return tool;
}

QString separator()
{
    static const QString random = u"|%1|"_s.arg(QRandomGenerator::system()->generate(), 8, 16, QChar(u'0'));
    return random;
}

QString text(QStringView value)
{
    static const QList<QStringView> nothing{u"(null)", u"N/A", u"n/a", u"None", u"Unknown", u"None assigned"};
    value = value.trimmed();
    return nothing.contains(value) ? QString() : value.toString();
}

QStringList commaList(QStringView value)
{
    return text(value).split(u',', Qt::SkipEmptyParts);
}

std::optional<int> parseCount(QStringView value)
{
    const auto count = parseInt(value);
    return count >= 0 && count <= largestCount ? count : std::nullopt;
}

QDateTime parseTime(QStringView value, const QTimeZone &zone)
{
    constexpr qint64 year9999 = 253'370'764'800;
    if (const qint64 epoch = value.toLongLong(); epoch > 0 && epoch < year9999)
        return QDateTime::fromSecsSinceEpoch(epoch, QTimeZone::UTC);
    if (value.size() != 19 || value[10] != u'T' || value.startsWith(u"9999"))
        return {};
    return QDateTime(QDate::fromString(value.first(10), Qt::ISODate), QTime::fromString(value.sliced(11), Qt::ISODate),
                     zone)
        .toUTC();
}

Result<QList<QList<QStringView>>> splitRows(const QString &tool, QStringView table, QStringView delimiter,
                                            qsizetype columns, TableEnd tableEnd)
{
    QList<QList<QStringView>> rows;
    QList<QStringView> row;
    qsizetype start = 0;
    const QStringMatcher matcher(delimiter);
    for (qsizetype end = 0; (end = matcher.indexIn(table, start)) >= 0; start = end + delimiter.size()) {
        const QStringView field = table.sliced(start, end - start);
        if (row.isEmpty() && !rows.isEmpty() && !field.contains(u'\n'))
            return fail(unexpectedOutput(tool, table.sliced(start)));
        row.reserve(columns);
        row << (row.isEmpty() ? withoutBanners(field) : field);
        if (row.size() == columns)
            rows << std::exchange(row, {});
    }
    if (tableEnd == TableEnd::Reached && (!row.isEmpty() || !withoutBanners(table.sliced(start)).isEmpty()))
        return fail(unexpectedOutput(tool, table));
    return rows;
}

QString guessDelimiter(QStringView table)
{
    static const QRegularExpression form(R"(\A[\d_+]+(?:\[[^\]]*\])?(\|[0-9a-f]{8}\|(?=\d)|[^\d\s]+))");
    const QRegularExpressionMatch match = form.matchView(withoutBanners(table));
    return match.hasMatch() ? match.captured(1) : u"|"_s;
}

} // namespace cloister::slurm
