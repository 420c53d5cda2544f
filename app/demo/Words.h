#pragma once

#include <QHash>
#include <QStringList>

namespace cloister::demo {

// Splits one command as a shell would, up to the first unquoted newline. Nothing is expanded.
QStringList splitCommand(QStringView text);

// The value of "NAME=..." or "NAME=(...)" at the start of a script's line.
QStringList scriptSetting(const QString &script, const QString &name);

// A Slurm tool's options under their long names, and what follows them.
struct Options
{
    QHash<QString, QString> values;
    QStringList rest;

    static Options parse(const QStringList &arguments);
};

} // namespace cloister::demo
