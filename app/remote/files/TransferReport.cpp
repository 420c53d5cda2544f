#include "remote/files/TransferReport.h"

#include "base/Text.h"

namespace cloister {

QString FileConflict::reason() const
{
    return isNewer ? Tr::tr("A newer file with this name is already there.")
                   : Tr::tr("A different file with this name is already there.");
}

QString TransferReport::summary(bool isDryRun) const
{
    QStringList sentences;
    if (copiedFiles > 0) {
        sentences << (isDryRun ? Tr::tr("Would copy %n file(s) (%1).", nullptr, int(copiedFiles))
                               : Tr::tr("Copied %n file(s) (%1).", nullptr, int(copiedFiles)))
                         .arg(formatSize(copiedBytes));
    }
    if (sameFiles > 0)
        sentences << Tr::tr("%n file(s) (is|are) already up to date.", nullptr, int(sameFiles));
    if (const auto left = int(conflicts.size() + problems.size()); left > 0) {
        sentences << (isDryRun ? Tr::tr("%n item(s) would not be copied.", nullptr, left)
                               : Tr::tr("%n item(s) (was|were) not copied.", nullptr, left));
    }
    return sentences.isEmpty() && !failure ? Tr::tr("There were no files to copy.") : sentences.join(u' ');
}

} // namespace cloister
