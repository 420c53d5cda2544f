#include "cluster/kubernetes/Actions.h"

#include "base/Text.h"
#include "cluster/kubernetes/Listings.h"
#include "schedulers/kubernetes/ProfileManifest.h"
#include "schedulers/kubernetes/WorkbenchManifest.h"
#include "schedulers/kubernetes/Workloads.h"

#include <QUrl>

namespace cloister::kube {

namespace {

void expectChanges(Cluster &cluster)
{
    cluster.expectJobChanges();
    cluster.nodes().expire();
    cluster.kubernetes()->storage().expire();
}

QList<Choice> profileChoices(const Platform &platform)
{
    QList<Choice> choices;
    for (const Profile &profile : platform.usableProfiles()) {
        const QString what = profile.accelerator().isEmpty() ? Tr::tr("no accelerator") : profile.accelerator();
        choices << Choice{profile.key(), u"%1 — %2"_s.arg(profile.title, what)};
    }
    return choices << Choice{noProfile, Tr::tr("None — no accelerator")};
}

} // namespace

QList<Feed *> settingFeeds(Cluster &cluster)
{
    return {&cluster.kubernetes()->platform(), &cluster.kubernetes()->storage(), &cluster.myJobs()};
}

ManifestPlan planManifest(ManifestKind what, const Form &form, const Setting &setting)
{
    return what == ManifestKind::Workbench ? planWorkbench(form, setting) : planProfile(form, setting);
}

QList<Choice> choicesFor(const QString &field, const Form &form, const Setting &setting)
{
    const Platform &platform = setting.platform;
    QList<Choice> choices;
    if (field == u"profile") {
        choices = profileChoices(platform);
    } else if (field == u"image") {
        for (const Image &image :
             imagesFor(findProfile(form["profile"], platform).value_or(Profile()).accelerator(), platform))
            choices << Choice{image.name, u"%1 — %2"_s.arg(image.title, image.name.section(u':', 1))};
    } else if (field == u"claim") {
        for (const Claim &claim : setting.storage.claims.items)
            choices << Choice{claim.name, claim.name};
    } else if (field == u"resource") {
        for (const QString &resource : platform.resources())
            choices << Choice{resource, resource};
    } else if (field == u"kind") {
        for (const Profile::Kind kind : platform.servedKinds)
            choices.prepend({profileKindNames().at(qToUnderlying(kind)), kindText(kind)});
    }
    return choices;
}

void checkManifest(Cluster &cluster, const QString &manifest, QObject *context, const Callback<QString> &done)
{
    cluster.connection().ask(createQuery(cluster.kubernetes()->login(), manifest, true), context, done);
}

void applyManifest(Cluster &cluster, const QString &manifest, QObject *context, const Callback<QString> &done)
{
    checkManifest(cluster, manifest, context, [&cluster, manifest, context, done](const Result<QString> &checked) {
        if (!checked) {
            done(checked);
            return;
        }
        runChange(cluster, createQuery(cluster.kubernetes()->login(), manifest, false).command, context,
                  [&cluster, done](const Result<QString> &made) {
                      cluster.kubernetes()->platform().expire();
                      done(made);
                  });
    });
}

Command changeCommand(const Login &login, Change change, const Workload &workload)
{
    const QString object =
        workload.workbench.isEmpty() ? "pod/"_L1 + workload.pod : "notebooks.kubeflow.org/"_L1 + workload.workbench;
    const QString project = "--namespace="_L1 + workload.project;
    const QString annotation = QString::fromLatin1(stoppedAnnotation);
    if (change == Change::Delete)
        return toolCommand(login, {"delete", object, project, "--wait=false"});
    if (change == Change::Start)
        return toolCommand(login, {"annotate", object, project, annotation + u'-'});
    return toolCommand(login, {"annotate", object, project, "--overwrite",
                               annotation + u'=' + QDateTime::currentDateTimeUtc().toString(Qt::ISODate)});
}

void runChange(Cluster &cluster, const Command &command, QObject *context, const Callback<QString> &done)
{
    cluster.connection().ask(changeQuery(cluster.kubernetes()->login(), command), context,
                             [&cluster, done](const Result<QString> &result) {
                                 expectChanges(cluster);
                                 done(result);
                             });
}

void findAddress(Cluster &cluster, const Workload &workload, QObject *context, const Callback<QUrl> &done)
{
    cluster.kubernetes()->listings(context).address(workload, done);
}

TerminalPlace podShell(const Login &login, const Workload &workload)
{
    const Command shell{
        .program = "sh", .arguments = {"-c", scriptResource("pod-shell")}, .mode = Command::Mode::Terminal};
    return {workload.job.name, inPod(login, workload, shell)};
}

TerminalPlace podLog(const Login &login, const Workload &workload)
{
    return {Tr::tr("Log of %1").arg(workload.job.name),
            toolCommand(login, {"logs", workload.pod, "--namespace="_L1 + workload.project,
                                "--container="_L1 + workload.container, "--tail=2000", "--follow"}),
            true};
}

} // namespace cloister::kube
