#include "schedulers/slurm/JobCheck.h"

#include "base/Text.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/JobOptions.h"
#include "schedulers/slurm/JobPlaces.h"
#include "schedulers/slurm/Repeats.h"
#include "schedulers/slurm/ScriptReader.h"
#include "schedulers/slurm/Torchrun.h"
#include "tools/FormCheck.h"
#include "tools/ScriptText.h"
#include "tools/apps/AppCheck.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// Web pages and word processors turn " into “ and -- into —, which the shell takes as ordinary letters.
void checkTypography(FormCheck &check, const QString &field, const QString &text)
{
    static const QList<std::pair<QRegularExpression, QString>> repairs{
        {QRegularExpression(u"[“”„]"_s), "\""},
        {QRegularExpression(u"[‘’]"_s), "'"},
        {QRegularExpression(u"[\u00a0\u202f]"_s), " "},
        {QRegularExpression(u"\u200b"_s), ""},
        {QRegularExpression(u"(?<!\\S)(?:[-–—−]{2}(?=[A-Za-z])|[–—](?=[A-Za-z][\\w-]))"_s), "--"},
        {QRegularExpression(u"(?<!\\S)[–—−](?=\\w)"_s), "-"}};
    QString repaired = text;
    for (const auto &[pattern, plain] : repairs)
        repaired.replace(pattern, plain);
    if (repaired != text)
        check.add({field,
                   Tr::tr("This has curly quotes, long dashes or odd spaces, as text from a web page does. The shell "
                          "will not understand them."),
                   false, Tr::tr("Make them plain"), repaired});
}

void checkTime(FormCheck &check, const JobForm &form)
{
    static const QRegularExpression twoParts(R"(\A\d+:\d\d\z)");
    const auto limit = form.timeLimit();
    if (!limit && !form.time.isEmpty())
        check.refuse("time", Tr::tr("Give a time such as 90m, 2h or 1-12:00:00."));
    else if (limit && parseInt(form.time) && limit < 10min)
        check.add({"time", Tr::tr("Slurm reads %1 as %2.").arg(form.time, spellDuration(*limit)), false,
                   Tr::tr("I meant hours"), form.time + u'h'});
    else if (limit && twoParts.match(form.time).hasMatch())
        check.add({"time", Tr::tr("Slurm reads %1 as %2.").arg(form.time, spellDuration(*limit)), false,
                   Tr::tr("I meant hours"), form.time + ":00"_L1});
}

void checkShapes(FormCheck &check, const JobForm &form)
{
    const JobForm::Values values = form.values();
    const auto require = [&](const QString &field, const char *pattern, const QString &message) {
        const QRegularExpression shape(QRegularExpression::anchoredPattern(QString::fromLatin1(pattern)),
                                       QRegularExpression::CaseInsensitiveOption);
        if (!values[field].isEmpty() && !shape.match(values[field]).hasMatch())
            check.refuse(field, message);
    };
    require("nodes", R"([1-9]\d{0,5})", Tr::tr("Give a whole number, such as 2."));
    require("cpus", R"([1-9]\d{0,4})", Tr::tr("Give a whole number, such as 8."));
    require("array", R"((\d+(-\d+(:[1-9]\d*)?)?(,\d+(-\d+(:[1-9]\d*)?)?)*+)?(%\d+)?)",
            Tr::tr("Give task numbers such as 1-10 or 1,3,5, or 1-100%4 to run four at a time."));
    require("dependency",
            R"((singleton|\d+|after[a-z]*(:\d+(_\d+)?(\+\d+)?)+)([,?](singleton|after[a-z]*(:\d+(_\d+)?(\+\d+)?)+))*)",
            Tr::tr("Give a job's ID, or a condition such as afterany:4812."));
    require("mail", R"([a-z_\d]+(,[a-z_\d]+)*)", Tr::tr("Give events such as END,FAIL."));
    require("mail-to", R"(\w[\w.+'-]*(@[\w.-]+)?(,\w[\w.+'-]*(@[\w.-]+)?)*)",
            Tr::tr("Give an address such as ada@example.org."));
    require("qos", R"(\w[\w.+-]*)", Tr::tr("This is not the name of a QOS."));
    require("reservation", R"(\w[\w.+,-]*)", Tr::tr("This is not the name of a reservation."));

    require("gpu-model", R"([\w.+-]+)", Tr::tr("Give a model such as a100."));
    require("launcher", "(?-i)srun|torchrun|site", Tr::tr("Choose srun, torchrun or site."));

    if (!form.memory.isEmpty() && !form.memorySize())
        check.refuse("memory", Tr::tr("Give a size such as 16G."));
    else if (const int bare = parseInt(form.memory).value_or(0); bare > 0 && bare < 100)
        check.add({"memory", Tr::tr("Slurm reads %1 as megabytes.").arg(bare), false, Tr::tr("I meant GB"),
                   form.memory + u'G'});
    if (form.gpus < 0)
        check.refuse("gpus", Tr::tr("This cannot be negative."));
}

void checkScriptText(FormCheck &check, const JobForm &form)
{
    static const QRegularExpression notComment(R"(^[ \t]*[^#\s-])", QRegularExpression::MultilineOption);
    for (const auto &[field, text] : {std::pair(u"command"_s, form.command), std::pair(u"kept"_s, form.kept)}) {
        if (text.size() > MiB)
            check.refuse(field, Tr::tr("This is larger than the limit of %1.").arg(formatSize(MiB)));
        else if (text.contains(QChar::Null))
            check.refuse(field, Tr::tr("This is not text."));
        else
            checkTypography(check, field, text);
    }
    if (form.kind == JobForm::Kind::Batch && form.command.trimmed().isEmpty() && form.script.isEmpty())
        check.refuse("command", Tr::tr("A batch job needs a command to run."));
    if (form.kept.contains(notComment))
        check.refuse("kept", Tr::tr("Each line here must be an option, such as --exclusive, or start with #."));
}

// The first release's JupyterLab script comes back as a batch job's text: from a file, a template or an old job.
void checkOldNotebookScript(FormCheck &check, const QString &command)
{
    if (command.contains("JUPYTER_RUNTIME_DIR=~/.cache/cloister/"_L1)
        && command.contains("JUPYTER_TOKEN_FILE=$JUPYTER_RUNTIME_DIR/token"_L1))
        check.refuse(
            "command",
            Tr::tr("This JupyterLab script is from an earlier release of Cloister, and can leave your notebooks "
                   "open to other users. Start a new JupyterLab job, or make a new script with “cloister job "
                   "SITE --kind jupyter”."));
}

// A kept line comes later in the script, so it would quietly win over a field with the same option.
void checkRivalOptions(FormCheck &check, const JobForm &typed, const Choices &choices)
{
    const QHash<QString, QString> kept = optionsIn(typed.kept);
    const JobForm::Values values = typed.values();
    for (const auto &[field, argument] : batchOptions(typed, choices)) {
        // An opened script's folder is only where it is submitted.
        if (values[field].isEmpty() || (field == u"folder" && typed.isOpenedScript()))
            continue;
        for (const auto &[option, value] : kept.asKeyValueRange()) {
            const bool isSame = argument.startsWith(u"--%1="_s.arg(option)) && field != u"mail";
            if (option == u"gres" && rivalField(option, value).isEmpty())
                continue;
            if (isSame && option == u"comment")
                check.refuse("kept", Tr::tr("Cloister needs this job's --comment to find it again."));
            else if (isSame || rivalField(option, value) == field)
                check.add({field, Tr::tr("--%1 in the other options also sets this. Keep one of the two.").arg(option),
                           isSame, Tr::tr("Use that option instead"), field == u"gpus" ? u"0"_s : QString()});
        }
    }
}

// Of several --gres, Slurm keeps the last, so one for other resources would cost the job its GPUs.
void checkOtherResources(FormCheck &check, const JobForm &form, const Choices &choices)
{
    const QString others = optionsIn(form.kept).value("gres");
    const QString own =
        choices.request(form.partition).option(form.gpus, choices.gpuType(form.partition, form.gpuModel));
    if (!others.isEmpty() && rivalField("gres", others).isEmpty() && own.startsWith("--gres="_L1))
        check.refuse("kept", Tr::tr("Slurm keeps only the last --gres, so this would take the job's GPUs away. Ask for "
                                    "both in that option: %1,%2")
                                 .arg(own, others));
}

void checkKeptLines(FormCheck &check, const JobForm &form)
{
    // srun would run such a word.
    for (const Directive &option : form.isSubmitted() ? QList<Directive>() : directivesIn(form.kept)) {
        if (option.name.isEmpty() && !option.argument().startsWith(u'-'))
            check.refuse("kept", Tr::tr("“%1” is not an option.").arg(excerpt(option.argument())));
    }
    if (!isShellScript(form) && form.kind != JobForm::Kind::Batch)
        check.refuse("kept", Tr::tr("Only a batch job can have a #! line for another language."));
    if (!isShellScript(form) && !(form.modules + form.environment + form.sdk + form.image + form.launcher).isEmpty())
        check.refuse("kept",
                     Tr::tr("This is not a shell script, so modules, an environment, an SDK, an image or a launcher "
                            "cannot be added to it."));
}

void checkLog(FormCheck &check, const QString &log)
{
    if (log.endsWith(u'/') || log.endsWith(u'.') || log == u"~")
        check.add({"log", Tr::tr("This is a folder. The log needs a file's name."), true,
                   Tr::tr("Name it after the job"), QDir(log).filePath("slurm-%j.out")});
    else if (log.contains(u'$'))
        check.warn(
            "log",
            Tr::tr("Slurm does not expand $ here. It knows %j for the job's ID, %x for its name and %u for yours."));
}

void checkOwnPaths(FormCheck &check, const JobForm &form, const JobForm &typed)
{
    QHash<QString, QString> options = optionsIn(form.kept);
    if (form.log != typed.log)
        options.insert("output", form.log);
    for (const QString &option : {u"output"_s, u"error"_s, u"chdir"_s}) {
        if (needsExpanding(options.value(option)))
            check.warn("kept", Tr::tr("Slurm expands neither ~ nor $ in --%1, so the job may fail with no log. Write "
                                      "the path in full.")
                                   .arg(option));
    }
}

void checkSoftware(FormCheck &check, const JobForm &form, const Choices &choices)
{
    check.checkSoftwarePaths(form);
    if (form.launcher == u"site" && choices.site.mpiLauncher.isEmpty())
        check.refuse("launcher", Tr::tr("No MPI launcher is set for this site."));
    if (form.x11 && !choices.whyNoX11.isEmpty())
        check.refuse("x11", choices.whyNoX11);

    const Environment *environment = choices.environment(ShellPath::fromTyped(form.environment, choices.identity).text);
    const PartitionChoice *partition = choices.partition(form.partition);
    check.checkModules("modules", splitWords(form.modules), partition ? partition->arch : QString(), choices);
    if (!environment)
        return;
    if (environment->state != Environment::State::Ready)
        check.warn("env", Tr::tr("This environment is not finished."));
    if (partition && !partition->arch.isEmpty() && !environment->arch.isEmpty() && partition->arch != environment->arch)
        check.warn("env", Tr::tr("This environment was made for %1, and will not run in %2, which is %3.")
                              .arg(environment->arch, form.partition, partition->arch));
}

void checkSdk(FormCheck &check, const JobForm &form, const Choices &choices)
{
    static const QRegularExpression otherShell(R"(\A#!(?!.*\bbash\b))");
    check.requireFullPath("sdk", form.sdk);
    if (!form.sdk.isEmpty() && isShellScript(form) && form.kept.contains(otherShell))
        check.refuse("kept", Tr::tr("A Poplar SDK can be enabled only in bash. Start the script with #!/bin/bash."));
    if (!form.sdk.isEmpty() && !form.image.isEmpty())
        check.refuse("image", Tr::tr("Choose a Poplar SDK or an image, not both."));
    if (!form.sdk.isEmpty() && choices.partition(form.partition) && !choices.request(form.partition).isForIpus())
        check.warn("sdk", Tr::tr("%1 is not known to have IPUs.").arg(form.partition));
    const PoplarSdk *sdk = choices.sdk(form.sdk);
    if (form.framework.isEmpty() || form.framework == u"none")
        return;
    if (!poplarFrameworks().contains(form.framework))
        check.refuse("framework", Tr::tr("Choose poptorch, tensorflow or none."));
    else if (form.sdk.isEmpty())
        check.refuse("framework", Tr::tr("This needs a Poplar SDK."));
    else if (!form.environment.isEmpty())
        check.refuse("framework", Tr::tr("Choose a conda environment or the SDK's, not both."));
    else if (sdk && !sdk->frameworks.contains(form.framework))
        check.refuse(
            "framework",
            Tr::tr("This SDK has no %1 environment. Install it again to add one.").arg(frameworkTitle(form.framework)));
}

void checkPolicy(FormCheck &check, const JobForm &form, const Policy &policy)
{
    if (form.kind == JobForm::Kind::Shell && form.detachable && !policy.detachedWork)
        check.add({.field = "detachable",
                   .message = policy.refusal(Policy::Rule::DetachedWork).text(),
                   .allowsRunningByHand = true});
}

void checkSiteRules(FormCheck &check, const JobForm &form, const Choices &choices)
{
    const SitePartition rules = choices.site.partition(form.partition);
    if (rules.sizesJobsItself && !(form.cpus + form.memory).isEmpty())
        check.warn(form.cpus.isEmpty() ? u"memory"_s : u"cpus"_s,
                   Tr::tr("In %1, the site sets CPUs and memory from the number of GPUs. Leave this empty.")
                       .arg(form.partition));
    if (!rules.shellCommand.isEmpty() && !form.isSubmitted()
        && !(form.environment + form.sdk + form.modules + form.image + form.command).isEmpty())
        check.warn(
            "partition",
            Tr::tr("%1 opens a plain shell, so set up your software once you are in it.").arg(rules.shellCommand));
    if (form.account.isEmpty() && !form.isOpenedScript() && choices.site.jobFolder.contains("{project}"_L1))
        check.warn("account", Tr::tr("This site may refuse a job without an account."));
}

void checkAgainstCluster(FormCheck &check, const JobForm &form, const Choices &choices)
{
    check.checkAccount(form.account, choices);
    // Slurm takes the first of several that will do.
    if (!form.partition.contains(u','))
        check.checkPartition(form.partition, form.account, choices);
    checkNodes(check, form, choices);
    checkLimits(check, form, choices);
    if (const QString reason = whyItWaits(form, choices); !reason.isEmpty())
        check.warn("partition", reason);
}

} // namespace

QList<FieldProblem> checkJob(const JobForm &form, const JobForm &typed, const Choices &choices)
{
    FormCheck check;
    const JobForm::Values values = typed.values();
    for (const auto &[field, value] : values.asKeyValueRange()) {
        if (!QStringList{"command", "kept", "script", "app-fields", "sweep", "array"}.contains(field))
            check.requireOneLine(field, value);
    }
    checkPolicy(check, form, choices.policy);
    if (form.kind == JobForm::Kind::App)
        apps::checkApp(check, form, choices);
    check.requireFullPath("folder", typed.folder);
    checkShapes(check, typed);
    checkCaps(check, form, choices);
    // What Cloister knows is about this cluster alone.
    if (!keptFields(form).contains("clusters"))
        checkAgainstCluster(check, form, choices);
    checkTime(check, typed);
    checkScriptText(check, form);
    checkOldNotebookScript(check, form.command);
    checkRivalOptions(check, typed, choices);
    checkOtherResources(check, form, choices);
    checkKeptLines(check, form);
    checkLauncher(check, form);
    checkSweep(check, form, choices);
    checkRestarts(check, form);
    checkLog(check, typed.log);
    checkOwnPaths(check, form, typed);
    checkSoftware(check, form, choices);
    checkSdk(check, form, choices);
    checkSiteRules(check, form, choices);
    return check.problems();
}

} // namespace cloister::slurm
