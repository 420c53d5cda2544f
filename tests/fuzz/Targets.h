#pragma once

#include <QByteArray>
#include <QMap>

#include <stdexcept>

namespace cloister::fuzz {

// Gives the bytes to a family of parsers, and throws std::logic_error if what they return breaks a promise.
using Target = void (*)(const QByteArray &);

inline void require(bool holds, const char *promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

// Each has a folder of that name in inputs/.
const QMap<QString, Target> &targets();

} // namespace cloister::fuzz
