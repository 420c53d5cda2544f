#pragma once

#include "schedulers/kubernetes/Manifest.h"

namespace cloister::kube {

// A workbench's form, with its names looked up.
struct WorkbenchRequest
{
    QString name;
    QString project;
    Profile profile;  // With no name for none
    Image image;      // With no name if it is not from the cluster's list
    Labels resources; // Quantities
    QString claim;
    bool makesClaim = true;
    QString storage;
};

// The server's dry run sees only the Notebook. These checks are about the pod that will come of it.
QList<FieldProblem> checkWorkbench(const WorkbenchRequest &request, const Form &form, const Setting &setting);

} // namespace cloister::kube
