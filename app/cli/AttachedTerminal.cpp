#include "base/EscapeFilter.h"
#include "base/Text.h"
#include "cli/Console.h"
#include "cluster/terminal/TerminalSession.h"
#include "remote/system/FileDescriptor.h"
#include "remote/system/Terminal.h"

#include <QSocketNotifier>

#include <utility>

namespace cloister::cli {

namespace {

Exit relayUntilFinished(TerminalSession &session)
{
    const os::TerminalMode raw(os::standardInput, os::TerminalMode::Raw);
    Exit exit;
    QObject::connect(&session, &TerminalSession::finished, &session, [&exit](const Exit &how) { exit = how; });
    EscapeFilter escapes(EscapeFilter::Keep::Screen);
    QObject::connect(&session, &TerminalSession::output, &session, [&escapes](const QByteArray &bytes) {
        QByteArray shown = escapes.filter(bytes);
        // A file or a pipe should not get the terminal's line endings.
        if (!os::isTerminal(stdout))
            shown.replace("\r", "");
        std::fwrite(shown.constData(), 1, static_cast<size_t>(shown.size()), stdout);
        std::fflush(stdout);
    });

    // Once the input has ended, Ctrl-D is repeated: one that comes before the job's shell has started is lost.
    bool inputEnded = false;
    QSocketNotifier input(os::standardInput, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, &session, [&] {
        const QByteArray typed = readAvailable(os::standardInput);
        inputEnded = typed.isEmpty();
        input.setEnabled(!inputEnded);
        if (!inputEnded)
            session.write(typed);
    });
    QSize size = os::terminalSize();
    QTimer pulse;
    pulse.callOnTimeout(&session, [&] {
        if (inputEnded)
            session.write("\x04");
        if (std::exchange(size, os::terminalSize()) != os::terminalSize())
            session.resize(size);
    });
    pulse.start(500ms);

    session.start(size);
    waitUntil([&session] { return !session.isRunning(); });
    return exit;
}

} // namespace

int runAttached(Cluster &cluster, const Command &command)
{
    TerminalSession session(cluster, command);
    const Exit exit = relayUntilFinished(session);
    return exit.succeeded() ? Done : printFailure({"srun", Tr::tr("The job ended: %1.").arg(exit.text())});
}

} // namespace cloister::cli
