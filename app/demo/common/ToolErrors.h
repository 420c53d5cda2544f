#pragma once

#include "base/Command.h"

// How a simulated program fails.
namespace cloister::demo {

// With a line on standard error.
Output failedWith(const QString &words, int status = 1);
// With "TOOL: WORDS".
Output toolError(const QString &tool, const QString &words, int status = 1);
Output unknownCommand(const QString &program);

} // namespace cloister::demo
