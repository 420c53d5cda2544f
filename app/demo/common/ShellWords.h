#pragma once

#include <QStringList>

namespace cloister::demo {

// Splits one command as a shell would, up to the first unquoted newline. Nothing is expanded.
QStringList splitCommand(QStringView text);

// The value of "NAME=..." or "NAME=(...)" at the start of a script's line.
QStringList scriptSetting(const QString &script, const QString &name);

} // namespace cloister::demo
