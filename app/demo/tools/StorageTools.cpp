#include "base/Text.h"
#include "demo/common/Options.h"
#include "demo/common/ToolErrors.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

#include <cmath>

namespace cloister::demo {

namespace {

struct SimArea
{
    QString path;
    QString device;
    QString type;
    Bytes total = 0;
    Bytes others = 0; // What other people use
};

const QList<SimArea> &simAreas()
{
    static const QList<SimArea> areas{
        {demoHome, "nfs:/users", "nfs4", 5000 * GiB, 3080 * GiB},
        {"/projects/bddemo01", "nfs:/projects/bddemo01", "nfs4", 20 * GiB, 6 * GiB + 402 * MiB},
        {"/nobackup/projects/bddemo01", "mds@o2ib:/nobackup", "lustre", 2048 * TiB, 1279 * TiB},
        {"/nobackup", "mds@o2ib:/nobackup", "lustre", 2048 * TiB, 1279 * TiB},
        {"/localdata", "/dev/md0", "xfs", 7000 * GiB, 2126 * GiB},
        {"/tmp", "/dev/nvme0n1p2", "xfs", 900 * GiB, 71 * GiB}};
    return areas;
}

Bytes usedIn(const Simulation &simulation, const SimArea &area)
{
    return std::min(area.total, area.others + usageUnder(simulation, area.path).bytes);
}

QString quotaSize(Bytes bytes, bool isHuman)
{
    return isHuman ? humanSize(bytes) : QString::number(bytes / KiB);
}

QString quotaTable(const QString &owner, const QString &unit, const QStringList &row)
{
    QString text = u"Disk quotas for %1:\n"_s.arg(owner);
    for (const QStringList &cells :
         {QStringList{"Filesystem", unit, "quota", "limit", "grace", "files", "quota", "limit", "grace"}, row}) {
        text += cells.first().rightJustified(15);
        for (const QString &cell : cells.mid(1))
            text += u' ' + cell.rightJustified(7);
        text += u'\n';
    }
    return text;
}

QString homeQuotaTable(const Simulation &simulation, bool isHuman)
{
    const SimUsage usage = usageUnder(simulation, demoHome);
    return quotaTable("user ada (uid 4001)", isHuman ? u"space"_s : u"blocks"_s,
                      {"nfs:/users", quotaSize(usage.bytes, isHuman) + (usage.bytes >= homeQuota ? "*"_L1 : ""_L1), "0",
                       quotaSize(homeQuota, isHuman), "", QString::number(usage.files), "0", "0", ""});
}

QString lustreQuotaTable(const Simulation &simulation, bool ofProject, bool isHuman)
{
    const QString unit = isHuman ? u"used"_s : u"kbytes"_s;
    const SimUsage mine = usageUnder(simulation, "/nobackup");
    if (!ofProject)
        return quotaTable(
            "usr ada (uid 4001)", unit,
            {"/nobackup", quotaSize(mine.bytes, isHuman), "0", "0", "-", QString::number(mine.files), "0", "0", "-"});
    return quotaTable("prj 101 (pid 101)", unit,
                      {"/nobackup", quotaSize(2666 * GiB + mine.bytes, isHuman), quotaSize(10 * TiB, isHuman),
                       quotaSize(12 * TiB, isHuman), "-", QString::number(1'217'667 + mine.files), "2000000", "2500000",
                       "-"});
}

QString quotaSections(const Simulation &simulation, const SimArea &area)
{
    if (area.path == demoHome)
        return "@@ quota\n"_L1 + homeQuotaTable(simulation, false);
    if (area.type != u"lustre")
        return {};
    const QString mine = "@@ lfs user\n"_L1 + lustreQuotaTable(simulation, false, false);
    return area.path == u"/nobackup" ? mine : mine + "@@ lfs project\n"_L1 + lustreQuotaTable(simulation, true, false);
}

} // namespace

Output existingFolders(Simulation & /*simulation*/, const Command &command)
{
    QString text;
    for (const SimArea &area : simAreas())
        text += command.arguments.contains(area.path) ? area.path + u'\n' : QString();
    return {text};
}

Output probeStorage(Simulation &simulation, const Command &command)
{
    const auto area = std::ranges::find(simAreas(), command.arguments.value(0), &SimArea::path);
    if (area == simAreas().end())
        return toolError("df", noSuchFile);
    const auto figures = [](qint64 total, qint64 used) {
        return u"%1 %2 %3 %4%"_s.arg(total).arg(used).arg(total - used).arg(100 * used / total);
    };
    const qint64 total = area->total / KiB;
    const qint64 used = usedIn(simulation, *area) / KiB;
    return {u"@@ df\nFilesystem Type 1024-blocks Used Available Capacity Mounted on\n%1 %2 %3 %4\n"
            "@@ inodes\nFilesystem Inodes IUsed IFree IUse% Mounted on\n%1 %5 %4\n%6"_s.arg(
                area->device, area->type, figures(total, used), area->path, figures(total / 64, used / 700),
                quotaSections(simulation, *area))};
}

Output quota(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse("quota", command.arguments, "s|human-readable u|user v|verbose w|no-wrap");
    if (!options.answer && options.rest.value(0, demoUser) != demoUser)
        return toolError("quota", "Cannot get quota for other users: Permission denied");
    return options.answer.value_or(Output{homeQuotaTable(simulation, options.has("human-readable"))});
}

Output lfs(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse("lfs", command.arguments, "h u= p=");
    if (!options.answer && (options.rest.value(0) != u"quota" || !options.rest.value(1).startsWith("/nobackup"_L1)))
        return toolError("lfs", "the demo knows only: lfs quota [-h] [-u USER | -p 101] /nobackup");
    return options.answer.value_or(Output{lustreQuotaTable(simulation, options.has("p"), options.has("h"))});
}

QString diskFree(const Simulation &simulation, const QStringList &paths, bool isHuman)
{
    const int width = isHuman ? 5 : 13;
    const auto row = [width](const QStringList &cells) {
        return u"%1 %2 %3 %4 %5 %6\n"_s.arg(cells[0].leftJustified(22), cells[1].rightJustified(width),
                                            cells[2].rightJustified(width), cells[3].rightJustified(width),
                                            cells[4].rightJustified(4), cells[5]);
    };
    QString text = row(isHuman ? QStringList{"Filesystem", "Size", "Used", "Avail", "Use%", "Mounted on"}
                               : QStringList{"Filesystem", "1K-blocks", "Used", "Available", "Use%", "Mounted on"});
    const QStringList mounts = simulation.isPod ? QStringList{"/", demoHome, "/localdata", "/tmp"}
                                                : QStringList{"/", demoHome, "/projects/bddemo01", "/nobackup", "/tmp"};
    for (const QString &path : paths.isEmpty() ? mounts : paths) {
        SimArea area{"/", "/dev/nvme0n1p1", "xfs", 100 * GiB, 31 * GiB};
        for (const SimArea &other : simAreas())
            area = isUnder(path, other.path) ? other : area;
        const Bytes used = area.path == u"/" ? area.others : usedIn(simulation, area);
        text += row({area.device, quotaSize(area.total, isHuman), quotaSize(used, isHuman),
                     quotaSize(area.total - used, isHuman), QString::number(100 * used / area.total) + u'%',
                     area.path == demoHome ? u"/users"_s : area.path});
    }
    return text;
}

QString humanSize(Bytes bytes)
{
    auto amount = double(bytes);
    qsizetype unit = -1;
    for (; amount >= 1024 && unit < 4; ++unit)
        amount /= 1024;
    if (unit < 0)
        return QString::number(bytes);
    return (amount < 10 ? QString::number(std::ceil(amount * 10) / 10, 'f', 1) : QString::number(std::ceil(amount)))
           + u"KMGTP"_s.at(unit);
}

} // namespace cloister::demo
