#include "cluster/tour/TourCommands.h"

#include "base/Text.h"

namespace cloister {

bool needsRealSite(const QString &command)
{
    return splitWords("jupyter kubectl oc ssh tar").contains(splitWords(command).value(0));
}

} // namespace cloister
