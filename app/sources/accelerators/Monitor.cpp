#include "sources/accelerators/Monitor.h"

#include "model/Text.h"
#include "sources/accelerators/NvidiaSmi.h"
#include "sources/system/Machine.h"

namespace cloister::monitor {

namespace {

Command monitorScript(const QString &ids, const QString &jobId)
{
    Command command = Command::fromScript("gpu-monitor", QStringList{ids, jobId} + nvidia::queryArguments());
    command.mode = Command::Mode::Stream;
    command.timeLimit = 0s;
    return command;
}

// Gives the sample its index on the node. False if the GPU is not the job's.
bool claim(Sample &sample, const QStringList &ids, int listed)
{
    if (ids.contains(u"all") || ids.contains(sample.uuid))
        return true;
    if (!parseInt(ids.value(0)))
        return false;
    if (listed > ids.size())
        return ids.contains(QString::number(sample.index));
    // A device cgroup hides the other GPUs, and nvidia-smi numbers the rest from 0.
    sample.index = parseInt(ids.value(sample.index)).value_or(sample.index);
    return true;
}

} // namespace

bool canOverlap(const QVersionNumber &slurmVersion)
{
    return slurmVersion.isNull() || slurmVersion >= QVersionNumber(22, 5);
}

Command inJob(const Job &job)
{
    const QString nodes = QString::number(std::max<qsizetype>(1, job.nodes.size()));
    Command command = monitorScript("step", job.rawId);
    command.arguments = QStringList{"--jobid="_L1 + job.rawId,
                                    "--overlap",
                                    "--job-name=cloister-monitor",
                                    "--nodes="_L1 + nodes,
                                    "--ntasks="_L1 + nodes,
                                    "--ntasks-per-node=1",
                                    "--whole",
                                    "--mpi=none",
                                    "--cpu-bind=none",
                                    "--gpu-bind=none",
                                    "--export=ALL",
                                    "--chdir=/",
                                    "--quiet"}
                        + command.words();
    command.program = "srun";
    command.script.clear();
    command.unsetPrefixes = {"SRUN_", "SLURM_LABELIO", "SLURM_STDINMODE", "SLURM_STDOUTMODE"};
    return command;
}

Command overSsh(const Job &job, const QString &node, const QList<int> &gpuIndices)
{
    QStringList ids;
    for (const int index : gpuIndices)
        ids << QString::number(index);
    return machine::onHost(node, monitorScript(ids.join(u','), job.rawId));
}

Command onThisHost()
{
    return monitorScript("all", "-");
}

Report parseReport(const QString &lines)
{
    enum Field { Kind, NodeName, Ids, Listed, Row, FieldCount };
    Report report;
    for (const QString &line : lines.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u'\t');
        if (fields[Kind] == u"end")
            ++report.nodesDone;
        // A site's task prolog may print too.
        if (fields[Kind] != u"gpu" || fields.size() != FieldCount)
            continue;
        const QString node = fields[NodeName].section(u'.', 0, 0);
        const Readings readings = nvidia::parseReadings(fields[Row]);
        for (const QString &error : readings.errors)
            report.readings.errors << node + ": "_L1 + error;
        for (Sample sample : readings.samples) {
            sample.node = node;
            if (claim(sample, fields[Ids].split(u',', Qt::SkipEmptyParts), fields[Listed].toInt()))
                report.readings.samples << sample;
        }
    }
    return report;
}

} // namespace cloister::monitor
