#include "demo/shell/Interpreter.h"

#include "base/Text.h"
#include "demo/shell/Commands.h"
#include "demo/shell/Statement.h"
#include "demo/state/Files.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

std::optional<QString> expandName(const Simulation &simulation, const ShellSession &session, const QString &name)
{
    static const QRegularExpression plainName(R"(\A\w+\z)");
    const QHash<QString, QString> fixed{{"?", QString::number(session.status)},
                                        {"HOME", demoHome},
                                        {"USER", demoUser},
                                        {"(whoami)", demoUser},
                                        {"PWD", session.scope.folder},
                                        {"(pwd)", session.scope.folder},
                                        {"HOSTNAME", session.node},
                                        {"(hostname)", session.node},
                                        {"(date)", dateText(simulation)},
                                        {"(uname -m)", simulation.arch()}};
    if (fixed.contains(name))
        return fixed[name];
    return name.contains(plainName) ? std::optional(session.scope.variables.value(name)) : std::nullopt;
}

// Only the last part of a path may be a pattern.
QStringList matchingNames(const Call &call, const Statement::Word &word)
{
    if (!word.isPattern)
        return {word.text};
    const QString folder = word.text.left(word.text.lastIndexOf(u'/') + 1);
    const QString pattern = word.text.mid(folder.size());
    const QRegularExpression form = QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive);
    QStringList names;
    for (const SimFile &file : entriesOf(call.simulation, call.path(folder))) {
        const QString name = file.path.section(u'/', -1);
        if (form.isValid() && name.contains(form) && name.startsWith(u'.') == pattern.startsWith(u'.'))
            names << folder + name;
    }
    return names.isEmpty() ? QStringList{word.text} : names;
}

void startWork(Call &call, Work work, bool inBackground)
{
    work.started = call.simulation.now;
    if (SimJob *job = call.job(); job && work.stepLength > 0) {
        job->load = work.load;
        job->busyUntil = work.end();
    }
    call.pause.work = work;
    // A script waits for its background programs sooner or later.
    if (inBackground && !call.session.isBatch) {
        call.pause.work.reset();
        call.pause.text += "[1] 48210\n(The demo shows only the first lines of a program in the background.)\n"_L1;
        if (work.target.isEmpty())
            call.pause.text += work.firstWords;
        else
            saveText(call.simulation, work.target, work.firstWords, true);
    }
}

// Gives what is left for the screen.
QString redirect(Call &call, const Statement::Target &target, const QString &text)
{
    const QString problem = saveText(call.simulation, call.path(target.path), text, true);
    if (problem.isEmpty())
        return {};
    call.session.status = 1;
    return u"%1: write error: %2\n"_s.arg(call.name, problem);
}

// Gives what goes into its pipe, if it has one.
QString runStatement(Call &call, const Statement &statement)
{
    QStringList words;
    for (const Statement::Word &word : statement.words)
        words << matchingNames(call, word);
    const bool joinsErrors = statement.errors && statement.errors->path == u"&1";
    for (const auto &target : {statement.output, joinsErrors ? std::nullopt : statement.errors}) {
        const QString problem =
            target ? saveText(call.simulation, call.path(target->path), {}, target->appends) : QString();
        if (target && !problem.isEmpty()) {
            call.pause.text += u"%1: %2: %3\n"_s.arg(call.shellName, target->path, problem);
            call.session.status = 1;
            return {};
        }
    }
    const bool isPiped = statement.joint == u"|" && !statement.output;
    call.isOnScreen = !isPiped && !statement.output && !call.session.isBatch;
    Output output = runCommand(call, words);
    call.session.status = output.exit.status;
    if (joinsErrors)
        output.standardOutput.prepend(std::exchange(output.standardError, {}));
    call.pause.text += statement.errors && !joinsErrors ? redirect(call, *statement.errors, output.standardError)
                                                        : output.standardError;
    const QString piped = isPiped ? std::exchange(output.standardOutput, {}) : QString();
    call.pause.text +=
        statement.output ? redirect(call, *statement.output, output.standardOutput) : output.standardOutput;
    if (std::optional<Work> work = call.pause.work) {
        work->target = statement.output ? call.path(statement.output->path) : QString();
        startWork(call, *work, statement.joint == u"&");
    }
    return piped;
}

// Each command has ended before the next begins, so one that takes a while has to go without the rest.
void runPipeline(const Call &model, const QList<Statement> &pipeline)
{
    const qsizetype depth = model.session.frames.size();
    std::optional<QString> passed;
    for (const Statement &statement : pipeline) {
        Call call = model;
        call.input = passed;
        passed = runStatement(call, statement);
        if (statement.joint == u"|" && (call.pause.waits() || call.session.frames.size() != depth)) {
            call.pause.text +=
                "(The demo cannot pipe a script, or a program that takes a while. Here is all of it.)\n"_L1 + *passed;
            return;
        }
    }
}

QString syntaxProblem(const Statement &statement)
{
    static const QStringList keywords{"if", "for", "while", "until", "case", "function", "{", "[["};
    if (const QString first = statement.words.value(0).text; keywords.contains(first))
        return u"the demo does not know '%1'. It runs simple commands, joined by ; && or ||."_s.arg(first);
    if (statement.words.isEmpty() && statement.joint == u"|")
        return "syntax error near unexpected token `|'";
    return statement.problem;
}

// A pipeline of one is a simple command. It ends early at a statement that cannot be run.
QList<Statement> readPipeline(ScriptFrame &frame, const Expander &expand)
{
    QList<Statement> pipeline{readStatement(frame.text, frame.at, expand)};
    while (pipeline.last().joint == u"|" && syntaxProblem(pipeline.last()).isEmpty()) {
        while (frame.at < frame.text.size() && frame.text[frame.at].isSpace())
            ++frame.at;
        pipeline << readStatement(frame.text, frame.at, expand);
        if (pipeline.last().words.isEmpty() && pipeline.last().problem.isEmpty())
            pipeline.last().problem = "syntax error: a command must follow |";
    }
    return pipeline;
}

void leaveFrame(ShellSession &session)
{
    const ScriptFrame frame = session.frames.takeLast();
    if (frame.isChild)
        session.scope = frame.outer;
}

void runNextStatement(Simulation &simulation, ShellSession &session, Pause &pause)
{
    ScriptFrame &frame = session.frames.last();
    const QList<Statement> pipeline =
        readPipeline(frame, [&](const QString &name) { return expandName(simulation, session, name); });
    const Statement &statement = pipeline.last();
    const qsizetype line = frame.text.left(statement.start).count(u'\n') + 1;
    const QString shellName =
        frame.name.isEmpty() ? u"bash"_s : u"%1: line %2"_s.arg(frame.name, QString::number(line));
    if (const QString problem = syntaxProblem(statement); !problem.isEmpty()) {
        pause.text += u"%1: %2\n"_s.arg(shellName, problem);
        session.status = 2;
        leaveFrame(session);
        return;
    }
    if (statement.words.isEmpty() && !statement.output)
        return;
    const bool isSkipped = frame.joint == (session.status == 0 ? "||"_L1 : "&&"_L1);
    // A failure that was tested for does not count under set -e.
    frame.joint = isSkipped && statement.joint.isEmpty() ? u"tested"_s : statement.joint;
    if (!isSkipped)
        runPipeline({.simulation = simulation, .session = session, .pause = pause, .shellName = shellName}, pipeline);
}

} // namespace

Pause resume(Simulation &simulation, ShellSession &session)
{
    constexpr qsizetype deepest = 16;
    constexpr int mostStatements = 5000;
    Pause pause;
    for (int count = 0; !session.frames.isEmpty() && !pause.waits(); ++count) {
        const ScriptFrame &frame = session.frames.last();
        if (session.frames.size() > deepest || count > mostStatements || pause.text.size() > MiB) {
            pause.text += "bash: this goes on for longer than the demo can follow. Does a script run itself?\n"_L1;
            session.status = 2;
            abandonScripts(session);
        } else if (frame.at < 0 || frame.at >= frame.text.size()
                   || (frame.stopsAtError && session.status != 0 && frame.joint.isEmpty())) {
            leaveFrame(session);
        } else {
            runNextStatement(simulation, session, pause);
        }
    }
    return pause;
}

void abandonScripts(ShellSession &session)
{
    while (!session.frames.isEmpty())
        leaveFrame(session);
}

void exitShell(ShellSession &session)
{
    bool wasChild = false;
    while (!session.frames.isEmpty() && !wasChild) {
        wasChild = session.frames.last().isChild;
        leaveFrame(session);
    }
    session.hasExited = !wasChild;
}

void finishWork(Simulation &simulation, ShellSession &session, const Work &work)
{
    session.status = work.status;
    if (!work.saves.isEmpty())
        saveFile(simulation, {work.saves, modelSize});
    if (!work.target.isEmpty())
        saveText(simulation, work.target, workText(work, work.end()), true);
    if (SimJob *job = simulation.find(session.job))
        job->ranOutOfMemory |= work.status == Work::killedStatus;
}

} // namespace cloister::demo
