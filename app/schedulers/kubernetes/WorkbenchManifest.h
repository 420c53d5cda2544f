#pragma once

#include "schedulers/kubernetes/Manifest.h"

namespace cloister::kube {

// The profile's value that asks for no profile, and so for no accelerator.
inline constexpr QLatin1StringView noProfile("none");

// The images that suit a profile best come first.
QList<Image> imagesFor(const QString &resource, const Platform &platform);

// By its key or its name.
std::optional<Profile> findProfile(const QString &name, const Platform &platform);

// Its fields are name, profile, image, count, cpus, memory, storage and claim.
ManifestPlan planWorkbench(const Form &given, const Setting &setting);

} // namespace cloister::kube
