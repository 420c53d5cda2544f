#pragma once

#include "model/OpenShiftAi.h"
#include "remote/Connection.h"
#include "schedulers/kubernetes/Kubectl.h"

// Asks for several kinds of object, one after another, and makes Cloister's values of them off the calling thread.
namespace cloister::kube {

// The permissions that were missing do not fail a listing: they are in its `hidden`.
struct Listings
{
    Connection &connection;
    Login login;
    QObject *context;

    // With what all projects' pods have requested. Nodes that may not be listed are a failure.
    void nodes(const Callback<Seen<Node>> &done) const;
    // Of the login's project, or of all.
    void workloads(bool everywhere, const Callback<Seen<Workload>> &done) const;
    void storage(const Callback<ProjectStorage> &done) const;
    void platform(const Callback<Platform> &done) const;
    void projects(const Callback<QStringList> &done) const;
    // Where OpenShift serves a workbench.
    void address(const Workload &workload, const Callback<QUrl> &done) const;
};

} // namespace cloister::kube
