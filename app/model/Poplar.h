#pragma once

#include <QString>

namespace cloister {

// An unpacked Poplar SDK.
struct PoplarSdk
{
    QString path;

    bool operator==(const PoplarSdk &) const = default;
};

} // namespace cloister
