#pragma once

#include "base/Json.h"
#include "base/Result.h"

// JSON as people type it and editors save it.
namespace cloister::store {

// Takes what decodeFile() does, and comments. An error gives the line and its likely cause.
Result<Json> parseJsonText(const QByteArray &bytes, const QString &name);

// The line of a field such as "nodes[0].cpus" in a text that parses. For one that is absent, that of its object.
qsizetype lineOfField(const QByteArray &bytes, const QString &field);

// With a full stop, unless it is a question.
QString asSentence(const QString &problem);

// "NAME, line 3: PROBLEM."
Failure lineFailure(const QString &name, qsizetype line, const QString &problem);

} // namespace cloister::store
