#include "schedulers/slurm/Torchrun.h"

#include "base/Text.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/JobCommands.h"
#include "schedulers/slurm/ScriptReader.h"
#include "tools/ScriptText.h"
#include "tools/software/SoftwareSetUp.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// A program that starts a worker for each GPU by itself.
const QRegularExpression &workerLauncher()
{
    static const QRegularExpression pattern(
        R"((?:^|[;&|(]|\bsrun\b[^\n]*?\s|\bexec\s)\s*(?:\w+=\S*\s+)*(?:\S*/)?)"
        R"(\K(torchrun|accelerate(?=\s+launch)|deepspeed|python[\d.]*\s+(?:-u\s+)?-m\s+torch\.distributed\.(?:run|launch))(?=\s))",
        QRegularExpression::MultilineOption);
    return pattern;
}

// "torchrun --nnodes=2 train.py --lr 1" gives "train.py --lr 1".
std::optional<QString> withoutWorkerLauncher(const QString &command)
{
    static const QRegularExpression script(R"((?<=\s)(-m\s+(?!torch\.)\S|[^\s=-][^\s=]*\.py["']?(\s|\z)))");
    const qsizetype launcher = command.indexOf(workerLauncher());
    const qsizetype start = command.indexOf(script, launcher);
    const qsizetype line = command.lastIndexOf(u'\n', launcher) + 1;
    // Whatever stands before it on the line, such as a cd, would be lost.
    if (launcher < 0 || start < 0 || !command.sliced(line, launcher - line).trimmed().isEmpty())
        return std::nullopt;
    return command.first(line) + command.sliced(start);
}

void checkTorchrunCommand(FormCheck &check, const JobForm &form, const QString &typedLauncher)
{
    static const QRegularExpression notScript(
        R"(\A\s*(\w+=|[({}!\[]|(done|fi|esac|cd|export|source|\.|set|exit|wait|time|srun|bash|sh|echo)(\s|\z)))");
    static const QRegularExpression otherRunner(R"(\A\s*((uv|poetry|pixi|conda|pipenv)\s+run|\S*/python[\d.]*)\s)");
    const QStringList lines = form.command.trimmed().split(u'\n');
    const QString &last = lines[lastCommandLine(lines)];
    if (!typedLauncher.isEmpty()) {
        const auto script = withoutWorkerLauncher(form.command);
        check.add({"command",
                   Tr::tr("The launcher already runs torchrun, so leave out %1 and its options. Give only your script "
                          "and its arguments.")
                       .arg(typedLauncher),
                   true, script ? Tr::tr("Keep only the script") : QString(), script});
    } else if (last.contains(notScript) || last.contains(otherRunner) || form.command.contains("<<"_L1)) {
        check.refuse("command", Tr::tr("With torchrun, the last line must be your script and its arguments, such as "
                                       "train.py --epochs 10. Put other commands on the lines before it."));
    }
    if (const int cpus = parseInt(form.cpus).value_or(form.gpus); cpus < form.gpus)
        check.add({"cpus",
                   Tr::tr("The %1 workers on each node share these CPUs, so each gets less than one.").arg(form.gpus),
                   false, Tr::tr("Choose the number for me"), QString()});
}

} // namespace

std::optional<int> torchrunCpus(const JobForm &form, const Choices &choices)
{
    // Enough for a data loader, and seldom so many that the job waits for them.
    constexpr int mostForEachGpu = 8;
    constexpr int whereUnknown = 2;
    const PartitionChoice *partition = choices.partition(form.partition);
    if (form.gpus == 0 || keptFields(form).contains("cpus") || choices.site.partition(form.partition).sizesJobsItself
        || (partition && partition->limits.defaults.cpusPerGpu))
        return std::nullopt;
    if (!partition || !partition->cpusPerNode || partition->gpusPerNode.value_or(0) == 0)
        return form.gpus * whereUnknown;
    return form.gpus * std::clamp(*partition->cpusPerNode / partition->gpusPerNode.value_or(1), 1, mostForEachGpu);
}

QString torchrunLines(const JobForm &form, const Choices &choices)
{
    static const QRegularExpression python(R"(\A\s*(python[\d.]*\s+(-u\s+)?)?)");
    const bool asksInOptions = form.gpus == 0 && keptFields(form).contains("gpus");
    const int workers = std::max(1, form.gpus);
    // torchrun would give each worker one thread.
    const QString threads =
        asksInOptions
            ? QString()
            : u"export OMP_NUM_THREADS=${OMP_NUM_THREADS:-$(((SLURM_CPUS_ON_NODE + %1) / %2))}\n"_s.arg(workers - 1)
                  .arg(workers);
    // Each node is given its rank, since torchrun's own rendezvous (c10d) unpickles whatever is sent to its port.
    // Slurm 22.05 does not pass the CPUs on to srun. The options have underscores, which every PyTorch takes.
    const QString launcher = uR"sh(# shellcheck disable=SC2016
srun --ntasks="$SLURM_JOB_NUM_NODES" --ntasks-per-node=1 --kill-on-bad-exit=1 \
    ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} \
    /bin/sh -c 'PET_NODE_RANK=$SLURM_NODEID exec "$@"' sh \
    %1torchrun --nnodes="$SLURM_JOB_NUM_NODES" --nproc_per_node=%2 \
    --master_addr="$(uname -n)" --master_port="$rendezvous_port" \
    )sh"_s.arg(form.image.isEmpty() ? QString() : inContainer(form, choices) + u' ',
               asksInOptions ? u"gpu"_s : QString::number(workers));

    QStringList lines = form.command.trimmed().split(u'\n');
    lines[lastCommandLine(lines)].remove(python).prepend(scriptFragment("choose-rendezvous") + launcher);
    return threads + lines.join(u'\n') + u'\n';
}

void checkLauncher(FormCheck &check, const JobForm &form)
{
    static const QRegularExpression comment(R"(^\s*#.*)", QRegularExpression::MultilineOption);
    static const QRegularExpression ownSrun(R"(\b(srun|mpirun|mpiexec|ssh|pdsh)\b|--hostfile)");
    const QString command = QString(form.command).remove(comment);
    const QString typed = workerLauncher().match(command).captured(1).simplified();
    if (form.launcher == u"torchrun") {
        checkTorchrunCommand(check, form, typed);
        return;
    }
    if (typed.isEmpty())
        return;

    const bool hasSeveralNodes = form.nodeCount() > 1;
    const int ownTasks = optionsIn(form.kept).value("ntasks-per-node").toInt();
    const int copies = ownTasks > 0 ? ownTasks : form.gpus;
    const QString tooMany =
        Tr::tr("%1 starts a worker for each GPU by itself, and srun starts it %2 times on each node. "
               "Every GPU would get %2 workers.")
            .arg(typed, QString::number(copies));
    const auto offerTorchrun = [&check](const QString &message) {
        check.add({"launcher", message, false, Tr::tr("Use the torchrun launcher"), u"torchrun"_s});
    };
    if (form.launcher.isEmpty() && ownTasks > 1 && command.contains(QRegularExpression(R"(\bsrun\b(?!.*--ntasks))")))
        check.warn("kept", tooMany + u' ' + Tr::tr("Set --ntasks-per-node=1."));
    else if (form.launcher.isEmpty() && hasSeveralNodes && !command.contains(ownSrun))
        offerTorchrun(Tr::tr("With no launcher, %1 runs only on the first node, and the others stay idle.").arg(typed));
    else if (!form.launcher.isEmpty() && copies > 1 && (hasSeveralNodes || typed == u"torchrun"))
        offerTorchrun(tooMany);
    else if (!form.launcher.isEmpty() && copies > 1)
        check.add({"launcher", tooMany, false, Tr::tr("Use no launcher"), QString()});
}

} // namespace cloister::slurm
