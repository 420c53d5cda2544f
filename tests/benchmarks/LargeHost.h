#pragma once

#include "base/Text.h"
#include "demo/DemoHost.h"
#include "demo/tools/VendorTools.h"

#include <QDateTime>

#include <atomic>
#include <chrono>

namespace cloister::test {

// Set and read on both sides of a Connection.
struct LargeCluster
{
    static constexpr int gpusPerNode = 8;
    static constexpr int watchedNodes = 8;
    static constexpr int firstJobId = 1'000'000; // The user's job on the watched nodes

    std::atomic<int> nodes = 0;
    std::atomic<int> jobs = 0;
    std::atomic<std::chrono::steady_clock::time_point> lastQueueAnswer;
    const qint64 started = QDateTime::currentSecsSinceEpoch();
};

// The demo's login node in front of a cluster of any size. Between two looks 2 % of the jobs end and as many are new.
// One job in a hundred is the user's.
class LargeHost : public demo::DemoHost
{
public:
    explicit LargeHost(LargeCluster &cluster)
        : DemoHost("large", demo::Simulation())
        , m_cluster(cluster)
    {
    }

    void start(ProcessId id, const Command &command) override
    {
        if (command.program == u"srun" && command.words().contains(u"gpu-monitor"))
            m_monitor = id;
        else if (command.program == u"scontrol" && command.arguments.contains(u"node"))
            answer(id, nodeRecords());
        else if (command.program == u"squeue")
            answer(id, queue(command.arguments));
        else
            DemoHost::start(id, command);
    }

    void write(ProcessId id, const QByteArray &bytes) override
    {
        if (id != m_monitor)
            DemoHost::write(id, bytes);
        else if (bytes.contains("sample"))
            emit output(id, gpuRound());
    }

    void stop(ProcessId id) override
    {
        if (id == m_monitor)
            emit finished(id, {.status = 143});
        else
            DemoHost::stop(id);
    }

    static QByteArray nodeName(int node) { return "n" + QByteArray::number(node).rightJustified(5, '0'); }

private:
    static size_t scatter(int number, int salt) { return qHashMulti(0, qHash(QByteArray::number(number), 0), salt); }

    void answer(ProcessId id, const QByteArray &text)
    {
        for (qsizetype at = 0; at < text.size(); at += 64 * KiB)
            emit output(id, text.mid(at, 64 * KiB));
        emit finished(id, {});
    }

    QByteArray nodeRecord(int node) const
    {
        static const QByteArrayList partitions{"gpu", "gpu", "gpu",   "gpu",   "gpu",
                                               "gpu", "gpu", "infer", "infer", "test"};
        static const QByteArrayList models{"a100", "a100", "a100", "a100", "h100", "h100", "h100", "t4", "t4", "v100"};
        const int tenth = node * 10 / m_cluster.nodes;
        const bool isDown = node / 20 % 37 == 11;
        const int busy = std::min(gpusPerNode, int(scatter(node + (node + m_nodeLooks) / 20, 1) % 48));
        const int used = isDown ? 0 : busy;
        const QByteArrayList states{"IDLE", "MIXED", "ALLOCATED"};
        return "NodeName=" + nodeName(node) + " Arch=x86_64 CoresPerSocket=32  CPUAlloc=" + QByteArray::number(used * 8)
               + " CPUEfctv=64 CPUTot=64 Gres=gpu:" + models[tenth] + ":8(S:0-1) GresUsed=gpu:" + models[tenth] + ':'
               + QByteArray::number(used)
               + " Version=24.11.5 RealMemory=512000 AllocMem=" + QByteArray::number(used * 64000)
               + " State=" + (isDown ? QByteArray("DOWN+NOT_RESPONDING") : states[(used + 6) / 7])
               + " ThreadsPerCore=1 Partitions=" + partitions[tenth] + '\n';
    }

    QByteArray nodeRecords()
    {
        ++m_nodeLooks;
        QByteArray text;
        for (int node = 0; node < m_cluster.nodes; ++node)
            text += nodeRecord(node);
        return text;
    }

    QHash<QString, QByteArray> jobFields(int job) const
    {
        static const QByteArrayList names{"train-", "eval-", "sweep-", "preprocess-", "finetune-"};
        static const QByteArrayList reasons{"Priority", "Resources", "Dependency", "QOSMaxJobsPerUserLimit"};
        const bool isMine = job % 100 == 0;
        const bool isRunning = job == 0 || (!isMine && scatter(job, 2) % 4 == 0);
        const QByteArray id = QByteArray::number(LargeCluster::firstJobId + job);
        const QByteArray start = QByteArray::number(m_cluster.started - (job == 0 ? 49 * 3600 : job % 3600));
        QHash<QString, QByteArray> fields{
            {"JobID", id},
            {"JobArrayID", id},
            {"UserName", isMine ? demo::demoUser.toLatin1() : "user" + QByteArray::number(scatter(job, 3) % 800)},
            {"Account", "project" + QByteArray::number(job % 90)},
            {"Partition", "gpu"},
            {"QOS", "normal"},
            {"State", isRunning ? "RUNNING" : "PENDING"},
            {"NumNodes", "1"},
            {"NumCPUs", "8"},
            {"tres-alloc", "cpu=8,mem=64000M,node=1,gres/gpu=" + QByteArray::number(1 << job % 4)},
            {"SubmitTime", start},
            {"StartTime", isRunning ? start : QByteArray("N/A")},
            {"TimeUsed", isRunning ? QByteArray::number(job % 50) + ":07" : QByteArray("0:00")},
            {"TimeLimit", QByteArray::number(1 + job % 3) + "-00:00:00"},
            {"NodeList", isRunning ? nodeName(int(scatter(job, 4) % m_cluster.nodes)) : QByteArray()},
            {"Reason", isRunning ? QByteArray("None") : reasons[job % 7 % 4]},
            {"Name", names[job % 5] + QByteArray::number(scatter(job, 5) % 20'000)},
            {"WorkDir", "/scratch/run" + id}};
        if (job == 0)
            fields.insert({{"NumNodes", "8"},
                           {"NodeList", "n[00000-00007]"},
                           {"tres-alloc", "cpu=512,mem=4000G,node=8,gres/gpu=64"}});
        return fields;
    }

    QByteArray queue(const QStringList &arguments)
    {
        const bool isMine = !arguments.filter("--user="_L1).isEmpty();
        QList<std::pair<QString, QByteArray>> columns;
        for (const QString &column : arguments.value(arguments.indexOf(u"-O") + 1).split(u','))
            columns.emplace_back(column.section(u':', 0, 0), column.section(u':', 1).toUtf8());
        const int jobs = m_cluster.jobs;
        const int ended = isMine ? 0 : ++m_queueLooks * jobs / 50;
        QByteArray text;
        for (int row = 0; row < jobs; row += isMine ? 100 : 1) {
            const QHash<QString, QByteArray> fields = jobFields(row == 0 ? 0 : row + ended);
            for (const auto &[name, suffix] : std::as_const(columns))
                text.append(fields.value(name, "N/A")).append(suffix);
            text += '\n';
        }
        if (!isMine)
            m_cluster.lastQueueAnswer = std::chrono::steady_clock::now();
        return text;
    }

    static QByteArray gpuRound()
    {
        QString text;
        for (int node = 0; node < LargeCluster::watchedNodes; ++node) {
            const demo::SimDevices devices{.node = QString::fromLatin1(nodeName(node)),
                                           .model = "NVIDIA A100-SXM4-80GB",
                                           .loads = QList<int>(gpusPerNode, 95 - 5 * node),
                                           .time = QDateTime::currentSecsSinceEpoch()};
            text += demo::monitorRound(devices.node,
                                       "@@ job\nSLURM_STEP_GPUS=0,1,2,3,4,5,6,7\n"_L1 + demo::vendorSections(devices));
        }
        return text.toUtf8();
    }

    static constexpr int gpusPerNode = LargeCluster::gpusPerNode;

    LargeCluster &m_cluster;
    ProcessId m_monitor = -1;
    int m_nodeLooks = 0;
    int m_queueLooks = 0;
};

} // namespace cloister::test
