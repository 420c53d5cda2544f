#pragma once

#include "model/Forms.h"

namespace cloister {

// A path as one shell word. Offline, the user and home folder are unknown, and the shell fills them in.
struct ShellPath
{
    QString text; // For people
    QString word;

    // From a site file's pattern.
    static ShellPath fromPattern(const QString &pattern, const Identity &identity, const QString &project,
                                 const QString &arch);
    // From what a user typed, where only a leading ~ is special.
    static ShellPath fromTyped(const QString &typed, const Identity &identity);
};

// A script of resources/scripts, to be set into a longer one.
QString scriptFragment(const QString &name);

// The lines that make an environment the active one. `isStrict` is for a script that runs under set -u.
QString activation(const QString &prefix, const Choices &choices, bool isStrict);

// docker://ubuntu and the like, as against a file.
bool isImageAddress(const QString &image);

// Project scratch, where the site or the login says where that is. Otherwise empty, for the home folder.
QString defaultJobFolder(const QString &account, const Choices &choices);

} // namespace cloister
