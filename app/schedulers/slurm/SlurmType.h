#pragma once

#include "schedulers/SchedulerType.h"

namespace cloister::slurm {

SchedulerType schedulerType();

} // namespace cloister::slurm
