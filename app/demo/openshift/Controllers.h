#pragma once

#include "base/Json.h"
#include "model/Kubernetes.h"

namespace cloister::demo {

QString objectKey(const Json &object);
QString textAt(const Json &object, const char *pointer);
kube::Amounts limitsOf(const Json &pod);

// Gives workbenches their pods and nodes, and pods, claims and quotas their status. At speed, pods start sooner.
void reconcile(QMap<QString, Json> &objects, int speed);

} // namespace cloister::demo
