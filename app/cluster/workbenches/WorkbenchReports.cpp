#include "cluster/workbenches/WorkbenchReports.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"

namespace cloister::kube {

QList<StorageArea> storageAreas(const ProjectStorage &storage)
{
    const QString &project = storage.project;
    QList<StorageArea> areas;
    const auto addArea = [&](const QString &label, const QString &path, const QString &tool, const Usage &space) {
        areas << StorageArea{
            .label = label,
            .path = path,
            .quotas = {{.path = path, .scope = Quota::Scope::Project, .owner = project, .tool = tool, .space = space}},
            .updated = QDateTime::currentDateTimeUtc()};
    };
    for (const ResourceLimit &limit : storage.limits.items) {
        if (!limit.resource.endsWith(u"requests.storage"))
            continue;
        const QString storageClass = limit.resource.contains(u'/') ? limit.resource.section(u'.', 0, 0) : QString();
        addArea(storageClass.isEmpty() ? Tr::tr("Claimed in %1").arg(project)
                                       : Tr::tr("Claimed of %1").arg(storageClass),
                "resourcequota/"_L1 + limit.quota + (storageClass.isEmpty() ? QString() : u'/' + storageClass),
                "resourcequota",
                {.used = limit.used ? std::optional(*limit.used / whole) : std::nullopt, .hard = limit.hard / whole});
    }
    // The API knows a volume's size, and not how full it is.
    for (const Claim &claim : storage.claims.items)
        addArea(claim.name, "pvc/"_L1 + claim.name, "persistentvolumeclaim", {.hard = claim.size});
    if (storage.limits.hidden)
        areas << StorageArea{
            .label = Tr::tr("You may not list quotas"), .path = "resourcequota/", .failure = storage.limits.hidden};
    if (storage.claims.hidden)
        areas << StorageArea{
            .label = Tr::tr("You may not list volumes"), .path = "pvc/", .failure = storage.claims.hidden};
    return areas;
}

QString resourceText(const ResourceLimit &limit)
{
    const Labels names{{"cpu", Tr::tr("CPUs")},
                       {"memory", Tr::tr("Memory")},
                       {"storage", Tr::tr("Storage")},
                       {"pods", Tr::tr("Pods")},
                       {"persistentvolumeclaims", Tr::tr("Volume claims")}};
    const bool isLimit = limit.resource.startsWith(u"limits.");
    const QString bare =
        isLimit || limit.resource.startsWith(u"requests.") ? limit.resource.section(u'.', 1) : limit.resource;
    return isLimit ? Tr::tr("%1 (limits)").arg(names.value(bare, bare)) : names.value(bare, bare);
}

QString amountText(const ResourceLimit &limit)
{
    return Tr::tr("%1 of %2").arg(limit.used ? limit.text(*limit.used) : QString(unknownMark), limit.text(limit.hard));
}

QString countsText(const Profile &profile)
{
    const auto allowance = profile.allowance(profile.accelerator());
    if (!allowance)
        return {};
    if (allowance->most.isEmpty())
        return Tr::tr("%1 or more").arg(allowance->least);
    return allowance->least == allowance->most ? allowance->most
                                               : Tr::tr("%1 to %2").arg(allowance->least, allowance->most);
}

QString placementText(const Profile &profile)
{
    QStringList parts;
    if (!profile.queue.isEmpty())
        parts << Tr::tr("queue %1").arg(profile.queue);
    for (const auto &[label, value] : profile.nodeSelector.asKeyValueRange())
        parts << Tr::tr("on %1=%2").arg(label, value);
    for (const Toleration &toleration : profile.tolerations)
        parts << toleration.text();
    return parts.join(", "_L1);
}

Json toJson(const ResourceLimit &limit)
{
    const auto number = [](qint64 amount) {
        return amount % whole == 0 ? Json(amount / whole) : Json(double(amount) / whole);
    };
    return {{"quota", limit.quota},
            {"resource", limit.resource},
            {"used", limit.used ? number(*limit.used) : Json()},
            {"hard", number(limit.hard)}};
}

Json toJson(const Profile &profile)
{
    const Allowance counts = profile.allowance(profile.accelerator()).value_or(Allowance());
    return {{"name", profile.name},
            {"namespace", orNull(profile.project)},
            {"kind", profileKindNames().at(qToUnderlying(profile.kind))},
            {"title", profile.title},
            {"enabled", profile.isEnabled},
            {"resource", orNull(profile.accelerator())},
            {"min_count", orNull(parseInt(counts.least))},
            {"default_count", orNull(parseInt(counts.usual))},
            {"max_count", orNull(parseInt(counts.most))},
            {"tolerations", profile.tolerationsAsWritten},
            {"queue", orNull(profile.queue)}};
}

} // namespace cloister::kube
