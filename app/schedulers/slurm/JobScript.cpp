#include "schedulers/slurm/JobScript.h"

#include "base/Text.h"
#include "model/Job.h"
#include "model/Workshop.h"
#include "schedulers/slurm/JobCheck.h"
#include "schedulers/slurm/JobOptions.h"
#include "schedulers/slurm/ScriptReader.h"
#include "tools/ScriptText.h"
#include "tools/software/PoplarUse.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

constexpr auto containerRuntime = "\"$(command -v apptainer || command -v singularity || echo apptainer)\""_L1;

QString inContainer(const JobForm &form, const Choices &choices)
{
    const QString image = ShellPath::fromTyped(form.image, choices.identity).word;
    const bool hasGpus = form.gpus > 0 && choices.request(form.partition).kind == Accelerator::Kind::Gpu;
    return u"%1 exec %2--bind \"$PWD\" %3"_s.arg(containerRuntime, hasGpus ? "--nv "_L1 : ""_L1, image);
}

QString setUp(const JobForm &form, const Choices &choices)
{
    static const QRegularExpression strictShell(R"(\A#!.* -\w*u)");
    QString lines;
    if (!form.modules.isEmpty())
        lines += u"module load %1 || exit\n"_s.arg(shellJoin(splitWords(form.modules)));
    const bool isStrict = form.kept.contains(strictShell);
    if (!form.sdk.isEmpty()) {
        const QString enabling = sdkActivation(form.sdk, frameworkOf(form, choices), choices.identity);
        lines += isStrict ? u"set +u\n%1set -u\n"_s.arg(enabling) : enabling;
    }
    return form.environment.isEmpty() ? lines : lines + activation(form.environment, choices, isStrict);
}

// A script that sets the variable itself is left to do so.
QString sensorsLine(const JobForm &form, const Choices &choices)
{
    const AcceleratorRequest request = choices.request(form.partition);
    const QHash<QString, QString> kept = keptOptions(form.kept);
    const bool hasIpus = (request.isForIpus() && (form.gpus > 0 || request.way == AcceleratorRequest::Way::Partition))
                         || kept.contains("ipus") || kept["gres"].contains("ipu"_L1);
    return hasIpus && isShellScript(form) && !form.command.contains("GCDA_MONITOR="_L1) ? QString(ipuSensorsLine)
                                                                                        : QString();
}

// Text that is quoted for an inner shell to expand is what shellcheck would otherwise point out.
QString withQuotedShell(const QString &line)
{
    return "# shellcheck disable=SC2016\n"_L1 + line + u'\n';
}

// Likewise for a $, a backslash or a curly quote in a name or a path, which is meant as it stands.
QString literalsNote(const JobForm &form)
{
    static const QRegularExpression special(uR"([$`\\“”‘’])"_s);
    const QString literals = form.name + form.account + form.folder + form.environment + form.sdk + form.image;
    return literals.contains(special) ? u"# shellcheck disable=SC2016,SC1003,SC1112\n"_s : QString();
}

// What an interactive shell runs first. It follows ~/.bashrc, which may itself activate an environment.
QString startUp(const JobForm &form, const Choices &choices)
{
    const QString command = form.command.trimmed();
    QString lines = setUp(form, choices);
    if (!form.image.isEmpty())
        lines += u"exec %1 bash%2\n"_s.arg(inContainer(form, choices),
                                           command.isEmpty() ? QString() : " -c "_L1 + shellQuote(command));
    else if (!command.isEmpty())
        lines += command + "\nexit\n"_L1;
    return lines;
}

QString exportStartUp(const QString &lines)
{
    return withQuotedShell("export START_UP="_L1 + shellQuote("\n[ ! -f ~/.bashrc ] || source ~/.bashrc\n"_L1 + lines));
}

// The launcher starts the last line, since those before it are usually set-up. If that is more than a program and its
// arguments, each task runs the whole text.
QString launched(const JobForm &form, const Choices &choices)
{
    QString launcher = form.launcher == u"site" ? choices.site.mpiLauncher : form.launcher;
    if (!launcher.isEmpty())
        launcher += u' ';
    QStringList lines = form.command.trimmed().split(u'\n');
    if (!form.image.isEmpty())
        return withQuotedShell(
            u"%1%2 bash -c %3"_s.arg(launcher, inContainer(form, choices), shellQuote(lines.join(u'\n'))));
    qsizetype last = lines.size() - 1;
    while (last > 0 && (lines[last - 1].endsWith(u'\\') || lines[last].trimmed().startsWith(u'#')))
        --last;
    static const QRegularExpression notSimple(
        R"([;&|<()]|\A(\s|\w+=|[}!\[]|(done|fi|esac|cd|export|source|\.|set|exit|wait|time)(\s|\z)))");
    if (!launcher.isEmpty() && (lines.sliced(last).join(u' ').contains(notSimple) || form.command.contains("<<"_L1)))
        return withQuotedShell(u"%1bash -c %2"_s.arg(launcher, shellQuote(lines.join(u'\n'))));
    lines[last].prepend(launcher);
    return lines.join(u'\n') + u'\n';
}

QString batchBody(const JobForm &form, const Choices &choices)
{
    // The set-up is tried first where its failure ends the job and reaches the log.
    if (form.kind == JobForm::Kind::Shell)
        return setUp(form, choices) + exportStartUp(startUp(form, choices)) + scriptFragment("hold-shell");
    QString body = setUp(form, choices);
    if (!body.isEmpty())
        body += u'\n';
    if (form.kind == JobForm::Kind::Batch)
        return body + launched(form, choices);
    const QString jupyter = form.image.isEmpty() ? u"jupyter"_s : inContainer(form, choices) + " jupyter"_L1;
    return body + u"jupyter=(%1)\n"_s.arg(jupyter) + scriptFragment("run-jupyter");
}

// sbatch expands neither ~ nor $HOME, so without a known home the path is left relative to it.
QString pathForSlurm(const QString &typed, const Choices &choices)
{
    const QString path = ShellPath::fromTyped(typed, choices.identity).text;
    return path.startsWith("~/"_L1) || path == u"~" ? u'.' + path.sliced(1) : path;
}

QStringList batchOptions(const JobForm &form, const Choices &choices)
{
    QStringList options = slurmOptions(form, choices);
    options.removeAll(u"--x11");
    if (!form.account.isEmpty())
        options.prepend("--account="_L1 + form.account);
    if (!form.folder.isEmpty())
        options << "--chdir="_L1 + pathForSlurm(form.folder, choices);
    if (!form.log.isEmpty())
        options << "--output="_L1 + pathForSlurm(form.log, choices);
    if (form.kind == JobForm::Kind::Jupyter)
        options << "--comment="_L1 + Job::notebookMark;
    if (form.detachable)
        options << "--comment="_L1 + Job::keptShellMark;
    return options;
}

QString batchHeader(const JobForm &form, const Choices &choices)
{
    QStringList kept = form.kept.split(u'\n', Qt::SkipEmptyParts);
    QString header = (kept.value(0).startsWith("#!"_L1) ? kept.takeFirst() : u"#!/bin/bash"_s) + u'\n';
    for (const QString &option : batchOptions(form, choices))
        header += directive(option);
    for (const QString &line : std::as_const(kept))
        header += line + u'\n';
    if (const QString submitter = choices.site.partition(form.partition).batchCommand; submitter != u"sbatch")
        header += u"# Submit with: %1 FILE\n"_s.arg(submitter.simplified());
    return header + literalsNote(form) + u'\n';
}

QString shellScript(const JobForm &form, const Choices &choices)
{
    QString script = "#!/bin/bash\n"_L1 + literalsNote(form) + sensorsLine(form, choices);
    if (!form.folder.isEmpty())
        script += u"mkdir -p %1 && cd %1 || exit\n"_s.arg(ShellPath::fromTyped(form.folder, choices.identity).word);

    const SitePartition rules = choices.site.partition(form.partition);
    QStringList words{rules.shellCommand.isEmpty() ? rules.runCommand : rules.shellCommand};
    if (!form.account.isEmpty())
        words << "-A" << form.account;
    words << slurmOptions(form, choices);
    if (!rules.shellCommand.isEmpty()) {
        words.removeAll("--partition="_L1 + form.partition);
        return script + shellJoin(words) + u'\n';
    }

    const QString start = shellJoin(words) + " --pty bash"_L1;
    const QString lines = startUp(form, choices);
    if (lines.isEmpty())
        return script + start + u'\n';
    return script + exportStartUp(lines) + u'\n'
           + withQuotedShell(start + R"( -c 'exec bash --rcfile <(echo "$START_UP")')"_L1);
}

JobPlaces placesOf(const JobForm &form, const Choices &choices)
{
    const auto full = [&choices](const QString &typed) { return ShellPath::fromTyped(typed, choices.identity).text; };
    JobPlaces places{.folder = full(form.folder),
                     .environment = full(form.environment),
                     .image = isImageAddress(form.image) ? QString() : full(form.image),
                     .sdk = full(form.sdk)};
    if (form.isSubmitted()) {
        const QString base = places.folder.isEmpty() ? choices.identity.home : places.folder;
        const QString log = full(form.log).startsWith(u'/') ? full(form.log) : base + u'/' + form.log;
        // Folders that are named after the job cannot be made beforehand.
        if (const QString folder = log.section(u'/', 0, -2); !folder.contains(u'%') && !log.startsWith("/dev/"_L1))
            places.logFolder = folder;
    }
    // A module or an image may bring Jupyter, which cannot be seen from here.
    if (form.kind == JobForm::Kind::Jupyter && form.image.isEmpty()
        && (form.modules.isEmpty() || !form.environment.isEmpty()))
        places.program = "jupyter-lab";
    if (const QString framework = frameworkOf(form, choices); !framework.isEmpty())
        places.environment = frameworkFolder(places.sdk, framework);
    return places;
}

} // namespace

JobPlan planJob(const JobForm &given, const Choices &choices)
{
    const JobForm form = given.pruned();
    const QString header = batchHeader(form, choices);
    const Command sbatch{.program = choices.site.partition(form.partition).batchCommand,
                         .arguments = {"--parsable"},
                         .unsetPrefixes = overridingVariables(batchOptions(form, choices))};

    JobPlan plan;
    plan.problems = checkJob(form, choices);
    plan.places = placesOf(form, choices);
    // With no work in it, in case a site's wrapper ignores --test-only.
    plan.trial = sbatch;
    plan.trial.input = header.toUtf8() + "true\n";
    if (form.isSubmitted()) {
        plan.script = header + sensorsLine(form, choices) + batchBody(form, choices);
        plan.command = sbatch;
        plan.command.input = plan.script.toUtf8();
    } else {
        plan.script = shellScript(form, choices);
        plan.command = {.program = interactiveJobName,
                        .script = plan.script,
                        .mode = Command::Mode::Terminal,
                        .timeLimit = 0s,
                        .forwardsX11 = form.x11};
    }
    return plan;
}

} // namespace cloister::slurm
