#pragma once

#include "base/Task.h"
#include "model/OpenShiftAi.h"

#include <QUrl>

namespace cloister {

namespace kube {

enum class ManifestKind { Workbench, Profile };
enum class Change { Start, Stop, Delete };

struct Choice
{
    QString value;
    QString text;
};

} // namespace kube

// What a scheduler adds if it runs workbenches: JupyterLab in a container, in one of the user's projects.
class WorkbenchApi
{
public:
    WorkbenchApi() = default;
    virtual ~WorkbenchApi() = default;
    Q_DISABLE_COPY_MOVE(WorkbenchApi)

    virtual const kube::Login &login() const = 0;
    virtual void setProject(const QString &project) = 0;
    virtual Async<QStringList> fetchProjects(QObject *context) = 0;
    virtual Async<kube::Platform> fetchPlatform(QObject *context) = 0;
    virtual Async<kube::ProjectStorage> fetchStorage(QObject *context) = 0;

    // These four go by the last answer about the user's jobs.
    // With the models that the nodes give their accelerators.
    virtual QList<Job> myJobs() const = 0;
    // Behind one of the user's jobs, by either of its IDs.
    virtual std::optional<kube::Workload> workload(const QString &jobId) const = 0;
    virtual QStringList workbenchNames() const = 0;
    // Whose workbench of that name in the project it is, if it is another's.
    virtual QString ownerOf(const QString &workbench) const = 0;

    virtual kube::ManifestPlan plan(kube::ManifestKind what, const kube::Form &form,
                                    const kube::Setting &setting) const = 0;
    // What a field of the form, as the plan filled it in, can be set to.
    virtual QList<kube::Choice> choicesFor(const QString &field, const kube::Form &form,
                                           const kube::Setting &setting) const = 0;
    // Makes the manifest's objects, or with `dryRun` only has the server check them. Gives the tool's report.
    virtual Async<QString> create(const QString &manifest, bool dryRun, QObject *context) = 0;

    virtual Query<QString> changeQuery(kube::Change change, const kube::Workload &workload, bool dryRun) const = 0;
    virtual Command logCommand(const kube::Workload &workload) const = 0;
    // Where the workbench is served.
    virtual Async<QUrl> findAddress(const kube::Workload &workload, QObject *context) = 0;
};

} // namespace cloister
