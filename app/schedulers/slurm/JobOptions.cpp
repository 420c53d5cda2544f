#include "schedulers/slurm/JobOptions.h"

#include "base/Text.h"
#include "model/Job.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/Repeats.h"
#include "schedulers/slurm/Torchrun.h"
#include "tools/ScriptText.h"

namespace cloister::slurm {

namespace {

QString memoryOption(Bytes size)
{
    return size % GiB == 0 && size > 0 ? u"%1G"_s.arg(size / GiB) : u"%1M"_s.arg((size + MiB - 1) / MiB);
}

// sbatch expands neither ~ nor $HOME, so without a known home the path is left relative to it.
QString pathForSlurm(const QString &typed, const Choices &choices)
{
    const QString path = ShellPath::fromTyped(typed, choices.identity).text;
    return path.startsWith("~/"_L1) || path == u"~" ? u'.' + path.sliced(1) : path;
}

} // namespace

QList<FieldOption> slurmOptions(const JobForm &form, const Choices &choices)
{
    QList<FieldOption> options;
    const auto add = [&options](const QString &field, const char *name, const QString &value) {
        if (!value.isEmpty())
            options << FieldOption{field, u"--%1=%2"_s.arg(QLatin1StringView(name), value)};
    };
    const SitePartition rules = choices.site.partition(form.partition);
    const QStringList kept = optionsIn(form.kept).keys();
    const bool hasTaskPerGpu = form.launcher == u"srun" && kept.filter("ntasks").isEmpty();
    const int tasks = hasTaskPerGpu ? std::max(1, form.gpus) : 1;
    const int shares = rules.sizesJobsItself || form.isOpenedScript() ? 0 : form.gpus;
    const int siteCpus = !kept.filter("cpus").isEmpty() ? 0 : rules.cpusPerGpu.value_or(0) * shares / tasks;
    const Bytes siteMemory = !kept.filter("mem").isEmpty() ? 0 : rules.memoryPerGpu.value_or(0) * shares;

    add("partition", "partition", rules.isChosenBySlurm ? QString() : form.partition);
    add("name", "job-name", form.name);
    const QString type = choices.gpuType(form.partition, form.gpuModel);
    if (const QString accelerators = choices.request(form.partition).option(form.gpus, type); !accelerators.isEmpty())
        options << FieldOption{"gpus", accelerators};
    add("constraint", "constraint", form.constraint);
    if (const auto time = form.timeLimit())
        add("time", "time", formatWallTime(*time));
    add("nodes", "nodes", form.nodes);
    const bool isTorchrun = form.launcher == u"torchrun";
    add("launcher", "ntasks-per-node",
        hasTaskPerGpu || (isTorchrun && kept.filter("ntasks").isEmpty()) ? QString::number(tasks) : QString());
    const int usualCpus = siteCpus == 0 && isTorchrun ? torchrunCpus(form, choices).value_or(0) : siteCpus;
    add("cpus", "cpus-per-task", form.cpus.isEmpty() && usualCpus > 0 ? QString::number(usualCpus) : form.cpus);
    if (form.memorySize() || siteMemory > 0)
        add("memory", "mem", memoryOption(form.memorySize().value_or(siteMemory)));
    add("qos", "qos", form.qos);
    add("reservation", "reservation", form.reservation);
    add("array", "array", form.arrayTasks());
    add("dependency", "dependency",
        form.dependency.toLongLong() > 0 ? "afterok:"_L1 + form.dependency : form.dependency);
    add("mail", "mail-type", form.mail);
    add("mail-to", "mail-user", form.mailTo);
    return options;
}

QList<FieldOption> batchOptions(const JobForm &form, const Choices &choices)
{
    QList<FieldOption> options = slurmOptions(form, choices);
    if (!form.account.isEmpty())
        options.prepend({"account", "--account="_L1 + form.account});
    if (!form.folder.isEmpty())
        options << FieldOption{"folder", "--chdir="_L1 + pathForSlurm(form.folder, choices)};
    if (!form.log.isEmpty())
        options << FieldOption{"log", "--output="_L1 + pathForSlurm(form.log, choices)};
    for (const QString &argument : restartOptions(form))
        options << FieldOption{argument.section(u'=', 0, 0), argument};
    if (form.kind == JobForm::Kind::App)
        options << FieldOption{"kind", "--comment="_L1 + Job::appMark + form.app};
    if (form.detachable)
        options << FieldOption{"detachable", "--comment="_L1 + Job::keptShellMark};
    return options;
}

QStringList overridingVariables(const QStringList &arguments)
{
    static const QHash<QString, QString> variables{
        {"--account", "SBATCH_ACCOUNT"}, {"--partition", "SBATCH_PARTITION"},     {"--job-name", "SBATCH_JOB_NAME"},
        {"--gres", "SBATCH_GRES"},       {"--time", "SBATCH_TIMELIMIT"},          {"--mem", "SBATCH_MEM_PER_"},
        {"--qos", "SBATCH_QOS"},         {"--reservation", "SBATCH_RESERVATION"}, {"--array", "SBATCH_ARRAY_INX"},
        {"--output", "SBATCH_OUTPUT"},   {"--constraint", "SBATCH_CONSTRAINT"},   {"--clusters", "SBATCH_CLUSTERS"},
        {"--signal", "SBATCH_SIGNAL"},   {"--requeue", "SBATCH_NO_REQUEUE"},      {"--open-mode", "SBATCH_OPEN_MODE"}};
    QStringList names;
    for (const QString &argument : arguments)
        names << variables.value(argument.section(u'=', 0, 0));
    names.removeAll(QString());
    return names;
}

} // namespace cloister::slurm
