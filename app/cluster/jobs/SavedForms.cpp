#include "cluster/jobs/SavedForms.h"

#include "base/Text.h"
#include "model/Workshop.h"
#include "schedulers/slurm/Logs.h"
#include "schedulers/slurm/ScriptReader.h"
#include "schedulers/slurm/SubmissionTag.h"
#include "store/JobForms.h"
#include "store/JobRecords.h"
#include "store/JsonFile.h"
#include "tools/system/Files.h"

#include <QRegularExpression>

namespace cloister {

namespace {

JobForm formLike(const Job &job)
{
    const int nodes = std::max(1, job.nodeCount.value_or(1));
    return {.kind = job.isNotebook() ? JobForm::Kind::Jupyter : JobForm::Kind::Batch,
            .name = job.name,
            .account = job.account,
            .partition = job.partitions.value(0),
            .gpus = job.acceleratorCount().value_or(0) / nodes,
            .time = job.timeLimit ? formatWallTime(*job.timeLimit) : QString(),
            .folder = job.folder,
            .nodes = nodes > 1 ? QString::number(nodes) : QString()};
}

JobForm formFromSlurm(const Job &job, const slurm::BatchScript &script)
{
    JobForm known = formLike(job);
    const QString submitter = script.submitLine.section(u' ', 0, 0);
    const bool wasInteractive =
        submitter.isEmpty() ? job.name == JobForm().name || job.name == u"bash" : !submitter.endsWith("batch"_L1);
    if (wasInteractive && script.text.isEmpty()) {
        known.kind = JobForm::Kind::Shell;
        return known;
    }
    JobForm form = slurm::withSubmitLine(slurm::readJobScript(script.text).value_or(known), script.submitLine);
    // What Slurm recorded also covers options that came from variables, or that the form was not told of.
    const QHash<QString, QString> kept = slurm::keptOptions(form.kept);
    JobForm::Values recorded{{"name", known.name}, {"account", known.account}, {"dependency", {}}};
    for (const auto &[field, option] :
         {std::pair(u"partition"_s, u"partition"_s), {"time", "time"}, {"folder", "chdir"}, {"nodes", "nodes"}}) {
        if (!kept.contains(option) && !known.values().value(field).isEmpty())
            recorded.insert(field, known.values().value(field));
    }
    static const QRegularExpression otherAccelerators("ipu|gaudi|hpu");
    if (!form.kept.contains("gpu"_L1) && !kept.contains("gpus") && !kept.contains("ipus")
        && !kept["gres"].contains(otherAccelerators))
        recorded.insert("gpus", QString::number(known.gpus));
    if (script.text.isEmpty())
        form.command.clear();
    return form.with(recorded);
}

// Answers from outside a workshop, or from before its trainer changed it, would miss its reservation.
QString lastFormKey(const Cluster &cluster)
{
    QStringList parts{cluster.storageKey()};
    if (const auto &workshop = cluster.site().workshop)
        parts << workshop->title << workshop->account << workshop->reservation << workshop->environment;
    return parts.join(u'|');
}

} // namespace

std::optional<JobForm> lastJobForm(const Cluster &cluster)
{
    const QMap<QString, JobForm> last = store::JobForms::load().value_or(store::JobForms()).last;
    const QString key = lastFormKey(cluster);
    return last.contains(key) ? std::optional(last[key]) : std::nullopt;
}

Result<void> rememberJobForm(const Cluster &cluster, const JobForm &form)
{
    return store::JobForms::update([&](store::JobForms &forms) {
        // The job that it waited for will be long gone next time.
        forms.last.insert(lastFormKey(cluster), form.with({{"dependency", {}}}));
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

Result<JobForm> openJobScript(const QString &path)
{
    return store::readTextFile(path, machine::largestTextFile).and_then(slurm::readJobScript);
}

void openJobScript(Cluster &cluster, const QString &path, QObject *context, const Callback<JobForm> &done)
{
    const QString full = cluster.identity().resolve(path);
    cluster.connection().ask(machine::readFileQuery(full), context, [full, done](const Result<QString> &text) {
        done(text.and_then(slurm::readJobScript).map([&full](JobForm form) {
            if (form.folder.isEmpty())
                form.folder = full.section(u'/', 0, -2);
            return form;
        }));
    });
}

void recallJobForm(Cluster &cluster, const Job &job, QObject *context, const std::function<void(const JobForm &)> &done)
{
    const store::JobRecords records(cluster.storageKey());
    const auto recorded = records.form(job);
    if (!recorded)
        cluster.reportStored(records.check(job));
    if (recorded || job.isNotebook()) {
        JobForm form = recorded.value_or(formLike(job));
        form.dependency.clear();

        done(form);
        return;
    }
    cluster.connection().ask(
        slurm::batchScriptQuery(job), context, [job, done](const Result<slurm::BatchScript> &found) {
            done(formFromSlurm(job, slurm::SubmissionTag::removeFrom(found.value_or(slurm::BatchScript()))));
        });
}

} // namespace cloister
