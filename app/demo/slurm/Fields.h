#pragma once

#include "demo/state/Simulation.h"

// What Slurm's tools say of jobs and nodes, and how they lay it out.
namespace cloister::demo {

using Fields = QHash<QString, QString>;

// By squeue's and sacct's names for them, in lower case.
Fields jobFields(const Simulation &simulation, const SimJob &job, const Command &command);
// As the command's SLURM_TIME_FORMAT has it.
QString slurmTime(const Simulation &simulation, qint64 time, const Command &command);
// gpu[001-003,007]
QString compressedNodes(const QStringList &names);

// Fills in a format such as "%.9P %8j" from fields that go by its letters. A failure's message is the bad letter.
Result<QString> formatRow(const QString &format, const Fields &byLetter);

Output slurmError(const QString &tool, const QString &message);

} // namespace cloister::demo
