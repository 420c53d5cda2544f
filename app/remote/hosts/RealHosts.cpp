#include "remote/hosts/RealHosts.h"

#include "remote/LocalHost.h"
#include "remote/openssh/OpenSshHost.h"
#include "remote/shell/ShellHost.h"
#include "remote/ssh/SshHost.h"

namespace cloister {

namespace {

// Stands for a site whose settings are at fault, or whose login has failed.
class UnopenableHost : public Host
{
public:
    explicit UnopenableHost(Failure why)
        : m_why(std::move(why))
    {
    }

    void open() override { emit closed(m_why); }
    void start(ProcessId /*id*/, const Command & /*command*/) override {}
    void write(ProcessId /*id*/, const QByteArray & /*bytes*/) override {}
    void resize(ProcessId /*id*/, QSize /*size*/) override {}
    void stop(ProcessId /*id*/) override {}

private:
    Failure m_why;
};

} // namespace

std::unique_ptr<Host> makeSshClient(const Site &site, const AskUser &askUser)
{
    const auto route = SshRoute::find(site.destination);
    if (!route)
        return std::make_unique<UnopenableHost>(route.error());
    if (route->usesOpenSsh())
        return std::make_unique<OpenSshHost>(*route, site.fingerprints, askUser);

    auto builtIn = std::make_unique<SshHost>(route->config, site.fingerprints, askUser);
    const auto loggedIn = builtIn->logIn();
    if (loggedIn)
        return builtIn;
    if (!builtIn->isIncompatible() || route->isForced)
        return std::make_unique<UnopenableHost>(loggedIn.error());
    rememberIncompatibleServer(route->config);
    return std::make_unique<OpenSshHost>(*route, site.fingerprints, askUser);
}

std::unique_ptr<Host> makeRealHost(const Site &site, const AskUser &askUser)
{
    if (site.access == Site::Access::Local)
        return std::make_unique<ShellHost>(std::make_unique<LocalHost>());
    return std::make_unique<ShellHost>(makeSshClient(site, askUser));
}

} // namespace cloister
