#include "cli/AttachedTerminal.h"

#include "base/EscapeFilter.h"
#include "base/Text.h"
#include "cli/Console.h"
#include "cli/TerminalMode.h"
#include "cluster/terminal/TerminalSession.h"

#include <QSocketNotifier>

#include <array>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utility>

namespace cloister::cli {

namespace {

QSize ownTerminalSize()
{
    winsize size{};
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? QSize(size.ws_col, size.ws_row) : QSize(80, 24);
}

Exit relayUntilFinished(TerminalSession &session)
{
    const TerminalMode raw(STDIN_FILENO, [](termios &mode) { cfmakeraw(&mode); });
    Exit exit;
    QObject::connect(&session, &TerminalSession::finished, &session, [&exit](const Exit &how) { exit = how; });
    EscapeFilter escapes(EscapeFilter::Keep::Screen);
    QObject::connect(&session, &TerminalSession::output, &session, [&escapes](const QByteArray &bytes) {
        QByteArray shown = escapes.filter(bytes);
        // A file or a pipe should not get the terminal's line endings.
        if (isatty(STDOUT_FILENO) == 0)
            shown.replace("\r", "");
        std::fwrite(shown.constData(), 1, static_cast<size_t>(shown.size()), stdout);
        std::fflush(stdout);
    });

    // Once the input has ended, Ctrl-D is repeated: one that comes before the job's shell has started is lost.
    bool inputEnded = false;
    QSocketNotifier input(STDIN_FILENO, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, &session, [&] {
        std::array<char, 4096> buffer{};
        const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
        inputEnded = size <= 0;
        input.setEnabled(!inputEnded);
        if (!inputEnded)
            session.write(QByteArray(buffer.data(), size));
    });
    QSize size = ownTerminalSize();
    QTimer pulse;
    pulse.callOnTimeout(&session, [&] {
        if (inputEnded)
            session.write("\x04");
        if (std::exchange(size, ownTerminalSize()) != ownTerminalSize())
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
