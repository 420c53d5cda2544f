#include "base/AddressSecrets.h"
#include "base/Text.h"
#include "base/ThisSystem.h"
#include "base/Translation.h"
#include "cli/Commands.h"
#include "demo/DemoHost.h"
#include "remote/hosts/RealHosts.h"
#include "remote/system/LocalTools.h"
#include "store/Migrations.h"
#include "widgets/Launch.h"
#include "widgets/window/DisplayChoice.h"

#include <QApplication>

#include <span>

using namespace cloister;

namespace {

std::unique_ptr<Host> makeHost(const Site &site, const AskUser &askUser)
{
    if (site.isSimulated())
        return demo::makeHost(site);
    return makeRealHost(site, askUser);
}

// Other users of this computer can read a program's arguments for as long as it runs.
void wipeSecrets(std::span<char *> arguments)
{
    for (char *argument : arguments) {
        if (const QString text = QString::fromLocal8Bit(argument); withoutCredentials(text) != text)
            std::fill_n(argument, qstrlen(argument), '*');
    }
}

void prepareToRun()
{
    installTranslations();
    for (const QString &note : store::convertOwnFilesToUtf8())
        cli::printNote(note);
}

// Carries out a request, inside the kind of application that it needs.
class Start
{
public:
    Start(char **argv, cli::NamedSite site)
        : m_argv(argv)
        , m_site(std::move(site))
    {
    }

    int operator()(const cli::OpenWindow &request)
    {
        const auto application = [this] {
            const DisplayChoice display;
            return QApplication(m_argc, m_argv);
        }();
        prepareToRun();
        if (isMacOs && !qEnvironmentVariableIsSet("TERM"))
            adoptShellEnvironment();

        const Sites sites(makeHost);
        const bool isUnseen = DisplayChoice::hasFailed();
        if (isUnseen && request.site.isEmpty()) {
            cli::printNote(DisplayChoice::whyItFailed() + u'\n' + Tr::tr("Here is “cloister status demo” instead."));
            return cli::run(cli::ShowStatus{.site = "demo"}, sites);
        }
        if (isUnseen && request.screenshot.isEmpty())
            return cli::printFailure({"open", DisplayChoice::whyItFailed()});
        // Otherwise the window asks.
        if (m_site.isTrusted || !request.screenshot.isEmpty()) {
            if (const auto trusted = cli::settleTrust(m_site, sites); !trusted)
                return cli::printFailure(trusted.error());
        }
        const auto shown =
            launchWindow(sites, {request.site, request.page, request.screenshot, request.size, cli::promptOnTerminal});
        return shown ? cli::Done : cli::printFailure(shown.error());
    }

    template<typename Request>
    int operator()(const Request &request)
    {
        const QCoreApplication application(m_argc, m_argv);
        prepareToRun();
        const Sites sites(makeHost);
        const auto trusted = cli::settleTrust(m_site, sites);
        return trusted ? cli::run(request, sites) : cli::printFailure(trusted.error());
    }

private:
    int m_argc = 1; // Qt must not read the arguments: -style or -session may be a job's
    char **m_argv;
    cli::NamedSite m_site;
};

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName("cloister");
    QCoreApplication::setApplicationVersion(CLOISTER_VERSION);
    hushLocaleWarning();
    if (const auto line = cli::parseArguments(argc, argv, pageNames())) {
        wipeSecrets(std::span(argv, size_t(argc)).subspan(1));
        return std::visit(Start(argv, line->site), line->request);
    }

    // Help and usage errors are translated, which takes an application.
    int programOnly = 1;
    const QCoreApplication application(programOnly, argv);
    installTranslations();
    return cli::answerArguments(argc, argv, pageNames());
}
