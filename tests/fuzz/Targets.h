#pragma once

#include <QByteArray>
#include <QMap>

namespace cloister::fuzz {

// Gives the bytes to a family of parsers, and throws std::logic_error if what they return breaks a promise.
using Target = void (*)(const QByteArray &);

// Each has a folder of that name in inputs/.
const QMap<QString, Target> &targets();

} // namespace cloister::fuzz
