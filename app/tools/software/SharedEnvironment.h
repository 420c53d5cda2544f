#pragma once

#include "base/Command.h"

namespace cloister::conda {

// A part of an environment, or a folder on the way to it, that is not open to everyone.
struct Barrier
{
    QString path;
    QString group;
    bool admitsGroup = false;
    bool isAbove = false; // On the way to it
};

// Fails, naming the path at fault, unless the user can read and run the environment. It changes nothing.
Query<QList<Barrier>> sharedEnvironmentQuery(const QString &prefix);

// The groups that someone must be in to get past them: none if there are none. It fails if only `owner` can.
Result<QStringList> groupsToPass(const QList<Barrier> &barriers, const QString &prefix, const QString &owner);

} // namespace cloister::conda
