#include "cluster/GpuMonitor.h"

#include "model/Text.h"
#include "sources/accelerators/Monitor.h"
#include "sources/slurm/JobDetails.h"

namespace cloister {

namespace {
constexpr Seconds answerLimit = 60s;
constexpr qsizetype mostSshNodes = 16;
constexpr qsizetype longestLine = 64 * KiB;
} // namespace

GpuMonitor::GpuMonitor(Cluster &cluster, std::optional<Job> job, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_jobId(job ? job->id : QString())
{
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &GpuMonitor::requestSample);
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, [this] { giveUp({"nvidia-smi", tr("No GPU readings came for a minute.")}); });
    m_heartbeat.callOnTimeout(this, [this] {
        for (Process *process : std::as_const(m_processes))
            process->write(monitor::heartbeat.toByteArray());
    });
    m_heartbeat.start(5s);

    if (job && !monitor::canOverlap(cluster.identity().slurmVersion)) {
        startOverSsh(*job);
        return;
    }
    follow(job ? monitor::inJob(*job) : monitor::onThisHost(), job ? std::max(1, int(job->nodes.size())) : 1);
    requestSample();
}

void GpuMonitor::setInterval(Seconds interval)
{
    if (interval < std::exchange(m_interval, interval) && m_next.isActive())
        m_next.start(0);
}

void GpuMonitor::startOverSsh(const Job &job)
{
    const auto done = [this, job](const Result<QList<slurm::JobDetails>> &found) {
        if (!found) {
            giveUp(found.error());
            return;
        }
        for (const slurm::JobDetails &details : *found) {
            for (const auto &[node, indices] : details.gpuIndices.asKeyValueRange()) {
                if (details.job.rawId == job.rawId && !indices.isEmpty() && m_processes.size() < mostSshNodes)
                    follow(monitor::overSsh(job, node, indices), 1);
            }
        }
        if (m_processes.isEmpty())
            giveUp({"scontrol", tr("Slurm does not say which GPUs belong to this job.")});
        else
            requestSample();
    };
    m_cluster.connection().ask(slurm::jobDetailsQuery(job.rawId), this, done);
}

void GpuMonitor::follow(const Command &command, int nodeCount)
{
    struct Unread
    {
        QByteArray output;
        QByteArray errors;
    };

    Process *process = m_cluster.connection().start(command, this);
    m_processes << process;
    m_nodeCount += nodeCount;
    const auto unread = std::make_shared<Unread>();
    connect(process, &Process::output, this, [this, unread](const QByteArray &bytes) {
        unread->output += bytes;
        const qsizetype end = unread->output.lastIndexOf('\n') + 1;
        read(unread->output.first(end));
        unread->output = unread->output.sliced(end).right(longestLine);
    });
    connect(process, &Process::errorOutput, this,
            [unread](const QByteArray &bytes) { unread->errors = (unread->errors + bytes).right(longestLine); });
    connect(process, &Process::finished, this, [this, unread, tool = command.program](const Exit &exit) {
        Failure failure = failureOf(tool, {.standardError = decodeText(unread->errors), .exit = exit});
        failure.message = tr("The GPU readings stopped (%1).").arg(exit.text());
        if (tool == u"on-host")
            failure.advice =
                tr("Before Slurm 22.05 they need SSH from the login node to the job's node, without a prompt.");
        giveUp(failure);
    });
}

void GpuMonitor::read(const QByteArray &lines)
{
    m_cluster.connection().inBackground(this, [this, lines] {
        return [this, report = monitor::parseReport(QString::fromUtf8(lines))] {
            m_round.samples << report.readings.samples;
            m_round.errors << report.readings.errors;
            m_nodesDone += report.nodesDone;
            if (m_nodesDone >= m_nodeCount && !m_failed)
                finishRound();
        };
    });
}

void GpuMonitor::requestSample()
{
    m_patience.start(answerLimit);
    for (Process *process : std::as_const(m_processes))
        process->write(monitor::sampleRequest.toByteArray());
}

void GpuMonitor::finishRound()
{
    m_nodesDone = 0;
    m_patience.stop();
    m_next.start(m_interval);
    Readings round = std::exchange(m_round, {});
    const QDateTime now = QDateTime::currentDateTimeUtc();
    for (Sample &sample : round.samples) {
        sample.time = now;
        sample.job = m_jobId;
    }
    std::ranges::sort(round.samples, {}, [](const Sample &sample) { return std::tie(sample.node, sample.index); });
    if (round.samples.isEmpty())
        giveUp({"nvidia-smi", tr("No GPU could be read."), round.errors.join(u'\n')});
    else
        emit sampled(round);
}

void GpuMonitor::giveUp(const Failure &why)
{
    if (std::exchange(m_failed, true))
        return;
    m_next.stop();
    m_patience.stop();
    m_heartbeat.stop();
    for (Process *process : std::as_const(m_processes))
        process->stop();
    emit failed(why);
}

} // namespace cloister
