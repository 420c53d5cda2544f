#include "schedulers/slurm/Gres.h"

#include "base/Text.h"
#include "model/HostList.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// Entries are matched against each other, and their counts are summed in an int.
constexpr qsizetype mostGresEntries = 200;

std::optional<Gres> parseEntry(QStringView entry)
{
    Gres gres;
    entry = entry.trimmed();
    if (entry.startsWith(u"gres:") || entry.startsWith(u"gres/"))
        entry = entry.sliced(5);
    if (const qsizetype open = entry.lastIndexOf(u'('); open > 0 && entry.endsWith(u')')) {
        gres.detail = entry.sliced(open + 1).chopped(1).toString();
        entry = entry.first(open);
    }
    if (entry.isEmpty() || entry == u"(null)" || entry == u"N/A")
        return std::nullopt;

    const QString uniform = entry.toString().replace(u'=', u':');
    QList<QStringView> parts = QStringView(uniform).split(u':');
    parts.removeAll(u"no_consume");
    parts.removeAll(u"(null)");
    if (parts.isEmpty())
        return std::nullopt;
    gres.name = parts.takeFirst().toString();
    // A MIG type such as 1g.5gb also starts with a digit, but is no size.
    if (const auto count = parts.isEmpty() ? std::nullopt : parseSize(parts.last(), 1)) {
        gres.count = std::min<qint64>(*count, largestCount);
        parts.removeLast();
    }
    gres.type = parts.value(0).toString();
    return gres;
}

} // namespace

std::optional<Accelerator::Kind> Gres::kind() const
{
    static const QRegularExpression migProfile(R"(\d+g\.\d+gb)", QRegularExpression::CaseInsensitiveOption);
    if (name == u"gpu")
        return type.contains(u'.') && type.contains(migProfile) ? Accelerator::Kind::Slice : Accelerator::Kind::Gpu;
    if (name == u"shard" || name == u"mps")
        return Accelerator::Kind::Slice;
    if (name == u"ipu" || name == u"vipu")
        return Accelerator::Kind::Ipu;
    if (name == u"gaudi" || name == u"hpu")
        return Accelerator::Kind::Gaudi;
    return std::nullopt;
}

QString Gres::model() const
{
    static const QRegularExpression brand("^((nvidia|tesla)[_-])+", QRegularExpression::CaseInsensitiveOption);
    const QString bare = QString(type).remove(brand);
    if (name == u"shard" || name == u"mps")
        return (bare.toUpper() + u' ' + name).trimmed();
    return kind() == Accelerator::Kind::Slice || !bare.isLower() ? bare : bare.toUpper();
}

QList<int> Gres::indices() const
{
    if (!detail.startsWith("IDX:"_L1))
        return {};
    return expandIndexList(QStringView(detail).sliced(4)).value_or(QList<int>());
}

QList<Gres> parseGres(QStringView text)
{
    QList<Gres> list;
    for (const QStringView entry : splitOutsideBrackets(text)) {
        if (const auto gres = parseEntry(entry))
            list << *gres;
        if (list.size() == mostGresEntries)
            break;
    }
    return list;
}

std::optional<qint64> Tres::count(QStringView name) const
{
    std::optional<qint64> typed;
    for (const Gres &entry : gres) {
        if (entry.name != name)
            continue;
        if (entry.type.isEmpty())
            return entry.count;
        typed = typed.value_or(0) + entry.count;
    }
    return typed;
}

Tres parseTres(QStringView text)
{
    Tres tres;
    for (const QStringView entry : text.trimmed().tokenize(u',')) {
        if (entry.startsWith(u"cpu="))
            tres.cpus = parseCount(entry.sliced(4));
        else if (entry.startsWith(u"node="))
            tres.nodes = parseCount(entry.sliced(5));
        else if (entry.startsWith(u"mem="))
            tres.memory = parseSize(entry.sliced(4), MiB);
        else if (entry.startsWith(u"gres") && tres.gres.size() < mostGresEntries)
            tres.gres << parseGres(entry);
    }
    return tres;
}

} // namespace cloister::slurm
