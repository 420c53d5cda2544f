#pragma once

#include "schedulers/WorkbenchApi.h"

namespace cloister::kube {

// What a field of the form, as the plan filled it in, can be set to.
QList<Choice> choicesFor(const QString &field, const Form &form, const Setting &setting);

} // namespace cloister::kube
