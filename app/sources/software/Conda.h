#pragma once

#include "model/Forms.h"

namespace cloister::conda {

Result<QList<Environment>> parseEnvironments(const QString &text);

// Those that conda has registered, and those in the site's places.
Query<QList<Environment>> environmentsQuery(const Choices &choices);

Query<QString> checkPlaceQuery(const QString &prefix);

} // namespace cloister::conda
