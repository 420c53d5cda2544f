#pragma once

#include <QByteArrayView>

namespace cloister {

inline constexpr int deepestDocument = 100;

// Ask before parsing a tool's JSON: copying a value takes stack for each level.
bool isTooDeep(QByteArrayView json);

} // namespace cloister
