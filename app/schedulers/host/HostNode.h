#pragma once

#include "model/IpuPod.h"
#include "model/Login.h"

// The connected host as a node, whose free accelerators are those that nobody is using.
Node hostAsNode(const Identity &identity, const HostLoad &load, const IpuPod &pod);

} // namespace cloister
