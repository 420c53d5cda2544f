#include "cluster/terminal/Terminals.h"

#include "base/Text.h"
#include "cluster/jobs/JobWording.h"
#include "schedulers/slurm/Control.h"

namespace cloister {

TerminalPlace loginTerminal(const Cluster &cluster)
{
    return {.title = cluster.identity().shortHostName()};
}

TerminalPlace hostTerminal(const Node &node)
{
    return {node.name,
            {.program = "ssh", .arguments = {"-t", "--", node.address.isEmpty() ? node.name : node.address}}};
}

TerminalPlace jobTerminal(const Job &job, bool fresh)
{
    const bool attaches = job.isKeptShell() && !fresh;
    return {jobTitle(job), slurm::enterJobCommand(job, attaches), attaches, attaches ? job.id : QString()};
}

QString editorSshConfig(const Cluster &cluster, const Job &job)
{
    const Identity &identity = cluster.identity();
    const QString login = cluster.site().access == Site::Access::Ssh ? cluster.site().destination
                                                                     : identity.user + u'@' + identity.hostName;
    return u"Host job-%1\n    HostName %2\n    User %3\n    ProxyJump %4\n"_s.arg(job.id, job.nodes.value(0),
                                                                                  identity.user, login);
}

} // namespace cloister
