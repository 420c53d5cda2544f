#pragma once

#include <QStringList>

#include <optional>

namespace cloister {

inline constexpr qsizetype hostListLimit = 200'000;
inline constexpr qsizetype indexListLimit = 4096;

// Splits at commas that are outside brackets and parentheses.
QList<QStringView> splitOutsideBrackets(QStringView text);

// "gpu[01-02,7],vis1" gives gpu01, gpu02, gpu7 and vis1. Nothing if it is malformed or longer than `limit`,
// which is found out before any name is made.
std::optional<QStringList> expandHostList(QStringView list, qsizetype limit = hostListLimit);

// "0,2-3" gives 0, 2 and 3.
std::optional<QList<int>> expandIndexList(QStringView list, qsizetype limit = indexListLimit);
// The reverse, without ranges.
QString joinIndexList(const QList<int> &indices);

} // namespace cloister
