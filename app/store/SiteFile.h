#pragma once

#include "model/Site.h"

namespace cloister::store {

// docs/sites.md describes the format. The site's ID is the file's base name.
Result<Site> parseSiteFile(const QByteArray &bytes, const QString &path);
Result<Site> readSiteFile(const QString &path);

} // namespace cloister::store
