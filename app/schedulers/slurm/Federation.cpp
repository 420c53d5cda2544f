#include "schedulers/slurm/Federation.h"

#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

Query<bool> isFederatedQuery()
{
    return makeQuery<bool>(command("scontrol", {"show", "federation"}),
                           [](const QString &text) { return text.contains(u"Federation:"); });
}

void keepToThisCluster(Command &squeue)
{
    squeue.arguments << QStringLiteral("--local");
}

} // namespace cloister::slurm
