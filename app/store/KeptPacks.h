#pragma once

#include "base/Result.h"

// Copies of the packs that were opened in the window, which outlive the downloads.
namespace cloister::store {

// "[USER@]FILE.cloister". Either part may itself hold an @.
struct PackAddress
{
    QString user;
    QString path; // A bare name is a file in the working folder, or failing that a kept pack

    // Nothing if `typed` is not a pack's name.
    static std::optional<PackAddress> parse(const QString &typed);
    // Whatever the name ends in, as for a site file.
    static PackAddress split(const QString &typed);
};

QStringList keptPackPaths();
// It replaces any of that name.
Result<void> keepPack(const QString &path, const QString &name);
Result<void> forgetPack(const QString &name);

} // namespace cloister::store
