#pragma once

#include <QtGlobal>

#include <functional>
#include <termios.h>

namespace cloister::cli {

// Changes a terminal's mode for as long as it lives. The mode is also put back if a signal ends the program.
class TerminalMode
{
public:
    TerminalMode(int descriptor, const std::function<void(termios &)> &change);
    ~TerminalMode();
    Q_DISABLE_COPY_MOVE(TerminalMode)
};

} // namespace cloister::cli
