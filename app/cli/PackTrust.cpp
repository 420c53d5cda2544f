#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/Packs.h"
#include "model/Workshop.h"
#include "remote/system/Terminal.h"

#include <QFile>

namespace cloister::cli {

namespace {

// Never through SSH_ASKPASS, which may be a script that gives one answer to everything.
Result<void> askToTrust(const Site &site)
{
    const QString shown = Tr::tr("The workshop pack “%1” will be able to act as you. It:").arg(site.workshop->title)
                          + u'\n' + describePermissions(permissionsOf(site)) + u'\n';
    QFile terminal("/dev/tty");
    // A job in the background would be stopped for reading it.
    if (!terminal.open(QIODevice::ReadWrite | QIODevice::Unbuffered | QIODevice::ExistingOnly)
        || !os::isInForeground(terminal.handle())) {
        printNote(shown);
        return fail({.source = "trust",
                     .message = Tr::tr(
                         "This pack is not trusted yet, and Cloister cannot ask you because there is no terminal."),
                     .advice = Tr::tr("If you know who made it and agree to the above, add --trust.")});
    }
    terminal.write((shown + Tr::tr("Do you know who made it, and trust it (yes/no)?") + u' ').toUtf8());
    const QByteArray answer = terminal.readLine(4096).trimmed().toLower();
    if (answer != "yes" && answer != "y")
        return fail({"trust", Tr::tr("The pack was not trusted, so nothing was done.")});
    return {};
}

} // namespace

Result<void> settleTrust(const NamedSite &named, const Sites &sites)
{
    if (!namesPack(named.typed))
        return {};
    // The command itself says why it cannot be read.
    const auto site = sites.resolve(named.typed);
    if (!site || !site->workshop || isTrusted(*site))
        return {};
    return (named.isTrusted ? Result<void>() : askToTrust(*site)).map([&site] {
        if (const auto saved = rememberTrust(*site); !saved)
            printFailure(saved.error());
    });
}

} // namespace cloister::cli
