#include "schedulers/slurm/JobOptions.h"

#include "base/Text.h"
#include "schedulers/slurm/ScriptReader.h"

namespace cloister::slurm {

namespace {

QString memoryOption(Bytes size)
{
    return size % GiB == 0 && size > 0 ? u"%1G"_s.arg(size / GiB) : u"%1M"_s.arg((size + MiB - 1) / MiB);
}

} // namespace

QStringList slurmOptions(const JobForm &form, const Choices &choices)
{
    QStringList options;
    const auto add = [&options](const char *name, const QString &value) {
        if (!value.isEmpty())
            options << u"--%1=%2"_s.arg(QLatin1StringView(name), value);
    };
    const SitePartition rules = choices.site.partition(form.partition);
    const QStringList kept = keptOptions(form.kept).keys();
    const bool hasTaskPerGpu = form.launcher == u"srun" && kept.filter("ntasks").isEmpty();
    const int tasks = hasTaskPerGpu ? std::max(1, form.gpus) : 1;
    const int shares = rules.sizesJobsItself ? 0 : form.gpus;
    const int siteCpus = !kept.filter("cpus").isEmpty() ? 0 : rules.cpusPerGpu.value_or(0) * shares / tasks;
    const Bytes siteMemory = !kept.filter("mem").isEmpty() ? 0 : rules.memoryPerGpu.value_or(0) * shares;

    add("partition", form.partition);
    add("job-name", form.name);
    if (const QString accelerators = choices.request(form.partition).option(form.gpus); !accelerators.isEmpty())
        options << accelerators;
    if (const auto time = form.timeLimit())
        add("time", formatWallTime(*time));
    add("nodes", form.nodes);
    add("ntasks-per-node", hasTaskPerGpu ? QString::number(tasks) : QString());
    add("cpus-per-task", form.cpus.isEmpty() && siteCpus > 0 ? QString::number(siteCpus) : form.cpus);
    if (form.memorySize() || siteMemory > 0)
        add("mem", memoryOption(form.memorySize().value_or(siteMemory)));
    add("qos", form.qos);
    add("reservation", form.reservation);
    add("array", form.array);
    add("dependency", form.dependency.toLongLong() > 0 ? "afterok:"_L1 + form.dependency : form.dependency);
    add("mail-type", form.mail);
    add("mail-user", form.mailTo);
    if (form.x11)
        options << "--x11";
    return options;
}

// sbatch reads its own lines with simpler quoting than the shell's.
QString directive(const QString &option)
{
    const QString value = option.section(u'=', 1);
    if (value.isEmpty() || shellQuote(value) == value)
        return u"#SBATCH %1\n"_s.arg(option);
    const QString escaped = QString(value).replace(u'\\', R"(\\)"_L1).replace(u'"', R"(\")"_L1);
    return u"#SBATCH %1=\"%2\"\n"_s.arg(option.section(u'=', 0, 0), escaped);
}

QStringList overridingVariables(const QStringList &options)
{
    static const QHash<QString, QString> variables{
        {"--account", "SBATCH_ACCOUNT"}, {"--partition", "SBATCH_PARTITION"},     {"--job-name", "SBATCH_JOB_NAME"},
        {"--gres", "SBATCH_GRES"},       {"--time", "SBATCH_TIMELIMIT"},          {"--mem", "SBATCH_MEM_PER_"},
        {"--qos", "SBATCH_QOS"},         {"--reservation", "SBATCH_RESERVATION"}, {"--array", "SBATCH_ARRAY_INX"},
        {"--output", "SBATCH_OUTPUT"}};
    QStringList names;
    for (const QString &option : options)
        names << variables.value(option.section(u'=', 0, 0));
    names.removeAll(QString());
    return names;
}

} // namespace cloister::slurm
