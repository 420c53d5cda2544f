#pragma once

#include <QString>

namespace cloister {

// A file that is built into the program, such as "glossary.json". One that is missing is a bug, and ends the program.
QString builtInText(const QString &name);

} // namespace cloister
