#pragma once

#include "base/Json.h"
#include "base/Result.h"

// Kubernetes' objects are JSON, which people read and write as YAML.
namespace cloister {

// One document for each object. A text is quoted wherever YAML could take it for anything else.
QString toYaml(const QList<Json> &documents);

// JSON, or any number of YAML documents. `tool` is what a failure blames.
Result<QList<Json>> parseDocuments(const QString &text, const QString &tool);

} // namespace cloister
