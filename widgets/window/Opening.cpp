#include "widgets/window/Opening.h"

#include "cluster/Sites.h"
#include "cluster/Snapshots.h"

namespace cloister {

Opening Opening::read(const Sites &sites, const QString &typed, const QString &page)
{
    Opening opening{.typed = typed.isEmpty() ? siteLeftOpen() : typed, .page = page, .isAskedFor = !typed.isEmpty()};
    if (opening.typed.isEmpty())
        return opening;
    if (const auto site = sites.resolve(opening.typed)) {
        opening.site = *site;
        opening.snapshot = lastSnapshot(*site);
    }
    return opening;
}

} // namespace cloister
