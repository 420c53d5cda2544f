#pragma once

#include "schedulers/kubernetes/Objects.h"

namespace cloister::kube {

// Without every project's `pods`, what is allocated and free is unknown.
QList<Machine> readMachines(const Objects &nodes, const std::optional<Objects> &pods);

QList<Node> nodesOf(const QList<Machine> &machines);

} // namespace cloister::kube
