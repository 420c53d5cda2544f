#include "recipes/JobScript.h"

#include "model/Text.h"
#include "recipes/ScriptText.h"

namespace cloister::recipes {

namespace {

// Slurm counts whole minutes, and takes zero to mean no limit.
std::optional<Seconds> timeLimitOf(const JobForm &form)
{
    const auto typed = parseTypedDuration(form.time);
    return typed > 0s ? std::optional<Seconds>(std::chrono::ceil<std::chrono::minutes>(*typed)) : std::nullopt;
}

QList<FieldProblem> checkJob(const JobForm &form, const Choices &choices)
{
    FormCheck check;
    check.requireOneLine("name", form.name);
    check.checkAccount(form.account, choices);
    check.checkPartition(form.partition, form.account, choices);
    check.requireFullPath("env", form.environment);
    if (form.kind == JobForm::Kind::Batch && form.command.trimmed().isEmpty())
        check.refuse("command", Tr::tr("A batch job needs a command to run."));

    const PartitionChoice *partition = choices.partition(form.partition);
    const auto time = timeLimitOf(form);
    if (!time) {
        check.refuse("time", Tr::tr("Give a time such as 90m, 2h or 1-12:00:00."));
    } else if (partition && partition->limits.maxTime && time > partition->limits.maxTime) {
        check.refuse("time",
                     Tr::tr("%1 allows at most %2.").arg(form.partition, spellDuration(*partition->limits.maxTime)));
    }
    if (form.gpus < 0)
        check.refuse("gpus", Tr::tr("This cannot be negative."));
    else if (partition && partition->gpusPerNode && form.gpus > *partition->gpusPerNode)
        check.refuse("gpus", Tr::tr("A node in %1 has at most %2.").arg(form.partition).arg(*partition->gpusPerNode));
    return check.problems();
}

QStringList slurmOptions(const JobForm &form)
{
    QStringList options;
    if (!form.partition.isEmpty())
        options << "--partition="_L1 + form.partition;
    if (!form.name.isEmpty())
        options << "--job-name="_L1 + form.name;
    if (form.gpus > 0)
        options << u"--gres=gpu:%1"_s.arg(form.gpus);
    if (const auto time = timeLimitOf(form))
        options << "--time="_L1 + formatSlurmDuration(*time);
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

QString setUp(const JobForm &form, const Choices &choices)
{
    return form.environment.isEmpty() ? QString() : activation(form.environment, choices);
}

QString batchScript(const JobForm &form, const Choices &choices)
{
    QString script = "#!/bin/bash\n";
    if (!form.account.isEmpty())
        script += directive("--account="_L1 + form.account);
    for (const QString &option : slurmOptions(form))
        script += directive(option);
    if (const QString lines = setUp(form, choices); !lines.isEmpty())
        script += u'\n' + lines;
    return script + u'\n' + form.command.trimmed() + u'\n';
}

QString shellScript(const JobForm &form, const Choices &choices)
{
    QStringList words{choices.site.partition(form.partition).runCommand};
    if (!form.account.isEmpty())
        words << "-A" << form.account;
    const QString start = shellJoin(words + slurmOptions(form)) + " --pty bash"_L1;
    const QString command = form.command.trimmed();
    const QString lines = setUp(form, choices) + (command.isEmpty() ? QString() : command + "\nexit\n"_L1);
    if (lines.isEmpty())
        return u"#!/bin/bash\n%1\n"_s.arg(start);
    // The lines run after ~/.bashrc, which may itself activate an environment.
    return u"#!/bin/bash\n# shellcheck disable=SC2016\nexport START_UP=%1\n\n%2 -c 'exec bash --rcfile <(echo \"$START_UP\")'\n"_s
        .arg(shellQuote("\n[ ! -f ~/.bashrc ] || source ~/.bashrc\n"_L1 + lines), start);
}

} // namespace

Plan planJob(const JobForm &form, const Choices &choices)
{
    Plan plan{.problems = checkJob(form, choices)};
    if (form.kind == JobForm::Kind::Shell) {
        plan.script = shellScript(form, choices);
        plan.command = {
            .program = "interactive-job", .script = plan.script, .mode = Command::Mode::Terminal, .timeLimit = 0s};
    } else {
        plan.script = batchScript(form, choices);
        plan.command = {.program = choices.site.partition(form.partition).batchCommand,
                        .arguments = {"--parsable"},
                        .input = plan.script.toUtf8()};
    }
    return plan;
}

} // namespace cloister::recipes
