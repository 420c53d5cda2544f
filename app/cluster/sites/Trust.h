#pragma once

#include "model/Site.h"

// What a pack or site file can make happen, and whether the user has agreed to that.
namespace cloister {

struct Permission
{
    QString field;   // Where it stands in the file
    QString meaning; // For people
    QString value;
};

// All that says where a password goes, or what is run or downloaded. None for a simulated site, which runs nothing.
QList<Permission> permissionsOf(const Site &site);

// Each meaning with its values under it. Characters that could hide anything are spelt out.
QString describePermissions(const QList<Permission> &permissions);

// These go by the permissions alone, so a new title or another editor's line ends need no new answer.
bool isTrusted(const Site &site);
Result<void> rememberTrust(const Site &site);

} // namespace cloister
