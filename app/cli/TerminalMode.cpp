#include "cli/TerminalMode.h"

#include <csignal>

namespace cloister::cli {

namespace {

int changedTerminal = -1;
termios originalMode;

void restoreMode()
{
    if (changedTerminal >= 0)
        tcsetattr(changedTerminal, TCSANOW, &originalMode);
}

void restoreAndDie(int signal)
{
    restoreMode();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

TerminalMode::TerminalMode(int descriptor, const std::function<void(termios &)> &change)
{
    if (tcgetattr(descriptor, &originalMode) != 0)
        return;
    changedTerminal = descriptor;
    for (const int signal : {SIGINT, SIGTERM, SIGQUIT})
        std::signal(signal, restoreAndDie);
    termios mode = originalMode;
    change(mode);
    tcsetattr(descriptor, TCSANOW, &mode);
}

TerminalMode::~TerminalMode()
{
    restoreMode();
    changedTerminal = -1;
}

} // namespace cloister::cli
