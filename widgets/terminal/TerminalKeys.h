#pragma once

#include "widgets/terminal/TerminalScreen.h"

class QKeyEvent;

namespace cloister {

VTermModifier terminalModifiers(Qt::KeyboardModifiers modifiers);

// Sends a key as a terminal would. False if it means nothing to one.
bool sendKeyEvent(TerminalScreen &screen, const QKeyEvent &event);

} // namespace cloister
