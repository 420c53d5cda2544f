#pragma once

#include "model/OpenShiftAi.h"
#include "schedulers/kubernetes/Objects.h"

// What a cluster offers a project. Each reader takes the objects of its kinds and passes over the rest.
namespace cloister::kube {

QList<Profile> readProfiles(const Objects &objects);
// The tags that OpenShift AI's dashboard would offer, the recommended one of each image first.
QList<Image> readImages(const Objects &objects);
QList<Operator> readOperators(const Objects &objects);
QList<ResourceLimit> readLimits(const Objects &objects);
QList<Claim> readClaims(const Objects &objects);

} // namespace cloister::kube
