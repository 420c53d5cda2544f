#pragma once

#include "cluster/kubernetes/Session.h"
#include "cluster/terminal/Terminals.h"

// What the window and the command line can do on a Kubernetes site. The Cluster must be one.
namespace cloister::kube {

enum class ManifestKind { Workbench, Profile };

// The feeds that a form is filled in from.
QList<Feed *> settingFeeds(Cluster &cluster);
ManifestPlan planManifest(ManifestKind what, const Form &form, const Setting &setting);

struct Choice
{
    QString value;
    QString text;
};
// What a field of the form, as the plan filled it in, can be set to.
QList<Choice> choicesFor(const QString &field, const Form &form, const Setting &setting);

// The server's dry run, which changes nothing. Gives the tool's report.
void checkManifest(Cluster &cluster, const QString &manifest, QObject *context, const Callback<QString> &done);
// After a dry run, so that it makes all of its objects or none.
void applyManifest(Cluster &cluster, const QString &manifest, QObject *context, const Callback<QString> &done);

enum class Change { Start, Stop, Delete };
Command changeCommand(const Login &login, Change change, const Workload &workload);
void runChange(Cluster &cluster, const Command &command, QObject *context, const Callback<QString> &done);

void findAddress(Cluster &cluster, const Workload &workload, QObject *context, const Callback<QUrl> &done);
TerminalPlace podShell(const Login &login, const Workload &workload);
TerminalPlace podLog(const Login &login, const Workload &workload);

} // namespace cloister::kube
