#include "schedulers/kubernetes/KubernetesScheduler.h"

#include "base/Text.h"
#include "schedulers/kubernetes/Catalogue.h"
#include "schedulers/kubernetes/Machines.h"
#include "schedulers/kubernetes/Workloads.h"

namespace cloister::kube {

namespace {

SavedAnswer savedNodes(const Objects &objects)
{
    // As from `get nodes,pods --all-namespaces`.
    const bool hasPods = !ofKind(objects, "Pod").isEmpty();
    return {nodesOf(readMachines(objects, hasPods ? std::optional(objects) : std::nullopt))};
}

SavedAnswer savedPods(const Objects &objects)
{
    QList<Job> jobs;
    for (const Workload &workload : readWorkloads(objects, QDateTime::currentDateTimeUtc()))
        jobs << workload.job;
    return {jobs};
}

SavedAnswer savedStorage(const Objects &objects)
{
    return {ProjectStorage{{readLimits(objects)}, {readClaims(objects)}, Field(objects.value(0)).project()}};
}

SavedAnswer savedProfiles(const Objects &objects)
{
    return {readProfiles(objects)};
}

struct SavedKind
{
    QString name;
    QList<const char *> objectKinds;
    SavedAnswer (*read)(const Objects &) = nullptr;
    QStringList helpingKinds; // Of use only beside the others
};

QStringList kindsPassedOver(const SavedKind &reader, const Objects &objects)
{
    QStringList kinds;
    for (const Json &object : objects)
        kinds << Field(object)["kind"].text();
    kinds.removeDuplicates();
    for (const char *read : reader.objectKinds)
        kinds.removeAll(QLatin1StringView(read));
    kinds.removeIf([&reader](const QString &kind) { return kind.isEmpty() || reader.helpingKinds.contains(kind); });
    return kinds;
}

Result<SavedAnswer> parseSaved(const SavedKind &kind, const QString &text)
{
    if (text.trimmed().isEmpty())
        return fail({kind.name, Tr::tr("The file is empty.")});
    return parseObjects(text).and_then([&](const Objects &objects) -> Result<SavedAnswer> {
        const auto isAbsent = [&objects](const char *objectKind) { return ofKind(objects, objectKind).isEmpty(); };
        if (!objects.isEmpty() && std::ranges::all_of(kind.objectKinds, isAbsent))
            return fail({kind.name,
                         Tr::tr("This holds no %1. It starts with a %2.")
                             .arg(QLatin1StringView(kind.objectKinds[0]), excerpt(Field(objects[0])["kind"].text()))});
        SavedAnswer answer = kind.read(objects);
        if (const QStringList others = kindsPassedOver(kind, objects); !others.isEmpty())
            answer.problems << Failure{
                kind.name, Tr::tr("Objects of these kinds were not read: %1.").arg(excerpt(others.join(", "_L1)))};
        return answer;
    });
}

} // namespace

SchedulerType KubernetesScheduler::type()
{
    SchedulerType type{.id = Site::kubernetesScheduler,
                       .make = makeScheduler<KubernetesScheduler>,
                       .busyWords = "rate limit|too ?many ?requests|unable to handle the request"};
    for (const SavedKind &kind : {SavedKind{"kube-nodes", {"Node"}, savedNodes, {"Pod"}},
                                  {"kube-pods", {"Pod", "Notebook"}, savedPods},
                                  {"kube-storage", {"ResourceQuota", "PersistentVolumeClaim"}, savedStorage},
                                  {"kube-profiles", {"HardwareProfile", "AcceleratorProfile"}, savedProfiles}})
        type.savedParsers.insert(kind.name, std::bind_front(parseSaved, kind));
    return type;
}

} // namespace cloister::kube
