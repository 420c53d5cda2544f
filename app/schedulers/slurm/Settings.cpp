#include "schedulers/slurm/Settings.h"

#include "base/Text.h"
#include "schedulers/slurm/Partitions.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

QString settingIn(const QString &text, const QString &name)
{
    const QRegularExpression line(uR"(^%1[ \t]*=[ \t]*(\S+))"_s.arg(name), QRegularExpression::MultilineOption);
    return line.match(text).captured(1);
}

} // namespace

Result<Settings> parseSettings(const QString &tool, const QString &text)
{
    const auto setting = std::bind_front(settingIn, std::cref(text));
    if (setting("PrivateData").isEmpty())
        return fail(unexpectedOutput(tool, text));
    // sacctmgr prints some of the controller's settings before the database's.
    const QString privateData = settingIn(text.sliced(text.lastIndexOf("\nPrivateData"_L1) + 1), "PrivateData");
    const QString defaults = u"%1,DefMemPerCPU=%2,DefMemPerNode=%3"_s.arg(
        setting("JobDefaults"), setting("DefMemPerCPU"), setting("DefMemPerNode"));
    return Settings{
        .clusterName = setting("ClusterName"),
        .controller = setting(R"(SlurmctldHost\[0\])") + u':' + setting("SlurmctldPort"),
        .privateData = privateData == u"none" ? QStringList() : commaList(privateData),
        .defaults = parseJobDefaults(defaults),
        .accountsForGpus = commaList(setting("AccountingStorageTRES")).contains(u"gres/gpu"),
        .hasSlingshot = setting("SwitchType").contains("slingshot"_L1),
        .requiresAccount = setting("AccountingStorageEnforce").contains("associations"_L1),
        .arrayLimits = {parseInt(setting("MaxArraySize")),
                        parseInt(setting("SchedulerParameters").section("max_array_tasks="_L1, 1).section(u',', 0, 0))},
        .usageHalfLife = parseWallTime(setting("PriorityDecayHalfLife")).value_or(0s),
        .usageResetPeriod = setting("PriorityUsageResetPeriod").toLower().remove("none"_L1).remove("now"_L1)};
}

Query<Settings> settingsQuery(const QString &tool)
{
    Command show = command(tool, {"show", "config"});
    show.timeLimit = 20s;
    return makeQuery<Settings>(show, std::bind_front(parseSettings, tool));
}

} // namespace cloister::slurm
