#pragma once

#include "base/Json.h"
#include "model/Site.h"

// docs/packs.md describes the format. A pack reads as its site, with Site::workshop set.
namespace cloister::store {

class SiteCatalogue;

inline constexpr int packFormat = 5;
inline constexpr Bytes largestPack = 32 * MiB;
inline constexpr QLatin1StringView packSuffix(".cloister");

// `known` has the sites that a pack may name in place of describing one.
Result<Site> parsePack(const QByteArray &bytes, const QString &path, const SiteCatalogue &known);
Result<Site> readPack(const QString &path, const SiteCatalogue &known);

// `site` is a site's ID, or what siteToJson() gives.
Json packJson(const Json &site, const Workshop &workshop);

// The fields of a job form that a pack may give.
QStringList packJobFields();

// "GPU day, 2026" gives "gpu-day-2026.cloister".
QString packFileName(const QString &title);

} // namespace cloister::store
