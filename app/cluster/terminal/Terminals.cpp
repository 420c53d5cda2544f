#include "cluster/terminal/Terminals.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"

namespace cloister {

TerminalPlace loginTerminal(const SiteSession &session)
{
    return {.title = session.identity().shortHostName()};
}

TerminalPlace hostTerminal(const Node &node)
{
    return {node.name,
            {.program = "ssh", .arguments = {"-t", "--", node.address.isEmpty() ? node.name : node.address}}};
}

TerminalPlace jobTerminal(const SiteSession &session, const Job &job, bool fresh)
{
    const bool attaches = job.isKeptShell() && !fresh;
    return {jobTitle(job), session.scheduler().enterCommand(job, attaches), attaches, attaches ? job.id : QString()};
}

QString editorSshConfig(const SiteSession &session, const Job &job)
{
    const Identity &identity = session.identity();
    const QString login = session.site().access == Site::Access::Ssh ? session.site().destination
                                                                     : identity.user + u'@' + identity.hostName;
    return u"Host job-%1\n    HostName %2\n    User %3\n    ProxyJump %4\n"_s.arg(job.id, job.nodes.value(0),
                                                                                  identity.user, login);
}

} // namespace cloister
