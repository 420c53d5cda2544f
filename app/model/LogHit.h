#pragma once

#include "base/Units.h"

namespace cloister {

// A line of a log that was searched for.
struct LogHit
{
    static constexpr int mostListed = 1000;

    Bytes offset = 0; // Of the match
    QString line;     // Or as much of it as stands round the match
};

} // namespace cloister
