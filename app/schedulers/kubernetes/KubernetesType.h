#pragma once

#include "schedulers/SchedulerType.h"

namespace cloister::kube {

SchedulerType schedulerType();

} // namespace cloister::kube
