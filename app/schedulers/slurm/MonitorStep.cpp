#include "schedulers/slurm/MonitorStep.h"

#include "base/Text.h"
#include "tools/accelerators/Monitor.h"

namespace cloister::slurm {

QStringList nodesToRead(const Job &job)
{
    if (job.acceleratorKind == Accelerator::Kind::Ipu || job.nodes.isEmpty())
        return {job.nodes.value(0)};
    return job.nodes;
}

Command monitorStep(const Job &job, const IpuRules &ipu)
{
    const QString nodes = QString::number(nodesToRead(job).size());
    Command command = monitor::inJobStep(job, ipu);
    command.arguments = QStringList{"--jobid="_L1 + job.rawId,
                                    "--overlap",
                                    u"--job-name=%1"_s.arg(monitorStepName),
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

} // namespace cloister::slurm
