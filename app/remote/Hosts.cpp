#include "remote/Hosts.h"

#include "remote/LocalHost.h"
#include "remote/ShellHost.h"
#include "remote/ssh/SshHost.h"

namespace cloister {

std::unique_ptr<Host> makeRealHost(const Site &site, const AskUser &askUser)
{
    if (site.access == Site::Access::Local)
        return std::make_unique<ShellHost>(std::make_unique<LocalHost>());
    return std::make_unique<ShellHost>(std::make_unique<SshHost>(site, askUser));
}

} // namespace cloister
