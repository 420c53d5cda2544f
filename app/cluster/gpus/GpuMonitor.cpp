#include "cluster/gpus/GpuMonitor.h"

#include "base/Text.h"
#include "cluster/kubernetes/Session.h"
#include "schedulers/kubernetes/Kubectl.h"
#include "schedulers/slurm/JobDetails.h"
#include "tools/accelerators/Monitor.h"
#include "tools/accelerators/Vipu.h"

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
    , m_kind(job ? job->acceleratorKind : cluster.identity().acceleratorKind.value_or(cluster.acceleratorKind()))
{
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &GpuMonitor::requestSample);
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(
        this, [this] { giveUp({"gpu-monitor", tr("No %1 readings came for a minute.").arg(kindName(m_kind))}); });
    m_heartbeat.callOnTimeout(this, [this] {
        for (Process *process : std::as_const(m_processes))
            process->write(monitor::heartbeat.toByteArray());
    });
    m_heartbeat.start(5s);

    if (!job) {
        follow(monitor::onThisHost(cluster.ipuRules()), 1);
        requestSample();
    } else if (const kube::Session *session = cluster.kubernetes()) {
        // A container sees only its own devices, and its host name is the pod's.
        m_podNode = job->nodeList;
        follow(
            kube::inPod(session->login(), session->workload(job->id).value_or(kube::Workload()), monitor::onThisHost()),
            1);
        requestSample();
    } else if (monitor::canOverlap(cluster.identity().slurmVersion) && m_kind != Accelerator::Kind::Gaudi) {
        start(*job, {});
    } else {
        // Only scontrol knows which devices are the job's: Slurm sets no variable over SSH, nor for a "gaudi" resource.
        cluster.connection().ask(slurm::jobDetailsQuery(job->rawId), this,
                                 [this, job = *job](const Result<QList<slurm::JobDetails>> &found) {
                                     if (!found) {
                                         giveUp(found.error());
                                         return;
                                     }
                                     QHash<QString, QList<int>> allocated;
                                     for (const slurm::JobDetails &details : *found) {
                                         for (const auto &[node, indices] : details.gpuIndices.asKeyValueRange()) {
                                             if (details.job.rawId == job.rawId && !indices.isEmpty())
                                                 allocated.insert(node, indices);
                                         }
                                     }
                                     start(job, allocated);
                                 });
    }
}

void GpuMonitor::setInterval(Seconds interval)
{
    if (interval < std::exchange(m_interval, interval) && m_next.isActive())
        m_next.start(
            std::min<std::chrono::milliseconds>(m_cluster.policy().monitorInterval, m_next.remainingTimeAsDuration()));
}

void GpuMonitor::start(const Job &job, const QHash<QString, QList<int>> &allocated)
{
    const IpuRules rules = m_cluster.ipuRules();
    m_allocated = allocated;
    if (monitor::canOverlap(m_cluster.identity().slurmVersion)) {
        follow(monitor::inJob(job, rules), int(monitor::nodesToRead(job).size()));
    } else {
        for (const QString &node : monitor::nodesToRead(job).mid(0, mostSshNodes)) {
            if (allocated.contains(node) || m_kind == Accelerator::Kind::Ipu)
                follow(monitor::overSsh(job, node, allocated[node], rules), 1);
        }
    }
    if (m_processes.isEmpty())
        giveUp({"scontrol", tr("Slurm does not say which %1 belong to this job.").arg(kindPlural(m_kind))});
    else
        requestSample();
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
        failure.message = tr("The %1 readings stopped (%2).").arg(kindName(m_kind), exit.text());
        if (tool == u"on-host")
            failure.advice =
                tr("Before Slurm 22.05 they need SSH from the login node to the job's node, without a prompt.");
        giveUp(failure);
    });
}

void GpuMonitor::read(const QByteArray &lines)
{
    if (m_round.size() < Connection::outputLimit)
        m_round += lines;
    m_nodesDone += monitor::countEndings(lines);
    if (m_nodesDone < m_nodeCount)
        return;
    m_nodesDone = 0;
    m_cluster.connection().inBackground(this, [this, text = std::exchange(m_round, {}), allocated = m_allocated] {
        return [this, round = monitor::parseRound(QString::fromUtf8(text), allocated)] {
            if (!m_failed)
                finishRound(round);
        };
    });
}

void GpuMonitor::requestSample()
{
    m_patience.start(answerLimit);
    for (Process *process : std::as_const(m_processes))
        process->write(monitor::sampleRequest.toByteArray());
}

void GpuMonitor::finishRound(Readings round)
{
    m_patience.stop();
    m_next.start(std::max(m_interval, m_cluster.policy().monitorInterval));
    const QDateTime now = QDateTime::currentDateTimeUtc();
    for (Sample &sample : round.samples) {
        sample.time = now;
        sample.job = m_jobId;
        if (!m_podNode.isEmpty())
            sample.node = m_podNode;
    }
    std::ranges::sort(round.samples, {},
                      [](const Sample &sample) { return std::tie(sample.node, sample.vendor, sample.index); });
    const bool lacksSdk = m_kind == Accelerator::Kind::Ipu && !round.errors.filter(monitor::noToolsText()).isEmpty();
    if (round.samples.isEmpty())
        giveUp(lacksSdk ? graphcore::missingTools()
                        : Failure{"gpu-monitor", tr("No %1 could be read.").arg(kindName(m_kind)),
                                  round.errors.join(u'\n')});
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
