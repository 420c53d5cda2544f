#include "cluster/jobs/JobLog.h"

#include "base/Text.h"
#include "remote/Process.h"
#include "store/JobRecords.h"
#include "tools/system/Logs.h"

namespace cloister {

Async<JobLogs> findJobLogs(SiteSession &session, const Job &job, QObject *context)
{
    const JobForm form = store::JobRecords(session.storageKey()).form(job).value_or(JobForm());
    return session.scheduler().findLogs(job, form.log, context);
}

JobLog::JobLog(SiteSession &session, const QString &path, bool follow, const QString &host)
{
    const Process *process =
        session.connection().start(session.onHost(host, machine::readLogCommand(path, follow)), this);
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
