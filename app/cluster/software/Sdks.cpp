#include "cluster/software/Sdks.h"

#include "base/Text.h"

namespace cloister {

TerminalPlace sdkTerminal(const Session &session, const PoplarSdk &sdk, const QString &framework)
{
    return {framework.isEmpty() ? sdk.title() : Tr::tr("%1 with %2").arg(sdk.title(), frameworkTitle(framework)),
            sdkShell(sdk.path, framework, session.identity())};
}

Result<QString> findSdk(const QString &typed, const Choices &choices)
{
    if (typed.isEmpty() || typed.contains(u'/'))
        return typed;
    QStringList matches;
    QStringList all;
    for (const PoplarSdk &sdk : choices.sdks) {
        all << sdk.path;
        if (sdk.name() == typed || (sdk.build.version + u'.').startsWith(typed + u'.'))
            matches << sdk.path;
    }
    if (matches.size() == 1)
        return matches.first();
    return fail({.source = "sdk",
                 .message = (matches.isEmpty() ? Tr::tr("No Poplar SDK “%1” is known here.")
                                               : Tr::tr("“%1” fits several Poplar SDKs."))
                                .arg(typed),
                 .detail = (matches.isEmpty() ? all : matches).join(u'\n'),
                 .advice = Tr::tr("Give the full path of its folder.")});
}

} // namespace cloister
