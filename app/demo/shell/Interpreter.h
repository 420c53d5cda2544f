#pragma once

#include "demo/state/Simulation.h"

// The simulated shell. It runs typed lines and batch scripts alike, and stops wherever it has to wait.
namespace cloister::demo {

// What was printed, and what the shell now waits for, if anything.
struct Pause
{
    QString text;
    std::optional<Work> work;
    std::optional<QStringList> srun; // With these arguments
    QString onYes;                   // The line that an answer of yes runs
    QString follows;                 // A file whose new lines are shown until Ctrl-C

    bool waits() const { return work || srun || !onYes.isEmpty() || !follows.isEmpty(); }
};

Pause resume(Simulation &simulation, ShellSession &session);
// As Ctrl-C does.
void abandonScripts(ShellSession &session);
// Ends the innermost child, or else the session.
void exitShell(ShellSession &session);

inline constexpr Bytes modelSize = 12 * MiB;

// Its time is up: it leaves its files and its status.
void finishWork(Simulation &simulation, ShellSession &session, const Work &work);

// Goes on with each batch script whose present program has ended, and then lets the scheduler end and start jobs.
void runDueJobs(Simulation &simulation);

} // namespace cloister::demo
