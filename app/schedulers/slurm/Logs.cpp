#include "schedulers/slurm/Logs.h"

#include "base/Text.h"
#include "model/Files.h"
#include "schedulers/slurm/Slurm.h"
#include "tools/Sections.h"

#include <QRegularExpression>

namespace cloister::slurm {

QString usualLogPattern(const Job &job)
{
    return job.arrayId().isEmpty() ? u"slurm-%j.out"_s : u"slurm-%A_%a.out"_s;
}

QString expandLogPattern(const QString &pattern, const Job &job)
{
    if (pattern.contains(u'\\'))
        return QString(pattern).remove(u'\\');
    const bool isTask = !job.arrayId().isEmpty();
    const QHash<QChar, QString> values{{u'%', "%"},
                                       {u'j', job.rawId},
                                       {u'J', job.rawId},
                                       {u'A', isTask ? JobId::localPartOf(job.arrayId()) : job.rawId},
                                       {u'a', isTask ? job.localId().section(u'_', 1) : u"4294967294"_s},
                                       {u'x', job.name},
                                       {u'u', job.user},
                                       {u'N', job.nodes.value(0)},
                                       {u'n', "0"},
                                       {u't', "0"},
                                       {u's', "batch"}};
    static const QRegularExpression symbol(R"(%(\d{0,2})([%jJAaxuNnts]))");
    QString path;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : symbol.globalMatch(pattern)) {
        const QString value = values[match.capturedView(2).front()];
        const int width = value.toLongLong() > 0 || value == u"0" ? std::min(10, match.capturedView(1).toInt()) : 0;
        path += pattern.sliced(end, match.capturedStart() - end) + value.rightJustified(width, u'0');
        end = match.capturedEnd();
    }
    return path + pattern.sliced(end);
}

Query<JobLogs> logsQuery(const Job &job)
{
    Command find = Command::fromScript("job-logs", {job.localId(), job.cluster()});
    find.unsetPrefixes = command({}, {}).unsetPrefixes;
    return makeQuery<JobLogs>(find, [job](const QString &text) -> Result<JobLogs> {
        const QHash<QString, QString> sections = splitSections(text);
        const auto value = [&sections](const QString &name) { return sections[name].section(u'\n', 0, 0); };
        if (sections.contains("interactive"))
            return JobLogs{.folder = value("folder"), .isInteractive = true};
        return JobLogs{.folder = value("folder"), .output = value("output"), .error = value("error")};
    });
}

JobLogs withFullPaths(JobLogs logs, const Job &job, const QString &askedFor, const QString &home)
{
    // Older accounting keeps no paths.
    if (logs.output.isEmpty())
        logs.output = askedFor;
    if (logs.output.isEmpty())
        logs.output = usualLogPattern(job);
    const QString folder = logs.folder.isEmpty() ? job.folder : logs.folder;
    for (QString *path : {&logs.output, &logs.error}) {
        if (path->startsWith("~/"_L1))
            path->replace(0, 1, home);
        if (!path->isEmpty())
            *path = pathFrom(folder, expandLogPattern(*path, job));
    }
    if (logs.error == logs.output)
        logs.error.clear();
    logs.isInteractive = job.isKeptShell() && !job.hasFailed();
    return logs;
}

Query<BatchScript> batchScriptQuery(const Job &job)
{
    return {Command::fromScript("batch-script", {job.rawId, job.cluster()}),
            [](const Output &output) -> Result<BatchScript> {
                const qsizetype start = output.standardOutput.indexOf("\n#!"_L1);
                return BatchScript{output.standardOutput.section(u'\n', 0, 0).section(": "_L1, 1),
                                   start < 0 ? QString() : output.standardOutput.sliced(start + 1)};
            }};
}

} // namespace cloister::slurm
