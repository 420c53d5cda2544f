#include "cluster/jobs/JobLog.h"

#include "base/Text.h"
#include "model/Files.h"
#include "remote/Process.h"
#include "schedulers/slurm/Logs.h"
#include "store/JobRecords.h"

namespace cloister {

void findJobLogs(Cluster &cluster, const Job &job, QObject *context, const Callback<JobLogs> &done)
{
    cluster.connection().ask(slurm::logsQuery(job), context, [&cluster, job, done](const Result<JobLogs> &found) {
        if (!found || found->isInteractive) {
            done(found);
            return;
        }
        JobLogs logs = *found;
        // Older accounting keeps no paths.
        if (logs.output.isEmpty())
            logs.output = store::JobRecords(cluster.storageKey()).form(job).value_or(JobForm()).log;
        if (logs.output.isEmpty())
            logs.output = job.arrayId().isEmpty() ? u"slurm-%j.out"_s : u"slurm-%A_%a.out"_s;
        const QString folder = logs.folder.isEmpty() ? job.folder : logs.folder;
        for (QString *path : {&logs.output, &logs.error}) {
            if (path->startsWith("~/"_L1))
                path->replace(0, 1, cluster.identity().home);
            if (!path->isEmpty())
                *path = pathFrom(folder, slurm::expandLogPattern(*path, job));
        }
        if (logs.error == logs.output)
            logs.error.clear();
        logs.isInteractive = job.isKeptShell() && !job.hasFailed();
        done(logs);
    });
}

JobLog::JobLog(Cluster &cluster, const QString &path, bool follow, QObject *parent)
    : QObject(parent)
{
    const Process *process = cluster.connection().start(slurm::readLogCommand(path, follow), this);
    connect(process, &Process::output, this, &JobLog::received);
    connect(process, &Process::errorOutput, this,
            [this](const QByteArray &bytes) { m_errors = (m_errors + bytes).right(KiB); });
    connect(process, &Process::finished, this, [this](const Exit &exit) {
        if (exit.succeeded())
            emit finished({});
        else
            emit finished(fail({"log", tr("The log could not be read."),
                                m_errors.isEmpty() ? exit.text() : excerpt(decodeText(m_errors))}));
    });
}

} // namespace cloister
