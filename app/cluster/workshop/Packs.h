#pragma once

#include "base/Json.h"
#include "model/Site.h"

namespace cloister {

class Sites;

// Whether what was typed for a site is "[USER@]FILE.cloister".
bool namesPack(const QString &typed);
// Whether it is that or a site file's path: a file that may have come from anyone.
bool namesFile(const QString &typed);

struct KeptPack
{
    QString name; // Of its file, which leads to it from any folder
    Site site;
};

// The latest first. One that cannot be read is among Sites::problems().
QList<KeptPack> keptPacks(const Sites &sites);
// Replaces only the copy of a pack with the same title, and a rehearsal on a demo is another pack than the real one.
// Gives what to type for the copy.
Result<QString> keepPack(const QString &typed, const Site &pack, const Sites &sites);
Result<void> forgetPack(const QString &name);

// The site, logged in to as that user. It fails for what cannot be a user name.
Result<Site> asLearner(const Site &site, const QString &user);
// `typed` with another user, or with none.
QString packAs(const QString &typed, const QString &user);
// The user in `typed`, or else the one who last logged in with that pack. Empty if there is neither.
QString likelyUser(const QString &typed, const Site &site, const Sites &sites);
bool lacksUser(const Site &site);

// What a learner should know of it, as names and values.
QList<std::pair<QString, QString>> workshopFacts(const Site &site);

// For "cloister parse pack".
Result<Json> reportPack(const QString &path, const Sites &sites);

} // namespace cloister
