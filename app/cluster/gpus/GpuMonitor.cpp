#include "cluster/gpus/GpuMonitor.h"

#include "base/Text.h"
#include "tools/accelerators/Monitor.h"
#include "tools/accelerators/VendorTools.h"

namespace cloister {

namespace {
constexpr Seconds answerLimit = 60s;
constexpr qsizetype longestLine = 64 * KiB;
} // namespace

GpuMonitor::GpuMonitor(SiteSession &session, const NodeFeeds &inventory, const std::optional<Job> &job, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_jobId(job ? job->id : QString())
    , m_kind(job ? job->acceleratorKind : session.identity().acceleratorKind.value_or(inventory.acceleratorKind()))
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

    if (job)
        whenDone(session.scheduler().findMonitors(*job, session.ipuRules(), this),
                 std::bind_front(&GpuMonitor::start, this));
    else
        start(JobMonitors{.commands = {monitor::onThisHost(session.ipuRules())}, .nodeCount = 1});
}

void GpuMonitor::setInterval(Seconds interval)
{
    if (interval < std::exchange(m_interval, interval) && m_next.isActive())
        m_next.start(
            std::min<std::chrono::milliseconds>(m_session.policy().monitorInterval, m_next.remainingTimeAsDuration()));
}

void GpuMonitor::start(const Result<JobMonitors> &monitors)
{
    if (!monitors) {
        giveUp(monitors.error());
        return;
    }
    m_monitors = *monitors;
    for (const Command &command : monitors->commands)
        follow(command);
    requestSample();
}

void GpuMonitor::follow(const Command &command)
{
    struct Unread
    {
        QByteArray output;
        QByteArray errors;
    };

    Process *process = m_session.connection().start(command, this);
    m_processes << process;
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
        if (!m_monitors.advice.isEmpty())
            failure.advice = m_monitors.advice;
        giveUp(failure);
    });
}

void GpuMonitor::read(const QByteArray &lines)
{
    if (m_round.size() < Connection::outputLimit)
        m_round += lines;
    m_nodesDone += monitor::countEndings(lines);
    if (m_nodesDone < m_monitors.nodeCount)
        return;
    m_nodesDone = 0;
    m_session.connection().inBackground(
        this, [this, text = std::exchange(m_round, {}), allocated = m_monitors.allocated] {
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
    m_next.start(std::max(m_interval, m_session.policy().monitorInterval));
    const QDateTime now = QDateTime::currentDateTimeUtc();
    for (Sample &sample : round.samples) {
        sample.time = now;
        sample.job = m_jobId;
        if (!m_monitors.node.isEmpty())
            sample.node = m_monitors.node;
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
