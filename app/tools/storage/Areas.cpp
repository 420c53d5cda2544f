#include "tools/storage/Areas.h"

#include "base/Text.h"
#include "tools/Sections.h"
#include "tools/storage/QuotaTools.h"

namespace cloister::storage {

namespace {

constexpr Seconds probeLimit = 20s;

QList<StorageArea> usualAreas(const Identity &identity)
{
    QList<StorageArea> areas{{.label = Tr::tr("Home"), .path = "{home}"}};
    for (const QString &folder : identity.scratchFolders)
        areas << StorageArea{.label = Tr::tr("Scratch"), .path = folder, .isGuess = true};
    areas << StorageArea{.label = Tr::tr("Scratch"), .path = "/nobackup", .isGuess = true};
    for (const char16_t *base : {u"/scratch", u"/work"})
        areas << StorageArea{
            .label = Tr::tr("Scratch"), .path = QString::fromUtf16(base) + "/{user}"_L1, .isGuess = true};
    for (const char16_t *base : {u"/projects", u"/project", u"/nobackup/projects", u"/scratch", u"/work"})
        areas << StorageArea{.label = Tr::tr("Project {project}"), .path = QString::fromUtf16(base) + "/{project}"_L1};
    areas << StorageArea{.label = Tr::tr("Temporary"), .path = "/tmp"};
    return areas;
}

// An automounted home is a folder inside the export that `quota` names.
bool isOnDevice(const QString &device, const Quota &quota)
{
    return device == quota.path || device.startsWith(quota.path + u'/');
}

// A user has a row for each fileset, and only this folder's applies.
Result<QList<Quota>> readGpfsQuotas(const StorageArea &area, const QHash<QString, QString> &sections,
                                    const QString &device)
{
    const QString fileset = sections["fileset"].trimmed();
    const QStringList places = (fileset.isEmpty() ? area.path.split(u'/') : QStringList{fileset})
                               << device.section(u'/', -1);
    return parseGpfsQuota(sections["mmlsquota"]).map([&](const QList<Quota> &mine) {
        QList<Quota> quotas = mine + parseGpfsQuota(sections["mmlsquota shared"]).value_or(QList<Quota>());
        quotas.removeIf([&places](const Quota &quota) {
            return quota.scope != Quota::Scope::Project && !places.contains(quota.path);
        });
        return quotas;
    });
}

Result<QList<Quota>> readBeeGfsQuotas(const QHash<QString, QString> &sections)
{
    QList<Quota> shared = parseBeeGfsQuota(sections["beegfs-ctl group"]).value_or(QList<Quota>());
    for (Quota &quota : shared)
        quota.scope = Quota::Scope::Group;
    return parseBeeGfsQuota(sections["beegfs-ctl"]).map([&shared](const QList<Quota> &mine) { return mine + shared; });
}

Result<QList<Quota>> readToolQuotas(const StorageArea &area, const QHash<QString, QString> &sections,
                                    const QString &device, const QDateTime &now)
{
    if (sections.contains("mmlsquota"))
        return readGpfsQuotas(area, sections, device);
    if (sections.contains("beegfs-ctl"))
        return readBeeGfsQuotas(sections);
    if (sections.contains("lfs user")) {
        auto quotas = parseLfsQuota(sections["lfs user"]);
        // Many file systems have no group or project quotas, and fail when asked for them.
        for (const QString &other : {u"lfs group"_s, u"lfs project"_s}) {
            if (const auto more = parseLfsQuota(sections[other]))
                quotas = quotas.value_or(QList<Quota>()) + *more;
        }
        return quotas;
    }
    if (sections.value("quota").trimmed().isEmpty())
        return QList<Quota>();
    return parseLinuxQuota(sections["quota"], now).map([&](const QList<Quota> &all) {
        QList<Quota> here = all;
        here.removeIf([&](const Quota &quota) { return !isOnDevice(device, quota); });
        // If the site names the tool and it knows of one file system, that is the one.
        const bool oneDevice = std::ranges::all_of(all, [&](const Quota &quota) { return quota.path == all[0].path; });
        return here.isEmpty() && area.tool == u"quota" && oneDevice ? all : here;
    });
}

Failure hungFailure(const QString &tool, const QString &path)
{
    return {.source = tool,
            .message = Tr::tr("%1 is not answering. Its file system may be hung.").arg(path),
            .advice = Tr::tr("Cloister will check it again once it answers.")};
}

} // namespace

QList<AreaSearch> planAreaSearches(const Site &site, const Identity &identity, const QStringList &accounts)
{
    QStringList projects = accounts + identity.groups;
    projects.removeDuplicates();
    projects.removeAll(identity.user);

    QList<AreaSearch> searches;
    for (StorageArea area : site.storage.isEmpty() ? usualAreas(identity) : site.storage) {
        area.path =
            fillPlaceholders(area.path, {{"user", identity.user}, {"home", identity.home}, {"arch", identity.arch}});
        AreaSearch search{.pattern = area};
        if (area.path.contains("{project}"_L1)) {
            for (const QString &project : std::as_const(projects))
                search.candidates << fillPlaceholders(area.path, {{"project", project}});
            if (search.candidates.isEmpty())
                continue;
        } else if (area.isGuess) {
            search.candidates << area.path;
        }
        searches << search;
    }
    return searches;
}

Query<QList<StorageArea>> findAreasQuery(const AreaSearch &search)
{
    Command command = Command::fromScript("existing-folders", search.candidates);
    command.timeLimit = probeLimit;
    return {command, [search](const Output &output) -> Result<QList<StorageArea>> {
                const QString &pattern = search.pattern.path;
                if (output.exit.kind == Exit::Kind::TimedOut)
                    return fail(hungFailure("storage", pattern.section("{project}"_L1, 0, 0)));
                if (!output.exit.succeeded())
                    return fail(failureOf("storage", output));
                QList<StorageArea> areas;
                for (const QString &path : output.standardOutput.split(u'\n', Qt::SkipEmptyParts)) {
                    const QString project = path.mid(pattern.indexOf("{project}"_L1)).section(u'/', 0, 0);
                    StorageArea area = search.pattern;
                    area.path = path;
                    area.label = fillPlaceholders(area.label, {{"project", project}});
                    areas << area;
                }
                return areas;
            }};
}

StorageArea readAreaProbe(StorageArea area, const Output &output, const QDateTime &now)
{
    const QHash<QString, QString> sections = splitSections(output.standardOutput);
    const auto ran =
        std::ranges::find_if(quotaTools(), [&sections](const QString &name) { return sections.contains(name); });
    QString tool = ran != quotaTools().end() ? *ran : u"df"_s;
    if (sections.contains("lfs user"))
        tool = "lfs quota";
    const auto disks = parseDiskFree(sections["df"], sections["inodes"]);
    if (output.exit.kind == Exit::Kind::TimedOut)
        area.failure = hungFailure(tool, area.path);
    else if (!output.exit.succeeded())
        area.failure =
            Failure{tool, Tr::tr("%1 could not be measured.").arg(area.path), failureOf(tool, output).detail};
    else
        area.failure = failureIn(disks);
    // Earlier figures stay, with their age.
    if (!disks || (area.failure && !area.quotas.isEmpty()))
        return area;

    const Disk &disk = disks->first();
    const auto quotas = readToolQuotas(area, sections, disk.device, now);
    if (!quotas && !area.failure)
        area.failure = quotas.error();
    area.quotas = quotas.value_or(QList<Quota>());
    area.quotas.removeIf([](const Quota &quota) { return quota.scope != Quota::Scope::User && !quota.hasLimit(); });
    area.quotas << disk.quota;
    area.quotas.last().scope = area.scope.value_or(Quota::Scope::Disk);
    for (Quota &quota : area.quotas)
        quota.path = area.path;
    std::ranges::stable_sort(area.quotas, std::greater(), [](const Quota &quota) {
        const bool shared = quota.scope == Quota::Scope::Disk;
        return std::tuple(!shared && quota.hasLimit(), !shared, quota.fullness());
    });
    area.fileSystem = disk.type;
    area.siteReport = withoutControls(sections["site-quota"]);
    area.updated = now;
    return area;
}

Query<StorageArea> probeAreaQuery(const StorageArea &area)
{
    Command command = Command::fromScript("probe-storage", {area.path, area.tool.isEmpty() ? u"auto"_s : area.tool});
    // As a stream, so that df's answer counts even if the quota tool hangs.
    command.mode = Command::Mode::Stream;
    command.timeLimit = probeLimit;
    command.printsLines = true;
    return {command,
            [area](const Output &output) { return readAreaProbe(area, output, QDateTime::currentDateTimeUtc()); }};
}

} // namespace cloister::storage
