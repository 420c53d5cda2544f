#pragma once

#include <QByteArray>

namespace cloister::fuzz {

// For what users write, and what their programs print.

void fuzzLogs(const QByteArray &bytes);
void fuzzJobScripts(const QByteArray &bytes);
void fuzzLessons(const QByteArray &bytes);
void fuzzFiles(const QByteArray &bytes);
void fuzzPackages(const QByteArray &bytes);

} // namespace cloister::fuzz
