#pragma once

#include "schedulers/kubernetes/Objects.h"

namespace cloister::kube {

inline constexpr auto stoppedAnnotation = "kubeflow-resource-stopped";
// Asks OpenShift AI 3 to serve a workbench at its gateway, behind a login.
inline constexpr auto gatewayAnnotation = "notebooks.opendatahub.io/inject-auth";

void add(Amounts &sum, const Amounts &more);
// Rounded up, and small enough that sums of them stay within an int.
int wholeUnits(qint64 amount);
// What the scheduler sets aside for a pod of that specification.
Amounts requestsOf(const Field &podSpec);
bool hasEnded(const Field &pod);

// From Pods and Notebooks. A workbench and its pod are one.
QList<Workload> readWorkloads(const Objects &objects, const QDateTime &now);

// Gives each job the model of its accelerators, from the nodes that offer their resource.
void nameAccelerators(QList<Workload> &workloads, const QList<Node> &nodes);

} // namespace cloister::kube
