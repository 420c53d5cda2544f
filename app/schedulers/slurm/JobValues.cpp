#include "schedulers/slurm/JobValues.h"

#include "model/HostList.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

QStringList NodeLists::expand(QStringView list)
{
    const QStringList names = expandHostList(list, std::min(m_room, hostListLimit)).value_or(QStringList());
    m_room -= names.size();
    return names;
}

bool setJobId(Job &job, QStringView id, QStringView rawId)
{
    const auto parsed = JobId::parse(id.trimmed());
    job.id = id.trimmed().toString();
    job.rawId = rawId.trimmed().toString();
    job.taskCount = parsed ? parsed->taskCount : 1;
    return parsed && JobId::parse(job.rawId);
}

void setJobNodes(Job &job, QStringView nodeList, NodeLists &lists)
{
    job.nodeList = text(nodeList);
    job.nodes = lists.expand(job.nodeList);
}

void setJobResources(Job &job, QStringView tres)
{
    if (text(tres).isEmpty())
        return;
    const Tres resources = parseTres(tres);
    job.cpus = resources.cpus ? resources.cpus : job.cpus;
    job.nodeCount = resources.nodes ? resources.nodes : job.nodeCount;
    job.memory = resources.memory;
    job.gpus = static_cast<int>(resources.count(u"gpu").value_or(0));
    for (const Gres &gres : resources.gres) {
        if (gres.name == u"gpu" && gres.count == job.gpus && !gres.type.isEmpty())
            job.gpuModel = gres.model();
    }
    setOtherAccelerators(job, resources);
}

void setOtherAccelerators(Job &job, const Tres &resources, int times)
{
    for (const Gres &gres : resources.gres) {
        const auto kind = gres.kind().value_or(Accelerator::Kind::Gpu);
        const qint64 count = resources.count(gres.name).value_or(0) * times;
        if (!job.hasAccelerators() && count > 0
            && (kind == Accelerator::Kind::Ipu || kind == Accelerator::Kind::Gaudi)) {
            job.acceleratorKind = kind;
            job.otherAccelerators = static_cast<int>(std::min<qint64>(count, std::numeric_limits<int>::max()));
        }
    }
}

void setJobExit(Job &job, QStringView exitCode)
{
    const QList<QStringView> parts = exitCode.split(u':');
    job.exitStatus = parseInt(parts.value(0));
    job.exitSignal = parseInt(parts.value(1));
}

void setQueuedJobExit(Job &job, QStringView exitCode)
{
    setJobExit(job, exitCode);
    if (const auto status = parseInt(exitCode)) {
        job.exitStatus = *status >> 8;
        job.exitSignal = *status & 0x7f;
    }
}

QString parseJobState(QStringView state)
{
    return state.trimmed().toString().section(u' ', 0, 0).toLower();
}

} // namespace cloister::slurm
