#include "cluster/sites/SiteFacts.h"

#include "base/Text.h"
#include "cluster/sites/SiteSharing.h"

#include <QRegularExpression>
#include <QSet>

namespace cloister {

namespace {

// Slurm's examples use these, so they would match other clusters too.
bool isStockClusterName(const QString &name)
{
    return QStringList{"", "cluster", "linux", "slurm", "localcluster"}.contains(name.toLower());
}

// Never by what the user typed, which may be an alias of their own.
void nameSite(Site &site, const SiteFacts &facts)
{
    static const QRegularExpression unfit(R"([^a-z0-9]+)");
    static const QRegularExpression loginHost(R"(\A(login|ln|head|submit|front)[\w-]*\.(?=.+\.))");
    const QString &hostName = facts.choices.identity.hostName;
    QString name = facts.clusterName;
    if (site.isKubernetes())
        name = "kubernetes";
    else if (isStockClusterName(name))
        name = QString(hostName).remove(loginHost).section(u'.', 0, 0);
    site.id = name.toLower().replace(unfit, " ").trimmed().replace(u' ', u'-');
    site.name = name.left(1).toUpper() + name.mid(1);
}

SitePartition describePartition(const PartitionChoice &choice)
{
    SitePartition partition = choice.rules;
    partition.name = choice.limits.name;
    partition.isDefault = choice.limits.isDefault;
    partition.maxTime = choice.limits.maxTime;
    if (!choice.arch.isEmpty())
        partition.arch = choice.arch;
    if (choice.request.isForIpus() && choice.gpusPerNode > 0)
        partition.ipusPerNode = choice.gpusPerNode;
    else if (choice.request.kind == Accelerator::Kind::Gpu && choice.gpusPerNode)
        partition.gpusPerNode = choice.gpusPerNode;

    QSet<QString> models;
    for (const Accelerator &accelerator : choice.accelerators) {
        if (accelerator.kind == Accelerator::Kind::Gpu)
            models << accelerator.model;
    }
    if (models.size() == 1 && !models.contains(QString()))
        partition.gpuModel = *models.cbegin();
    return partition;
}

// Empty for a path that cannot be a pattern.
QString patternOfPath(const QString &path, const Choices &choices)
{
    if (!path.startsWith(u'/') || path.contains(u'{') || path.contains(u'}'))
        return {};
    QStringList parts = pathForAnyUser(QDir::cleanPath(path), choices.identity).split(u'/');
    const QStringList accounts = choices.accounts();
    for (qsizetype index = 2; index < parts.size(); ++index) {
        if (accounts.contains(parts[index]))
            parts[index] = "{project}";
        else if (parts[index] == choices.identity.arch)
            parts[index] = "{arch}";
    }
    return parts.join(u'/');
}

bool isScratchPath(const QString &path)
{
    return path.contains("scratch"_L1) || path.contains("nobackup"_L1);
}

QString patternOfPlace(const SiteFacts::Place &place, const Choices &choices)
{
    const QString &path = place.pattern.path;
    // A storage area's path may hold no {arch}.
    return path.contains("{project}"_L1) ? path
                                         : patternOfPath(path, choices).replace("{arch}"_L1, choices.identity.arch);
}

QList<StorageArea> describeStorage(const SiteFacts &facts)
{
    QList<StorageArea> areas;
    for (const SiteFacts::Place &place : facts.places) {
        StorageArea area{.label = place.pattern.label, .path = patternOfPlace(place, facts.choices)};
        if (area.path.contains("{project}"_L1) && isScratchPath(area.path))
            area.label = Tr::tr("Scratch {project}");
        if (!area.path.isEmpty() && std::ranges::count(areas, area.path, &StorageArea::path) == 0)
            areas << area;
    }
    return areas;
}

// The user's own scratch folder, or else theirs in a project's. A job's {project} is its account, never a mere group.
QString likelyJobFolder(const SiteFacts &facts)
{
    const QStringList accounts = facts.choices.accounts();
    QStringList shared;
    for (const SiteFacts::Place &place : facts.places) {
        const QString pattern = patternOfPlace(place, facts.choices);
        if (pattern.contains("{user}"_L1))
            return pattern;
        const auto isAnAccounts = [&](const QString &account) {
            return place.paths.contains(fillPlaceholders(pattern, {{"project", account}}));
        };
        if (pattern.contains("{project}"_L1) && std::ranges::any_of(accounts, isAnAccounts))
            shared << pattern + "/{user}"_L1;
    }
    std::ranges::stable_partition(shared, isScratchPath);
    return shared.value(0);
}

// Where most of the user's environments are, outside their home folder.
QString usedEnvironmentsFolder(const Choices &choices)
{
    QStringList folders;
    for (const Environment &environment : choices.environments)
        folders << patternOfPath(environment.prefix.section(u'/', 0, -2), choices);
    folders.removeIf([](const QString &folder) { return !folder.startsWith(u'/') || !folder.contains("{user}"_L1); });
    if (folders.isEmpty())
        return {};
    return std::ranges::max(folders, {}, [&folders](const QString &folder) { return folders.count(folder); });
}

QString likelyEnvironmentsFolder(const Site &site, const Choices &choices)
{
    if (const QString used = usedEnvironmentsFolder(choices); !used.isEmpty())
        return used;
    const bool isMixed = std::ranges::any_of(site.partitions, [&site](const SitePartition &partition) {
        return !partition.arch.isEmpty() && partition.arch != site.loginArch;
    });
    return (site.jobFolder.isEmpty() ? u"{home}/.conda"_s : site.jobFolder)
           + (isMixed ? "/{arch}/envs"_L1 : "/envs"_L1);
}

// The newest of the major version that environments are solved for.
QStringList likelyCudaModule(const QStringList &modules, const CondaRules &rules)
{
    const QString major = QRegularExpression::escape(rules.cudaVersion.section(u'.', 0, 0));
    const QStringList fitting = modules.filter(
        QRegularExpression(uR"(\Acuda/%1(\.\d+)*\z)"_s.arg(major), QRegularExpression::CaseInsensitiveOption));
    return fitting.isEmpty() ? fitting : QStringList{std::ranges::max(fitting, naturalLess)};
}

void addMatching(Site &site, const SiteFacts &facts)
{
    // Every cluster has a login1.
    if (const QString &host = facts.choices.identity.hostName; host.contains(u'.') && !site.matches(host))
        site.hostPatterns << host;
    if (!isStockClusterName(facts.clusterName) && !site.clusterNames.contains(facts.clusterName, Qt::CaseInsensitive))
        site.clusterNames << facts.clusterName;
}

} // namespace

Site describeSite(const SiteFacts &facts)
{
    const Choices &choices = facts.choices;
    Site site = choices.site;
    site.workshop.reset();
    if (!site.hasFile)
        nameSite(site, facts);
    if (site.isKubernetes())
        return site;

    addMatching(site, facts);
    if (!choices.identity.arch.isEmpty())
        site.loginArch = choices.identity.arch;
    if (choices.live) {
        site.partitions.clear();
        for (const PartitionChoice &choice : choices.partitions) {
            if (!choice.limits.hidden)
                site.partitions << describePartition(choice);
        }
    }
    if (site.storage.isEmpty())
        site.storage = describeStorage(facts);
    if (site.jobFolder.isEmpty())
        site.jobFolder = likelyJobFolder(facts);
    if (site.conda.environmentsFolder.isEmpty())
        site.conda.environmentsFolder = likelyEnvironmentsFolder(site, choices);
    if (!site.hasFile)
        site.conda.modules[site.loginArch] = likelyCudaModule(choices.modules, site.conda);
    return site;
}

} // namespace cloister
