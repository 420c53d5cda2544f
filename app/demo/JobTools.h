#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// Accounting, and the scripts that look into jobs.
Output sacct(Simulation &simulation, const Command &command);
Output sshare(Simulation &simulation, const Command &command);
Output jobLogs(Simulation &simulation, const Command &command);
Output batchScript(Simulation &simulation, const Command &command);
Output readFile(Simulation &simulation, const Command &command);
Output checkJob(Simulation &simulation, const Command &command);
Output findNotebook(Simulation &simulation, const Command &command);

// What squeue and sacct say of a job, by their names for the fields.
QHash<QString, QString> jobFields(const Simulation &simulation, const SimJob &job);

QString logPath(const SimJob &job);
// All that the job has printed so far.
QString logText(const SimJob &job, qint64 now);

} // namespace cloister::demo
