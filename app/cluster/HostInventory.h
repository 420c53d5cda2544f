#pragma once

#include "model/IpuPod.h"
#include "model/Job.h"
#include "model/Login.h"
#include "model/Site.h"

// What stands in for the scheduler's word, where there is none or it says nothing of IPUs.
namespace cloister {

// The connected host as a node, whose free accelerators are those that nobody is using.
Node hostAsNode(const Identity &identity, const HostLoad &load, const IpuPod &pod);

// Marks the jobs of the partitions where IPUs are asked for by --ipus, or by the partition alone.
void markIpuJobs(QList<Job> &jobs, const Site &site);

} // namespace cloister
