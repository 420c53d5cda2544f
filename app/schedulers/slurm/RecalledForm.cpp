#include "schedulers/slurm/RecalledForm.h"

#include "base/Text.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/ScriptReader.h"

#include <QRegularExpression>

namespace cloister::slurm {

JobForm recalledForm(const Job &job, JobForm known, const BatchScript &script)
{
    const QString submitter = script.submitLine.section(u' ', 0, 0);
    const bool wasInteractive =
        submitter.isEmpty() ? job.name == JobForm().name || job.name == u"bash" : !submitter.endsWith("batch"_L1);
    if (wasInteractive && script.text.isEmpty()) {
        known.kind = JobForm::Kind::Shell;
        return known;
    }
    JobForm form = withSubmitLine(readJobScript(script.text).value_or(known), script.submitLine);
    // What Slurm recorded also covers options that came from variables, or that the form was not told of.
    const QHash<QString, QString> kept = optionsIn(form.kept);
    JobForm::Values recorded{{"name", known.name}, {"account", known.account}, {"dependency", {}}};
    for (const auto &[field, option] :
         {std::pair(u"partition"_s, u"partition"_s), {"time", "time"}, {"folder", "chdir"}, {"nodes", "nodes"}}) {
        if (!kept.contains(option) && !known.values().value(field).isEmpty())
            recorded.insert(field, known.values().value(field));
    }
    if (form.gpus == 0 && !keptFields(form).contains("gpus") && !kept.contains("exclusive"))
        recorded.insert("gpus", QString::number(known.gpus));
    if (script.text.isEmpty())
        form.command.clear();
    return form.with(recorded);
}

JobOrigin originOf(const Job &job, const BatchScript &script, const JobDetails &details)
{
    const JobForm form = withSubmitLine(readJobScript(script.text).value_or(JobForm()), script.submitLine);
    const QHash<QString, QString> kept = optionsIn(form.kept);
    JobOrigin origin{.command = script.submitLine,
                     .script = script.text,
                     .logPattern = kept.value("output", form.log),
                     .restarts = std::max(job.restarts, details.job.restarts)};
    // A + and a number is a delay.
    static const QRegularExpression awaited(R"((?<![+\d_])\d+(?:_\d+)?)");
    for (const QRegularExpressionMatch &match :
         awaited.globalMatch(QStringList{kept.value("dependency", form.dependency), details.dependency}.join(u' ')))
        origin.awaitedJobs << JobId::onCluster(match.captured(), job.cluster());
    origin.awaitedJobs.removeDuplicates();
    return origin;
}

} // namespace cloister::slurm
