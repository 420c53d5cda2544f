#include "model/Quota.h"

#include "base/Text.h"

namespace cloister {

std::optional<double> Usage::fraction() const
{
    const auto ceiling = limit();
    if (!used || !ceiling || *ceiling <= 0)
        return std::nullopt;
    return static_cast<double>(*used) / static_cast<double>(*ceiling);
}

std::optional<qint64> Usage::room() const
{
    const auto ceiling = limit();
    if (!used || !ceiling)
        return std::nullopt;
    return std::max<qint64>(0, *ceiling - *used);
}

bool Usage::isOver() const
{
    return used && ((soft && *used > *soft) || (hard && *used >= *hard));
}

double Quota::fullness() const
{
    return std::max(space.fraction().value_or(0), files.fraction().value_or(0));
}

QString Quota::scopeText() const
{
    switch (scope) {
    case Scope::User:
        return hasLimit() ? Tr::tr("Your quota") : Tr::tr("Your use, with no quota");
    case Scope::Group:
        return Tr::tr("Quota of group %1").arg(owner);
    case Scope::Project:
        return tool == u"persistentvolumeclaim" ? Tr::tr("Your project's volume") : Tr::tr("Your project's quota");
    case Scope::Disk:
        break;
    }
    return Tr::tr("The whole disk, shared by everyone");
}

StorageArea StorageArea::asOf(const QDateTime &now) const
{
    StorageArea area = *this;
    for (Quota &quota : area.quotas) {
        for (Usage *usage : {&quota.space, &quota.files}) {
            if (!usage->graceLeft)
                continue;
            usage->graceLeft = std::max(0s, usage->graceLeft.value_or(0s) - Seconds(updated.secsTo(now)));
            usage->graceExpired = usage->graceLeft == 0s;
        }
    }
    return area;
}

const QStringList &scopeKeywords()
{
    static const QStringList keywords{"user", "group", "project", "disk"};
    return keywords;
}

QString keyword(Quota::Scope scope)
{
    return scopeKeywords()[qToUnderlying(scope)];
}

const QStringList &quotaTools()
{
    static const QStringList tools{"lfs", "mmlsquota", "beegfs-ctl", "quota", "df"};
    return tools;
}

std::optional<qint64> freeSpaceIn(const StorageArea &area)
{
    std::optional<qint64> room;
    for (const Quota &quota : area.quotas) {
        if (const auto left = quota.space.room())
            room = std::min(*left, room.value_or(*left));
    }
    return room;
}

} // namespace cloister
