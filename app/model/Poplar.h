#pragma once

#include <QStringList>

namespace cloister {

// What Graphcore's names say, as in poplar_sdk-ubuntu_20_04-3.3.0+1403-208993bbb7. Empty for any other name.
struct PoplarBuild
{
    QString system; // "ubuntu_20_04"
    QString version;

    static PoplarBuild fromName(const QString &name);
    bool operator==(const PoplarBuild &) const = default;
};

// An unpacked Poplar SDK.
struct PoplarSdk
{
    QString path;
    PoplarBuild build;
    QStringList frameworks; // Those for which it holds a finished Python environment

    QString name() const { return path.section(u'/', -1); }
    QString title() const;
    bool operator==(const PoplarSdk &) const = default;
};

// "poptorch" and "tensorflow"
QStringList poplarFrameworks();
QString frameworkTitle(const QString &framework);
// "Ubuntu 20.04" for ubuntu_20_04
QString systemTitle(const QString &system);

} // namespace cloister
