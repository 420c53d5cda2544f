#include "schedulers/registry/Registry.h"

#include "base/Lists.h"
#include "schedulers/host/HostScheduler.h"
#include "schedulers/kubernetes/KubernetesScheduler.h"
#include "schedulers/slurm/SlurmScheduler.h"

#include <QRegularExpression>

namespace cloister {

const QList<SchedulerType> &schedulerTypes()
{
    // The bare host fits any site, so it follows the others that can be recognised.
    static const QList<SchedulerType> types{slurm::SlurmScheduler::type(), HostScheduler::type(),
                                            kube::KubernetesScheduler::type()};
    return types;
}

QStringList schedulerIds()
{
    return transformed(schedulerTypes(), &SchedulerType::id);
}

QStringList schedulerProbes()
{
    QStringList probes;
    for (const SchedulerType &type : schedulerTypes()) {
        if (!type.versionProbe.isEmpty())
            probes << type.id + u'=' + type.versionProbe;
    }
    return probes;
}

const SchedulerType &schedulerTypeFor(const Site &site, const Identity &identity, bool hasOwnAccelerators)
{
    return *std::ranges::find_if(schedulerTypes(), [&](const SchedulerType &type) {
        return site.scheduler.isEmpty() ? type.fits && type.fits(site, identity, hasOwnAccelerators)
                                        : type.id == site.scheduler;
    });
}

JobScripts jobScripts(const QString &schedulerId)
{
    std::optional<JobScripts> found;
    for (const SchedulerType &type : schedulerTypes()) {
        if (type.scripts && (!found || type.id == schedulerId))
            found = type.scripts;
    }
    return found.value_or(JobScripts());
}

Result<JobForm> readAnyJobScript(const QString &text)
{
    const auto owner = std::ranges::find_if(schedulerTypes(), [&text](const SchedulerType &type) {
        return type.scripts && text.contains(type.scripts->directive);
    });
    return jobScripts(owner != schedulerTypes().end() ? owner->id : QString()).read(text);
}

bool saysSchedulerIsBusy(const Failure &failure)
{
    return std::ranges::any_of(schedulerTypes(), [&failure](const SchedulerType &type) {
        return !type.busyWords.isEmpty()
               && failure.detail.contains(
                   QRegularExpression(type.busyWords, QRegularExpression::CaseInsensitiveOption));
    });
}

} // namespace cloister
