#pragma once

#include "recipes/kubernetes/Manifest.h"

namespace cloister::kube {

// The accelerators that nodes offer and no profile names. None if some profiles are hidden from the user.
QStringList resourcesWithoutProfile(const Platform &platform);

// Its fields are resource, kind, name, title, project, most and tolerations.
ManifestPlan planProfile(const Form &given, const Setting &setting);

} // namespace cloister::kube
