#include "cluster/jobs/SavedForms.h"

#include "base/Text.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "model/Workshop.h"
#include "schedulers/registry/Registry.h"
#include "store/JobForms.h"
#include "store/JobRecords.h"
#include "store/JsonFile.h"
#include "tools/system/Files.h"

#include <QRegularExpression>

#include <QFileInfo>

namespace cloister {

namespace {

JobForm formLike(const Job &job)
{
    const int nodes = std::max(1, job.nodeCount.value_or(1));
    return {.kind = job.isApp() ? JobForm::Kind::App : JobForm::Kind::Batch,
            .name = job.name,
            .account = job.account,
            .partition = job.partitions.value(0),
            .gpus = job.acceleratorCount().value_or(0) / nodes,
            .time = job.timeLimit ? formatWallTime(*job.timeLimit) : QString(),
            .folder = job.folder,
            .nodes = nodes > 1 ? QString::number(nodes) : QString(),
            .app = job.appId()};
}

// Answers from outside a workshop, or from before its trainer changed it, would miss its reservation.
QString lastFormKey(const SiteSession &session, const QString &appId)
{
    QStringList parts{session.storageKey()};
    if (const auto &workshop = session.site().workshop)
        parts << workshop->title << workshop->account << workshop->reservation << workshop->environment;
    if (!appId.isEmpty())
        parts << "app:"_L1 + appId;
    return parts.join(u'|');
}

// The job that it waited for will be long gone next time. A script's own condition stays, as does "singleton".
JobForm withoutAwaitedJob(JobForm form)
{
    if (form.dependency.contains(QRegularExpression(R"(\d)")) && !form.script.contains(form.dependency))
        form.dependency.clear();
    return form;
}

} // namespace

Result<JobForm> formOfScript(const QString &path, const QString &text)
{
    return readAnyJobScript(text).map([&path](JobForm form) {
        form.scriptPath = path;
        if (form.folder.isEmpty() && path.startsWith(u'/'))
            form.folder = QFileInfo(path).path();
        return form;
    });
}

std::optional<JobForm> lastJobForm(const SiteSession &session, const QString &appId)
{
    const QMap<QString, JobForm> last = store::JobForms::load().value_or(store::JobForms()).last;
    const QString key = lastFormKey(session, appId);
    return last.contains(key) ? std::optional(last[key]) : std::nullopt;
}

JobForm carriedOver(const JobForm &last, const Site &site)
{
    const JobForm fresh =
        last.isOpenedScript() ? readAnyJobScript(last.script).value_or(last) : startingJob(site, last.kind, last.app);
    return last.with({{"name", fresh.name}, {"array", fresh.array}, {"dependency", fresh.dependency}});
}

Result<void> rememberJobForm(const SiteSession &session, const JobForm &form)
{
    return store::JobForms::update([&](store::JobForms &forms) {
        if (form.needsNewJob())
            forms.last.insert(lastFormKey(session, {}), withoutAwaitedJob(form));
        if (!form.app.isEmpty())
            forms.last.insert(lastFormKey(session, form.app), withoutAwaitedJob(form));
    });
}

Result<QMap<QString, JobForm>> jobTemplates()
{
    return store::JobForms::load().map([](const store::JobForms &forms) { return forms.templates; });
}

Result<void> saveJobTemplate(const QString &name, const JobForm &form)
{
    if (name.trimmed().isEmpty())
        return fail({"template", Tr::tr("A template needs a name.")});
    return store::JobForms::update([&](store::JobForms &forms) { forms.templates.insert(name.simplified(), form); });
}

Result<void> removeJobTemplate(const QString &name)
{
    return store::JobForms::update([&](store::JobForms &forms) { forms.templates.remove(name); });
}

Result<JobForm> openJobScript(const QString &path, const Site &site)
{
    const QFileInfo file(path);
    const bool isOnCluster = site.access == Site::Access::Local && file.isFile() && !path.startsWith("/dev/"_L1);
    return store::readTextFile(path, machine::largestTextFile)
        .and_then(std::bind_front(formOfScript, isOnCluster ? file.absoluteFilePath() : file.fileName()));
}

Async<JobForm> openJobScript(SiteSession &session, QString path, QObject *context)
{
    path = session.identity().resolve(path);
    const auto text = co_await session.connection().ask(machine::readFileQuery(path), context);
    co_return text.and_then(std::bind_front(formOfScript, path));
}

Task<std::optional<JobForm>> reopenIfChanged(SiteSession &session, JobForm form, QObject *context)
{
    const auto fresh = co_await openJobScript(session, form.scriptPath, context);
    if (!fresh || fresh->script == form.script)
        co_return std::nullopt;
    const JobForm::Values opened = formOfScript(form.scriptPath, form.script).value_or(form).values();
    JobForm::Values edits = form.values();
    edits.removeIf([&opened](const auto &entry) { return opened.value(entry.key()) == entry.value(); });
    co_return fresh->with(edits);
}

Task<JobForm> recallJobForm(SiteSession &session, Job job, QObject *context)
{
    const store::JobRecords records(session.storageKey());
    const auto recorded = records.form(job);
    if (!recorded)
        session.reportStored(records.check(job));
    if (!recorded && !job.isApp())
        co_return co_await session.scheduler().recallForm(job, formLike(job), context);
    co_return withoutAwaitedJob(recorded.value_or(formLike(job)));
}

Task<JobOrigin> findJobOrigin(SiteSession &session, const Job &job, QObject *context)
{
    return session.scheduler().fetchOrigin(job, store::JobRecords(session.storageKey()).script(job), context);
}

Sweep sweepOf(const SiteSession &session, const Job &job)
{
    return Sweep::parse(store::JobRecords(session.storageKey()).form(job).value_or(JobForm()).sweep).value_or(Sweep());
}

} // namespace cloister
