#include "demo/shell/Commands.h"

#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/slurm/Tools.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

// One of the tools that Cloister runs too.
Output siteTool(Call &call)
{
    if (call.session.isBatch && (call.name == u"sbatch" || call.name == u"demo"))
        return toolError(call.name, "the demo does not run this from a batch job.");
    const Command command{.program = call.name, .arguments = call.arguments};
    if (call.name == u"demo")
        return demoCommand(call.simulation, command);
    return call.name == u"sbatch" ? sbatch(call.simulation, command, call.session.scope)
                                  : answer(call.simulation, command).value_or(Output());
}

// In a job it only starts a program there.
Output srunCommand(Call &call)
{
    const Options options = jobOptions("srun", call.arguments);
    if (options.answer)
        return *options.answer;
    if (options.rest.isEmpty())
        return toolError("srun", "fatal: No command given to execute.");
    if (call.session.job > 0)
        return runCommand(call, options.rest);
    call.pause.srun = call.arguments;
    return {};
}

Output mpirunCommand(Call &call)
{
    const bool hasCount = call.arguments.value(0) == u"-n" || call.arguments.value(0) == u"-np";
    return runCommand(call, call.arguments.mid(hasCount ? 2 : 0));
}

ShellCommands clusterCommands()
{
    ShellCommands commands{{"srun", {srunCommand}},
                           {"mpirun", {mpirunCommand}},
                           {"module", {moduleCommand}},
                           {"ml", {moduleCommand}},
                           {"nvidia-smi", {nvidiaSmiCommand, "L|list-gpus query-gpu= format= l|loop="}},
                           {"python", {pythonCommand}},
                           {"python3", {pythonCommand}}};
    for (const QString &name : splitWords("sbatch squeue sinfo scancel sacct scontrol lfs"))
        commands.insert(name, {siteTool});
    return commands;
}

const ShellCommands &commandsOn(const Simulation &simulation)
{
    const auto withCommon = [](ShellCommands commands) {
        for (const ShellCommands &more :
             {builtinCommands(), fileCommands(), textCommands(), listingCommands(), condaCommands()})
            commands.insert(more);
        commands.insert({{"demo", {siteTool}}, {"quota", {siteTool}}});
        return commands;
    };
    static const ShellCommands cluster = withCommon(clusterCommands());
    static const ShellCommands pod = withCommon(podCommands());
    return simulation.isPod ? pod : cluster;
}

} // namespace

QString Call::path(const QString &typed) const
{
    return fullPathOf(typed, session.scope.folder);
}

void Call::complain(Output &output, const QString &words, int status) const
{
    output.standardError += u"%1: %2\n"_s.arg(name, words);
    output.exit.status = status;
}

Output runCommand(Call &call, QStringList words)
{
    static const QRegularExpression assignment(R"(\A[A-Za-z_]\w*=)");
    static const QStringList prefixes{"exec", "time", "nohup", "nice"};
    while (words.value(0).contains(assignment) || prefixes.contains(words.value(0))) {
        if (const QString word = words.takeFirst(); word.contains(u'='))
            call.session.scope.variables.insert(word.section(u'=', 0, 0), word.section(u'=', 1));
    }
    if (words.isEmpty())
        return {};
    call.name = words.takeFirst();
    call.arguments = words;
    if (call.name.contains(QRegularExpression(R"(\A(/usr)?/bin/)")))
        call.name = call.name.section(u'/', -1);
    if (call.name.contains(u'/'))
        return runScript(call, call.name, words, true);
    const ShellCommand command = commandsOn(call.simulation).value(call.name);
    if (!command.run)
        return toolError(call.name, "the demo does not know this command. Type help.", 127);
    if (command.options) {
        call.options = Options::parse(call.name, words, *command.options);
        if (call.options.answer)
            return *call.options.answer;
    }
    return command.run(call);
}

Output runScript(Call &call, const QString &typed, const QStringList &arguments, bool isChild)
{
    const Result<QString> text = textOfFile(call.simulation, call.path(typed));
    if (!text) {
        const QString problem = text.error().message;
        return toolError(call.shellName, u"%1: %2"_s.arg(typed, problem), problem == noSuchFile ? 127 : 126);
    }
    if (typed.endsWith(".py"_L1))
        return toolError(call.shellName, u"%1: Permission denied. Try: python %1"_s.arg(typed), 126);
    pushScript(call.session, *text, typed, isChild);
    for (qsizetype position = 0; position < arguments.size(); ++position)
        call.session.scope.variables.insert(QString::number(position + 1), arguments[position]);
    return {};
}

QStringList commandNames(const Simulation &simulation)
{
    QStringList names = commandsOn(simulation).keys();
    names.sort();
    return names;
}

QString dateText(const Simulation &simulation)
{
    return QDateTime::fromSecsSinceEpoch(simulation.realNow).toString(u"ddd d MMM HH:mm:ss t yyyy");
}

} // namespace cloister::demo
