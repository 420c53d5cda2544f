#include "schedulers/slurm/Repeats.h"

#include "base/Text.h"
#include "model/Job.h"
#include "model/Sweep.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/JobCheck.h"
#include "tools/ScriptText.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

constexpr int mostRestarts = 100;

// How long before the time limit Slurm is to send its signal.
Seconds warningTime(const JobForm &form)
{
    return std::min<Seconds>(5min, form.timeLimit().value_or(1h) / 2);
}

bool runsInBash(const JobForm &form)
{
    static const QRegularExpression otherShell(R"(\A#!(?!.*\bbash\b))");
    return !form.kept.contains(otherShell);
}

std::optional<JobId> tasksAskedFor(const JobForm &form)
{
    return JobId::parse(u"1_[%1]"_s.arg(optionsIn(form.kept).value("array", form.arrayTasks())));
}

void checkSweepSize(FormCheck &check, const JobForm &form, const Sweep &sweep, const ArrayLimits &limits)
{
    const JobId asked = tasksAskedFor(form).value_or(JobId());
    const qint64 last = asked.lastTask.value_or(0);
    const int size = limits.size.value_or(Sweep::mostTasks);
    const int tasks = std::min(size, limits.tasks.value_or(size));
    if (last >= sweep.taskCount())
        check.refuse("array", Tr::tr("The sweep's tasks are numbered from 0 to %1.").arg(sweep.taskCount() - 1));
    else if (last >= size || asked.taskCount > tasks)
        check.refuse("sweep", Tr::tr("This sweep has %1 tasks, but this cluster allows at most %2 in an array. Use "
                                     "fewer values, or split it into several sweeps.")
                                  .arg(sweep.taskCount())
                                  .arg(tasks));
}

void checkSweepUse(FormCheck &check, const JobForm &form, const Sweep::Parameter &parameter)
{
    const QString &name = parameter.name;
    const QRegularExpression use(uR"(\$(%1\b|\{%1\}))"_s.arg(name));
    // Skips quoted text and escapes, so that only a bare use matches.
    const QRegularExpression bareUse(uR"((?:"(?:\\.|[^"\\])*"|'[^']*'|\\.)(*SKIP)(*FAIL)|(%1))"_s.arg(use.pattern()));
    static const QRegularExpression splits(R"([\s*?[])");
    if (!form.command.contains(QRegularExpression(uR"(\b%1\b)"_s.arg(name))))
        check.warn("sweep", Tr::tr("The command does not use $%1. Add it, as in --%1 \"$%1\", unless your program "
                                   "reads it from the environment.")
                                .arg(name));
    else if (!parameter.values.filter(splits).isEmpty() && form.command.contains(bareUse))
        check.add(
            {"command",
             Tr::tr(
                 "A value of %1 has a space or a wildcard. Without quotes around $%1, the shell splits or expands it.")
                 .arg(name),
             false, Tr::tr("Add the quotes"), QString(form.command).replace(bareUse, R"("\1")")});
    if (parameter.values.constLast().isEmpty())
        check.warn("sweep", Tr::tr("The list for %1 ends in a comma, which adds an empty value.").arg(name));
}

} // namespace

QString sweepLines(const JobForm &form)
{
    const Sweep sweep = Sweep::parse(form.sweep).value_or(Sweep());
    if (sweep.isEmpty())
        return {};
    static const QRegularExpression looksExpandable(uR"([$`\\“”‘’])"_s);
    QString lines = "# Each task gets its own combination of these values.\n";
    for (qsizetype index = 0; index < sweep.parameters().size(); ++index) {
        const Sweep::Parameter &parameter = sweep.parameters()[index];
        const QString values = shellJoin(parameter.values);
        if (values.contains(looksExpandable) || values.contains(u','))
            lines += "# shellcheck disable=SC2016,SC1003,SC1112,SC2054\n"_L1;
        const qint64 stride = sweep.stride(index);
        lines += u"sweep=(%1)\nexport %2=${sweep[SLURM_ARRAY_TASK_ID%3 % %4]}\n"_s.arg(
            values, parameter.name, stride > 1 ? u" / %1"_s.arg(stride) : QString(),
            QString::number(parameter.values.size()));
    }
    return lines + u'\n';
}

QStringList restartOptions(const JobForm &form)
{
    if (form.restartCount() == 0)
        return {};
    return {"--requeue", "--open-mode=append", u"--signal=B:USR1@%1"_s.arg(warningTime(form).count())};
}

QString withRestarts(const JobForm &form, const QString &work)
{
    if (form.restartCount() == 0)
        return work;
    constexpr Seconds timeToRequeue = 15s;
    return u"work() {\n%1}\n\n%2\nrun_with_restarts %3 %4 work \"$@\"\n"_s.arg(
        work, scriptFragment("run-with-restarts"), QString::number(form.restartCount()),
        QString::number((warningTime(form) - timeToRequeue).count()));
}

void checkSweep(FormCheck &check, const JobForm &form, const Choices &choices)
{
    const Result<Sweep> sweep = Sweep::parse(form.sweep);
    if (!sweep) {
        check.refuse("sweep", sweep.error().message);
        return;
    }
    if (sweep->isEmpty()) {
        if (form.array.startsWith(u'%'))
            check.refuse("array", Tr::tr("Give the task numbers too, as in 1-100%1.").arg(form.array));
        return;
    }
    if (!runsInBash(form))
        check.refuse("sweep", Tr::tr("A sweep needs a script that starts with #!/bin/bash."));
    if (optionsIn(form.kept).contains("array"))
        check.refuse("kept", Tr::tr("The sweep sets --array. To run only some of its tasks, use the Array field."));
    checkSweepSize(check, form, *sweep, choices.arrayLimits);
    for (const Sweep::Parameter &parameter : sweep->parameters())
        checkSweepUse(check, form, parameter);
    static const QRegularExpression taskInName(R"(%\d*[ajJ])");
    if (!form.log.isEmpty() && !form.log.contains(taskInName))
        check.warn("log", Tr::tr("All the tasks would write to this one file. Put %A_%a in its name."));
}

void checkRestarts(FormCheck &check, const JobForm &form)
{
    if (const int count = parseInt(form.restarts).value_or(-1);
        !form.restarts.isEmpty() && (count < 0 || count > mostRestarts))
        check.refuse("restarts", Tr::tr("Give a whole number from 0 to %1.").arg(mostRestarts));
    if (form.restartCount() == 0)
        return;
    if (!runsInBash(form))
        check.refuse("restarts", Tr::tr("Restarts need a script that starts with #!/bin/bash."));
    const QHash<QString, QString> kept = optionsIn(form.kept);
    for (const QString &option : splitWords("signal no-requeue")) {
        if (kept.contains(option))
            check.refuse("restarts",
                         Tr::tr("Restarts do not work with --%1. Remove it from the other options.").arg(option));
    }
    if (kept.value("open-mode") == u"truncate")
        check.warn("kept", Tr::tr("With --open-mode=truncate, each restart empties the log."));
}

JobTotal totalOf(const JobForm &form, const Choices &choices)
{
    const AcceleratorRequest request = choices.request(form.partition);
    const qint64 nodes = request.way == AcceleratorRequest::Way::Flag ? 1 : form.nodeCount();
    JobTotal total{.tasks = tasksAskedFor(form).value_or(JobId()).taskCount,
                   .accelerators = std::max(form.gpus * nodes, keptGpus(form)),
                   .kind = request.kind,
                   .time = JobForm{.time = optionsIn(form.kept).value("time", form.time)}.timeLimit(),
                   .runs = 1 + form.restartCount()};
    if (const PartitionChoice *partition = choices.partition(form.partition); partition && !total.time)
        total.time = partition->limits.defaultTime ? partition->limits.defaultTime : partition->limits.maxTime;
    return total;
}

} // namespace cloister::slurm
