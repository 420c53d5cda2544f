#include "model/Forms.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "model/Workshop.h"

namespace cloister {

QString AcceleratorRequest::option(int count) const
{
    if (count <= 0 || way == Way::Partition)
        return {};
    return (way == Way::Flag ? u"--ipus="_s : u"--gres=%1:"_s.arg(gres)) + QString::number(count);
}

QStringList accountNames(const QList<Association> &associations)
{
    QStringList names = transformed(associations, &Association::account);
    names.removeDuplicates();
    return names;
}

QString Choices::defaultAccount() const
{
    if (site.workshop && !site.workshop->account.isEmpty())
        return site.workshop->account;
    const auto found = std::ranges::find_if(associations, &Association::isDefault);
    return found != associations.end() ? found->account : accounts().value(0);
}

QString Choices::defaultPartition(bool needsGpu, const QString &account) const
{
    if (site.workshop && partition(site.workshop->jobDefaults["partition"]))
        return site.workshop->jobDefaults["partition"];
    const auto suitability = [&](const PartitionChoice &choice) {
        return std::tuple(choice.limits.state == u"up", account.isEmpty() || choice.limits.admits(account),
                          !needsGpu || choice.gpusPerNode != 0, !choice.limits.hidden, choice.limits.isDefault,
                          choice.request.kind == Accelerator::Kind::Gpu);
    };
    const auto best = std::ranges::max_element(partitions, {}, suitability);
    return best != partitions.end() ? best->limits.name : QString();
}

const PartitionChoice *Choices::partition(const QString &name) const
{
    const auto found =
        std::ranges::find_if(partitions, [&](const PartitionChoice &choice) { return choice.limits.name == name; });
    return found != partitions.end() ? &*found : nullptr;
}

const Environment *Choices::environment(const QString &prefix) const
{
    const auto found = std::ranges::find(environments, prefix, &Environment::prefix);
    return found != environments.end() ? &*found : nullptr;
}

const PoplarSdk *Choices::sdk(const QString &path) const
{
    const auto found = std::ranges::find(sdks, identity.resolve(path), &PoplarSdk::path);
    return found != sdks.end() ? &*found : nullptr;
}

AcceleratorRequest Choices::request(const QString &partitionName) const
{
    const PartitionChoice *choice = partition(partitionName);
    return choice ? choice->request : AcceleratorRequest();
}

} // namespace cloister
