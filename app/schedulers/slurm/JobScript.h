#pragma once

#include "model/Forms.h"

namespace cloister::slurm {

JobPlan planJob(const JobForm &given, const Choices &choices);

// Project scratch, where the site or the login says where that is. Otherwise empty, for the home folder.
QString defaultJobFolder(const QString &account, const Choices &choices);

} // namespace cloister::slurm
