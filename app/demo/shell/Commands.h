#pragma once

#include "demo/common/Options.h"
#include "demo/shell/Interpreter.h"

// The commands that the simulated shell knows.
namespace cloister::demo {

// A command as it is run. One that has to wait says so in `pause`.
struct Call
{
    Simulation &simulation;
    ShellSession &session;
    Pause &pause;
    QString shellName; // What the shell's own messages begin with
    bool isOnScreen = false;
    std::optional<QString> input; // What came through a pipe
    QString name;
    QStringList arguments;
    Options options; // If its entry in the table lists any

    // Full and clean.
    QString path(const QString &typed) const;
    // Null on the login node.
    SimJob *job() const { return session.job > 0 ? simulation.find(session.job) : nullptr; }
    // Adds "NAME: WORDS" to the errors, and fails.
    void complain(Output &output, const QString &words, int status = 1) const;
};

struct ShellCommand
{
    Output (*run)(Call &) = nullptr;
    std::optional<QString> options; // For Options::parse, unless it reads its own
};
using ShellCommands = QHash<QString, ShellCommand>;

ShellCommands builtinCommands();
ShellCommands fileCommands();
ShellCommands textCommands();
ShellCommands listingCommands();
ShellCommands condaCommands();
ShellCommands podCommands();
Output moduleCommand(Call &call);
Output pythonCommand(Call &call);
Output nvidiaSmiCommand(Call &call);

Output runCommand(Call &call, QStringList words);
// Runs a script's file in a child shell, or in this one.
Output runScript(Call &call, const QString &typed, const QStringList &arguments, bool isChild);

QStringList commandNames(const Simulation &simulation);
QString dateText(const Simulation &simulation);

// The `demo` program: it tells the scenario, the speed and the seed, changes them, and resets.
Output demoCommand(Simulation &simulation, const Command &command);

} // namespace cloister::demo
