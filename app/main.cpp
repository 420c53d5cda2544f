#include "cli/Commands.h"
#include "cli/Console.h"
#include "cli/TerminalPrompt.h"
#include "demo/DemoHost.h"
#include "model/Text.h"
#include "remote/Hosts.h"
#include "widgets/Launch.h"

#include <QApplication>

using namespace cloister;

namespace {

std::unique_ptr<Host> makeHost(const Site &site, const AskUser &askUser)
{
    if (site.isSimulated())
        return std::make_unique<demo::DemoHost>();
    return makeRealHost(site, askUser);
}

bool hasDisplay()
{
#ifdef Q_OS_MACOS
    return true;
#else
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char *name) { return !qEnvironmentVariableIsEmpty(name); });
#endif
}

class Start
{
public:
    explicit Start(char **argv)
        : m_argv(argv)
    {
    }

    int operator()(cli::ExitStatus status) { return status; }

    int operator()(const cli::OpenWindow &request)
    {
        if (!hasDisplay()) {
            if (request.site.isEmpty()) {
                cli::printNote(Tr::tr("There is no display (DISPLAY is not set), so the window cannot open. Here is "
                                      "“cloister status demo” instead. Over SSH, log in with ssh -X."));
                return (*this)(cli::ShowStatus{.site = "demo"});
            }
            if (request.screenshot.isEmpty())
                return cli::printFailure(
                    {"open", Tr::tr("There is no display (DISPLAY is not set). Over SSH, log in with ssh -X.")});
            qputenv("QT_QPA_PLATFORM", "offscreen");
        }
        // OpenGL is slow or missing over X11 forwarding and VNC, and nothing here needs it.
        qputenv("QT_XCB_GL_INTEGRATION", "none");
        // The portal is how Linux desktops say whether they are light or dark.
        if (qEnvironmentVariableIsSet("XDG_CURRENT_DESKTOP") && !qEnvironmentVariableIsSet("QT_QPA_PLATFORMTHEME"))
            qputenv("QT_QPA_PLATFORMTHEME", "xdgdesktopportal");
        const QApplication application(m_argc, m_argv);
        const Sites sites(makeHost);
        const auto shown =
            launchWindow(sites, {request.site, request.page, request.screenshot, request.size, cli::promptOnTerminal});
        return shown ? cli::Done : cli::printFailure(shown.error());
    }

    template<typename Request>
    int operator()(const Request &request)
    {
        const QCoreApplication application(m_argc, m_argv);
        return cli::run(request, Sites(makeHost));
    }

private:
    int m_argc = 1; // Qt must not read the arguments: -style or -session may be a job's
    char **m_argv;
};

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName("cloister");
    QCoreApplication::setApplicationVersion(CLOISTER_VERSION);
    return std::visit(Start(argv), cli::parseArguments(argc, argv, pageNames()));
}
