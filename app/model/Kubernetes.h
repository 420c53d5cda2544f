#pragma once

#include "base/Result.h"
#include "model/Job.h"
#include "model/Node.h"

#include <QMap>

// What a Kubernetes cluster has, as far as accelerators go. A namespace is called a project, as on OpenShift.
namespace cloister::kube {

using Labels = QMap<QString, QString>;
// By resource name, in thousandths, so that half a CPU is a whole number.
using Amounts = QMap<QString, qint64>;
inline constexpr qint64 whole = 1000;

bool isProjectName(const QString &text);

// "500m", "4", "16Gi" or "1e3", in thousandths.
std::optional<qint64> parseQuantity(const QString &text);

struct Vendor
{
    QString name;
    QString resource; // Of a whole card
    QString pciId;
    QString extraLabel; // From the vendor's own rule for Node Feature Discovery
    QString operatorName;
    QStringList operatorPrefixes;
    QString operatorProject;
    QString configuration; // The kind of object that sets the operator to work
    Accelerator::Kind kind = Accelerator::Kind::Gpu;
    QStringList imageWords; // One of which is in the name of a fitting image
    bool needsMatchingImage = false;

    // Whole cards, and slices of them.
    bool provides(const QString &anyResource) const;
};

const QList<Vendor> &vendors();
// Null if the resource is no accelerator.
const Vendor *vendorOf(const QString &resource);

// How to reach the cluster, and who the user is there.
struct Login
{
    QString tool;
    QString searchPath; // A PATH for the tool, where the login shell's lacks it
    QString context;
    QString project;
    QString user; // Empty if the server is too old to say
    QString server;
    QStringList apiVersions;

    bool servesWorkbenches() const { return apiVersions.contains(u"kubeflow.org/v1"); }
    bool hasOpenShiftAi() const;
    bool hasOpenShiftAi3() const; // Or later
    // Only OpenShift AI's controller puts a login of its own before a workbench.
    bool guardsWorkbenches() const { return hasOpenShiftAi() && apiVersions.contains(u"route.openshift.io/v1"); }
};

// Also stands for the taint that it tolerates.
struct Toleration
{
    QString key;
    QString value; // Empty for any
    QString effect;

    bool covers(const Toleration &taint) const;
    QString text() const; // As kubectl writes a taint
    bool operator==(const Toleration &) const = default;
};

struct Machine
{
    Node node;
    Labels labels;
    QList<Toleration> taints; // Only those that mark its hardware, and not its condition
    Amounts allocatable;
};

// Where a workbench's pod saves files, as far as its specification says.
struct WorkbenchFolders
{
    QString image;
    QString home;     // Empty if it is left to the image
    QStringList kept; // Those that outlast the pod, and can be written to
};

// A pod, or a workbench with its pod if it has one.
struct Workload
{
    Job job;
    QString project;
    QString workbench; // Empty for a plain pod
    QString pod;       // Empty while there is none
    QString container; // The one with the accelerators
    QString image;
    QStringList claims;
    Amounts requests;
    std::optional<WorkbenchFolders> folders; // Of a workbench that has a pod
    bool asksForGateway = false;             // One that was made for OpenShift AI 2 alone does not
};

struct ResourceLimit
{
    QString quota;
    QString resource; // As the quota names it, such as "requests.nvidia.com/gpu"
    std::optional<qint64> used;
    qint64 hard = 0;

    bool isBytes() const;
    QString text(qint64 amount) const;
};

struct Claim
{
    QString name;
    QString state;
    std::optional<Bytes> size;
    QString storageClass;
};

// What was listed of one kind of object. "Hidden" and "not served" are different facts from "none".
template<typename T>
struct Seen
{
    QList<T> items;
    bool isServed = true;
    std::optional<Failure> hidden; // The permission that the user lacks to see them all
};

struct ProjectStorage
{
    Seen<ResourceLimit> limits;
    Seen<Claim> claims;
    QString project;
};

} // namespace cloister::kube
