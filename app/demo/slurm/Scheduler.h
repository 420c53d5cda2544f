#pragma once

#include "demo/state/Simulation.h"

// A small scheduler: each job starts as soon as it may and fits, the oldest first.
namespace cloister::demo {

// Refuses in Slurm's words.
Result<void> validateJob(const Simulation &simulation, const SimJob &job);
// Gives the job's ID. A job with a run has its script carried out once it starts.
qint64 submitJob(Simulation &simulation, SimJob job, const std::optional<BatchRun> &run = {});
// Puts the session on the job's first node, with Slurm's variables.
void enterJob(ShellSession &session, const SimJob &job);
void endJob(const Simulation &simulation, SimJob &job, const QString &state);
// For a job whose own program has come to an end.
void completeJob(const Simulation &simulation, SimJob &job, int status);

// Ends and starts the jobs that are due now.
void schedule(Simulation &simulation);
// When something is next due for one of the user's jobs.
qint64 nextEvent(const Simulation &simulation);
// When the program that the job's script is running ends. Zero if it runs no script.
qint64 nextBatchStep(const Simulation &simulation, const SimJob &job);

// By node.
QHash<QString, QList<int>> gpusInUse(const Simulation &simulation);
bool hasRoomFor(const Simulation &simulation, const SimJob &job);
qint64 estimatedStart(const Simulation &simulation, const SimJob &job);

enum class DependencyState { Never, NotYet, Met }; // From worst to best

// Whether the job's --dependency is well formed, and names only jobs that exist.
bool hasValidDependency(const Simulation &simulation, const SimJob &job);

// A job with none has met it.
DependencyState dependencyState(const Simulation &simulation, const SimJob &job);

// What it still waits for, as squeue and scontrol put it.
QString describeDependency(const Simulation &simulation, const SimJob &job);

} // namespace cloister::demo
