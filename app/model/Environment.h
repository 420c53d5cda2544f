#pragma once

#include "base/Command.h"

namespace cloister {

struct Environment
{
    enum class State { Ready, Building, Unfinished, Interrupted }; // The last was being added to when its node stopped

    QString prefix;
    QString python;
    QString arch;
    int packageCount = 0;
    QString condaProfile; // The conda.sh of the conda that made it, if that is still there
    bool hasJupyter = false;
    bool hasKernel = false;
    State state = State::Ready;
    QStringList channels; // Its own, if it has any

    QString name() const { return prefix.section(u'/', -1); }
    bool operator==(const Environment &) const = default;
};

struct Package
{
    QString name;
    QString version;
    QString build; // "pip" for one that pip installed
    std::optional<Bytes> download;
    bool wasAskedFor = false; // As against one that another needs

    bool isFromPip() const { return build == u"pip"; }
};

struct EnvironmentForm
{
    QString name;
    QString account;
    QString partition; // Empty for the host that the user is logged in to
    QString prefix;    // Empty for the site's place
    QString python;    // Empty for the recipe's
    QStringList packages;
    std::optional<QStringList> modules; // Nothing for the site's
    bool extend = false;                // Adds the packages to the environment that is at `prefix`
    QString recipe = "python";
    QString accelerator;  // Empty for the partition's
    QStringList pip;      // Lines, as in requirements.txt
    QStringList channels; // Empty for the recipe's or the site's
    bool acceptsTerms = false;
};

// What a file or an existing environment asks for.
struct PackageList
{
    QString name;
    QString python;
    QStringList packages;
    QStringList pip;
    QStringList channels;
    QStringList notes; // What was left out or may not carry over

    // The form's own packages come after these.
    EnvironmentForm addedTo(EnvironmentForm form) const;
};

// A small change on the cluster. Its script is shown, and run only on a yes.
struct ProposedChange
{
    QString question;
    QString verb;
    Command command;
    QString success;
};

} // namespace cloister
