#pragma once

#include <QStringList>

namespace cloister {

// The names on the Host lines of ~/.ssh/config and the files that it includes, in order. Patterns are left out, and so
// are Git servers and the entries that lead into a job.
QStringList configuredHosts();

} // namespace cloister
