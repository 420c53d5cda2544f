#pragma once

#include "base/Command.h"

#include <QHash>

namespace cloister::demo {

// A tool's options under their last names, read as getopt_long reads them, and its other arguments.
struct Options
{
    enum class Order { Any, OptionsFirst };

    QHash<QString, QString> values;
    QStringList rest;
    std::optional<Output> answer; // To --help or to a bad option. The tool then does nothing else

    // `known` is like "l a|all n|lines=", where = marks an option that takes a value.
    static Options parse(const QString &tool, const QStringList &arguments, const QString &known,
                         Order order = Order::Any);

    bool has(const QString &name) const { return values.contains(name); }
    QString operator[](const QString &name) const { return values.value(name); }
    // Whether the option is missing, or has one of `candidates` among its values with commas.
    bool admits(const QString &name, const QStringList &candidates) const;
};

} // namespace cloister::demo
