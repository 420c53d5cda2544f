#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/state/Files.h"

namespace cloister::demo {

namespace {

// Does `act` to each operand. It gives what went wrong, if anything did.
Output forEachOperand(Call &call, const QString &attempt, const std::function<QString(const QString &path)> &act)
{
    Output output;
    if (call.options.rest.isEmpty() && !call.options.has("force"))
        call.complain(output, "missing operand");
    for (const QString &typed : std::as_const(call.options.rest)) {
        if (const QString problem = typed.isEmpty() ? noSuchFile : act(call.path(typed)); !problem.isEmpty())
            call.complain(output, u"%1 '%2': %3"_s.arg(attempt, typed, problem));
    }
    return output;
}

QString createFolder(Simulation &simulation, const QString &path, bool withParents)
{
    if (const auto old = fileAt(simulation, path))
        return withParents && old->isFolder ? QString() : u"File exists"_s;
    if (withParents && !fileAt(simulation, parentOf(path))) {
        if (QString problem = createFolder(simulation, parentOf(path), true); !problem.isEmpty())
            return problem;
    }
    return saveFile(simulation, {.path = path, .count = 0, .isFolder = true});
}

Output mkdirCommand(Call &call)
{
    return forEachOperand(call, "cannot create directory", [&call](const QString &path) {
        return path.count(u'/') > 40 ? u"File name too long"_s
                                     : createFolder(call.simulation, path, call.options.has("parents"));
    });
}

Output touchCommand(Call &call)
{
    return forEachOperand(call, "cannot touch", [&call](const QString &path) {
        const auto old = fileAt(call.simulation, path);
        return old && old->isFolder ? QString() : saveText(call.simulation, path, {}, true);
    });
}

// An area's own folder belongs to the site.
bool isRemovable(const QString &path)
{
    return isWritable(parentOf(path));
}

Output rmCommand(Call &call)
{
    return forEachOperand(call, "cannot remove", [&call](const QString &path) -> QString {
        const auto file = fileAt(call.simulation, path);
        if (!file)
            return call.options.has("force") ? QString() : noSuchFile;
        if (file->isFolder && !call.options.has("recursive"))
            return "Is a directory";
        if (!isRemovable(path))
            return "Permission denied";
        removeUnder(call.simulation, path);
        return {};
    });
}

Output rmdirCommand(Call &call)
{
    return forEachOperand(call, "failed to remove", [&call](const QString &path) -> QString {
        if (QString problem = whyNotFolder(call.simulation, path); !problem.isEmpty())
            return problem;
        if (!entriesOf(call.simulation, path).isEmpty())
            return "Directory not empty";
        if (!isRemovable(path))
            return "Permission denied";
        removeUnder(call.simulation, path);
        return {};
    });
}

// All of it or nothing. A move first frees what the source took.
QString copyTree(Simulation &simulation, const QString &from, const QString &to, bool moves)
{
    if (moves && !isRemovable(from))
        return "Permission denied";
    if (!fileAt(simulation, parentOf(to)))
        return noSuchFile;
    Simulation changed = simulation;
    if (moves)
        removeUnder(changed, from);
    for (SimFile file : filesUnder(simulation, from)) {
        file.path = to + file.path.mid(from.size());
        QString problem = createFolder(changed, file.isFolder ? file.path : parentOf(file.path), true);
        if (problem.isEmpty() && !file.isFolder)
            problem = saveFile(changed, file);
        if (!problem.isEmpty())
            return problem;
    }
    simulation = changed;
    return {};
}

// Why not, if it could not.
QString copyOne(Call &call, const QString &source, const QString &destination)
{
    const bool moves = call.name == u"mv";
    const QString from = call.path(source);
    const auto file = fileAt(call.simulation, from);
    const QString to = call.path(destination);
    if (!file)
        return u"cannot stat '%1': %2"_s.arg(source, noSuchFile);
    if (file->isFolder && !moves && !call.options.has("recursive"))
        return u"-r not specified; omitting directory '%1'"_s.arg(source);
    if (to == from)
        return u"'%1' and '%2' are the same file"_s.arg(source, destination);
    const QString verb = moves ? u"move"_s : u"copy"_s;
    if (isUnder(to, from))
        return u"cannot %1 '%2' into itself"_s.arg(verb, source);
    const QString problem = copyTree(call.simulation, from, to, moves);
    return problem.isEmpty() ? problem : u"cannot %1 '%2' to '%3': %4"_s.arg(verb, source, destination, problem);
}

// cp and mv.
Output copyCommand(Call &call)
{
    QStringList sources = call.options.rest;
    if (sources.size() < 2)
        return toolError(call.name, sources.isEmpty()
                                        ? u"missing file operand"_s
                                        : u"missing destination file operand after '%1'"_s.arg(sources.first()));
    const QString target = sources.takeLast();
    const bool isFolder = fileAt(call.simulation, call.path(target)).value_or(SimFile()).isFolder;
    if (!isFolder && sources.size() > 1)
        return toolError(call.name, u"target '%1' is not a directory"_s.arg(target));
    Output output;
    for (const QString &source : std::as_const(sources)) {
        const QString inside = pathInside(target, call.path(source).section(u'/', -1));
        if (const QString problem = copyOne(call, source, isFolder ? inside : target); !problem.isEmpty())
            call.complain(output, problem);
    }
    return output;
}

} // namespace

ShellCommands fileCommands()
{
    return {{"mkdir", {mkdirCommand, "p|parents"}},
            {"touch", {touchCommand, ""}},
            {"rm", {rmCommand, "r|R|recursive f|force"}},
            {"rmdir", {rmdirCommand, ""}},
            {"cp", {copyCommand, "r|R|a|recursive f|force p"}},
            {"mv", {copyCommand, "f|force"}}};
}

} // namespace cloister::demo
