#include "schedulers/slurm/JobCommands.h"

#include "base/Text.h"
#include "schedulers/slurm/Repeats.h"
#include "schedulers/slurm/ScriptReader.h"
#include "schedulers/slurm/Torchrun.h"
#include "tools/ScriptText.h"
#include "tools/apps/AppScript.h"
#include "tools/software/PoplarUse.h"
#include "tools/software/SoftwareSetUp.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// The launcher starts the last line, since those before it are usually set-up. If that is more than a program and its
// arguments, each task runs the whole text.
QString launched(const JobForm &form, const Choices &choices)
{
    if (form.launcher == u"torchrun")
        return torchrunLines(form, choices);
    QString launcher = form.launcher == u"site" ? choices.site.mpiLauncher : form.launcher;
    if (!launcher.isEmpty())
        launcher += u' ';
    QStringList lines = form.command.trimmed().split(u'\n');
    if (!form.image.isEmpty())
        return withQuotedShell(
            u"%1%2 bash -c %3"_s.arg(launcher, inContainer(form, choices), shellQuote(lines.join(u'\n'))));
    const qsizetype last = lastCommandLine(lines);
    static const QRegularExpression notSimple(
        R"([;&|<()]|\A(\s|\w+=|[}!\[]|(done|fi|esac|cd|export|source|\.|set|exit|wait|time)(\s|\z)))");
    if (!launcher.isEmpty() && (lines.sliced(last).join(u' ').contains(notSimple) || form.command.contains("<<"_L1)))
        return withQuotedShell(u"%1bash -c %2"_s.arg(launcher, shellQuote(lines.join(u'\n'))));
    lines[last].prepend(launcher);
    return lines.join(u'\n') + u'\n';
}

QString exportLines(const char *name, const QString &lines)
{
    return withQuotedShell(u"export %1=%2"_s.arg(QLatin1StringView(name), shellQuote(u'\n' + lines)));
}

// A batch job is no login shell, and where jobs inherit no variables, neither would its steps.
QString batchSetUp(const JobForm &form, const Choices &choices)
{
    QString lines = setUpLinesWithoutLogin(form, choices);
    if (!lines.isEmpty() || !form.launcher.isEmpty())
        lines += "export SLURM_EXPORT_ENV=ALL SRUN_EXPORT_ENV=ALL\n"_L1;
    return lines;
}

} // namespace

QString startUpLines(const JobForm &form, const Choices &choices)
{
    QString lines = setUpLines(form, choices);
    if (!form.image.isEmpty())
        lines += u"[ -n \"${RUN_ONLY:-}\" ] || exec %1 bash\n"_s.arg(inContainer(form, choices));
    // The set-up follows the user's profile, which may itself activate an environment.
    return lines.isEmpty() ? lines : scriptFragment("log-in") + lines;
}

// A script that sets the variable itself is left to do so.
QString sensorsLine(const JobForm &form, const Choices &choices)
{
    const AcceleratorRequest request = choices.request(form.partition);
    const bool hasIpus = (request.isForIpus() && (form.gpus > 0 || request.way == AcceleratorRequest::Way::Partition))
                         || keptFields(form).contains("ipus");
    return hasIpus && isShellScript(form) && !form.command.contains("GCDA_MONITOR="_L1) ? QString(ipuSensorsLine)
                                                                                        : QString();
}

qsizetype lastCommandLine(const QStringList &lines)
{
    qsizetype last = lines.size() - 1;
    while (last > 0
           && (lines[last - 1].endsWith(u'\\') || lines[last].trimmed().startsWith(u'#')
               || lines[last].trimmed().isEmpty()))
        --last;
    return last;
}

QString batchBody(const JobForm &form, const QString &command, const Choices &choices)
{
    QString body = batchSetUp(form, choices);
    // The set-up is tried first where its failure ends the job and reaches the log.
    if (form.kind == JobForm::Kind::Shell) {
        const QString startUp = startUpLines(form, choices);
        return body + exportLines("START_UP", startUp.isEmpty() ? scriptFragment("log-in") : startUp)
               + scriptFragment("hold-shell");
    }
    if (!body.isEmpty())
        body += u'\n';
    if (form.kind == JobForm::Kind::App)
        return body + apps::runLines(form, choices);
    const QString work = (form.launcher + form.image).isEmpty() ? command : launched(form, choices);
    return body + sweepLines(form)
           + withRestarts(form, work.endsWith(u'\n') || form.restartCount() == 0 ? work : work + u'\n');
}

QString shellLines(const JobForm &form, QStringList srun, const Choices &choices)
{
    const QString startUp = startUpLines(form, choices);
    const QString command = form.command.trimmed();
    // A list of the user's own may leave out the PATH.
    static const QRegularExpression ownList("^--export=(NONE$|NIL$)?");
    const qsizetype list = srun.lastIndexOf(QRegularExpression("--export=.*"));
    const QString shell = list < 0 ? u" --pty bash"_s : u" --pty /bin/bash"_s;
    if (startUp.isEmpty() && command.isEmpty())
        return shellJoin(srun) + shell + " -l\n"_L1;

    // Some sites have srun pass on no variables unless it is told to.
    if (list < 0)
        srun << "--export=ALL";
    else
        srun[list] = "--export="_L1 + distinct({srun[list].remove(ownList), "START_UP,RUN_ONLY"}).join(u',');
    QString lines = exportLines("START_UP", startUp.isEmpty() ? scriptFragment("log-in") : startUp);
    if (command.isEmpty())
        return lines + u'\n' + shellJoin(srun) + shell + " -c 'exec bash --rcfile <(printenv START_UP)'\n"_L1;
    // It is apart, so that a second shell in the job does not run it again.
    lines += exportLines("RUN_ONLY", form.image.isEmpty() ? command + "\nexit\n"_L1
                                                          : u"exec %1 bash -c %2\n"_s.arg(inContainer(form, choices),
                                                                                          shellQuote(command)));
    return lines + u'\n' + shellJoin(srun) + shell + " -c 'exec bash --rcfile <(printenv START_UP RUN_ONLY)'\n"_L1;
}

} // namespace cloister::slurm
