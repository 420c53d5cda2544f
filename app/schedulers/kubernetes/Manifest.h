#pragma once

#include "model/OpenShiftAi.h"

// What the forms for Kubernetes' objects share.
namespace cloister::kube {

Form withBlanksFrom(Form defaults, const Form &given);

// Refuses what Kubernetes would not take as a name, and offers the nearest that it would.
QList<FieldProblem> checkName(const QString &field, const QString &name, qsizetype longest);
QString nearestName(const QString &text, qsizetype longest);

// What a person types for a size, such as "20", "20G" or "20 GB", as a quantity: "20Gi". Empty if it is none.
QString sizeQuantity(const QString &typed);

} // namespace cloister::kube
