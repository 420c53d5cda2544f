#pragma once

#include "schedulers/kubernetes/Manifest.h"

namespace cloister::kube {

// Its fields are resource, kind, name, title, project, most and tolerations.
ManifestPlan planProfile(const Form &given, const Setting &setting);

} // namespace cloister::kube
