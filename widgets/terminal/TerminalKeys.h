#pragma once

#include "base/ThisSystem.h"

#include "widgets/terminal/TerminalScreen.h"

#include <QKeyCombination>

class QKeyEvent;

namespace cloister {

// On a Mac, Qt calls the Command key Control, and the Control key Meta.
enum class Keyboard { Pc, Mac };
inline constexpr Keyboard thisKeyboard = isMacOs ? Keyboard::Mac : Keyboard::Pc;

QKeyCombination terminalCopyKey(Keyboard keyboard);
QKeyCombination terminalPasteKey(Keyboard keyboard);

// Whom a key is for while a terminal has the focus.
enum class KeyUse { Program, Copy, Paste, Window };
KeyUse useOfKey(QKeyCombination pressed, Keyboard keyboard);

VTermModifier terminalModifiers(Qt::KeyboardModifiers modifiers, Keyboard keyboard);

// Sends a key as a terminal would. False if it means nothing to one.
bool sendKeyEvent(TerminalScreen &screen, const QKeyEvent &event, Keyboard keyboard);

} // namespace cloister
