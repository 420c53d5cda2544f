#include "widgets/window/StartupRequest.h"

#include "cluster/session/Sites.h"
#include "cluster/sites/Snapshots.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/Packs.h"

namespace cloister {

StartupRequest StartupRequest::read(const Sites &sites, const QString &typed, const QString &page)
{
    StartupRequest opening{
        .typed = typed.isEmpty() ? siteLeftOpen() : typed, .page = page, .isAskedFor = !typed.isEmpty()};
    if (opening.typed.isEmpty())
        return opening;
    const auto site = sites.resolve(opening.typed);
    // A snapshot leads straight to a login. A file that was left open may have been changed since.
    const bool needsAnswer =
        opening.isAskedFor ? namesPack(opening.typed) : site && namesFile(opening.typed) && !isTrusted(*site);
    if (site && !needsAnswer) {
        opening.site = *site;
        opening.snapshot = lastSnapshot(*site);
    }
    return opening;
}

} // namespace cloister
