#pragma once

#include "model/OpenShiftAi.h"
#include "model/Quota.h"

// Kubernetes' values as the rest of Cloister, and scripts, know them.
namespace cloister::kube {

// The quotas on storage, then the claims.
QList<StorageArea> storageAreas(const ProjectStorage &storage);

// "requests.nvidia.com/gpu" gives "nvidia.com/gpu", and "limits.cpu" "CPUs (limits)".
QString resourceText(const ResourceLimit &limit);
QString amountText(const ResourceLimit &limit); // "2 of 4"
QString countsText(const Profile &profile);     // "1 to 4"
QString placementText(const Profile &profile);

// Add fields freely, and rename none.
Json toJson(const ResourceLimit &limit);
Json toJson(const Profile &profile);

} // namespace cloister::kube
