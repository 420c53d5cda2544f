#pragma once

#include "model/Forms.h"

namespace cloister::recipes {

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

// Collects what is wrong with a form.
class FormCheck
{
public:
    void refuse(const QString &field, const QString &message) { m_problems << FieldProblem{field, message}; }
    void warn(const QString &field, const QString &message) { m_problems << FieldProblem{field, message, false}; }

    void add(const FieldProblem &problem) { m_problems << problem; }

    // Refuses line breaks, other control characters and great length.
    void requireOneLine(const QString &field, const QString &value);
    void requireFullPath(const QString &field, const QString &path);
    // They are known only for the login node's architecture.
    void checkModules(const QString &field, const QStringList &modules, const QString &arch, const Choices &choices);
    void checkAccount(const QString &account, const Choices &choices);
    void checkPartition(const QString &partition, const QString &account, const Choices &choices);

    // Refusals come first, and a field has at most one.
    QList<FieldProblem> problems() const;

private:
    QList<FieldProblem> m_problems;
};

} // namespace cloister::recipes
