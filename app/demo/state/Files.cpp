#include "demo/state/Files.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "demo/state/Environments.h"
#include "demo/state/JobLogs.h"

#include <QDir>
#include <QRegularExpression>

namespace cloister::demo {

namespace {

QList<SimFile> filesButLogs(const Simulation &simulation)
{
    QList<SimFile> files = simulation.files;
    for (const Environment &environment : simulation.environments)
        files << SimFile{environment.prefix + "/lib/packages"_L1, 22 * MiB * environment.packageCount,
                         90LL * environment.packageCount};
    for (const QString &folder : {demoHome, u"/tmp"_s})
        files << SimFile{.path = folder, .count = 0, .isFolder = true};
    return files;
}

// A log's text is worked out only if `isWanted`.
QList<SimFile> filesWithLogs(const Simulation &simulation, const std::function<bool(const QString &)> &isWanted)
{
    QMap<QString, SimFile> logs;
    for (const SimJob &job : simulation.jobs) {
        if (!hasLog(job) || !isWritable(logPath(job)))
            continue;
        const QString text = isWanted(logPath(job)) ? logText(simulation, job) : QString();
        logs.insert(logPath(job), {logPath(job), text.toUtf8().size(), 1,
                                   simulation.shownTime(job.started + job.elapsed(simulation.now)), text});
    }
    QList<SimFile> files = filesButLogs(simulation);
    files.removeIf([&logs](const SimFile &file) { return logs.contains(file.path); });
    return files + logs.values();
}

SimFile folderHolding(const QString &path, const SimFile &inside)
{
    return {.path = path, .count = 0, .modified = inside.modified, .isFolder = true};
}

} // namespace

bool isUnder(const QString &path, const QString &folder)
{
    return (path + u'/').startsWith(pathInside(folder, {}));
}

QString parentOf(const QString &path)
{
    return path.left(std::max<qsizetype>(1, path.lastIndexOf(u'/')));
}

QString pathInside(const QString &folder, const QString &name)
{
    return folder + (folder.endsWith(u'/') ? ""_L1 : "/"_L1) + name;
}

QString fullPathOf(const QString &typed, const QString &folder)
{
    static const QRegularExpression aboveRoot(R"(\A/+(\.\.(/|\z))*)");
    return QDir::cleanPath(typed.startsWith(u'/') ? typed : folder + u'/' + typed).replace(aboveRoot, "/");
}

bool isWritable(const QString &path)
{
    static const QRegularExpression own("^(/users/ada|/tmp|/localdata/ada|(/nobackup)?/projects/bddemo0[12])(/|$)");
    return path.contains(own);
}

QList<SimFile> filesUnder(const Simulation &simulation, const QString &folder)
{
    const auto isInside = [&folder](const QString &path) { return isUnder(path, folder); };
    return filtered(filesWithLogs(simulation, isInside), [&](const SimFile &file) { return isInside(file.path); });
}

std::optional<SimFile> fileAt(const Simulation &simulation, const QString &path)
{
    for (const SimFile &file : filesWithLogs(simulation, [&path](const QString &log) { return log == path; })) {
        if (isUnder(file.path, path))
            return file.path == path ? file : folderHolding(path, file);
    }
    return std::nullopt;
}

Result<QString> textOfFile(const Simulation &simulation, const QString &path)
{
    const auto file = fileAt(simulation, path);
    if (!file)
        return fail({.message = noSuchFile});
    if (!file->hasText())
        return fail({.message = file->isFolder ? u"Is a directory"_s : u"the demo keeps only this file's size"_s});
    return file->text;
}

QString whyNotFolder(const Simulation &simulation, const QString &path)
{
    const auto file = fileAt(simulation, path);
    if (!file)
        return noSuchFile;
    return file->isFolder ? QString() : u"Not a directory"_s;
}

QList<SimFile> entriesOf(const Simulation &simulation, const QString &folder)
{
    QMap<QString, SimFile> entries;
    for (const SimFile &file : filesWithLogs(simulation, [&](const QString &log) { return parentOf(log) == folder; })) {
        if (!isUnder(file.path, folder) || file.path == folder)
            continue;
        const QString path = file.path.left(file.path.indexOf(u'/', folder.size() + 1));
        if (!entries.contains(path) || entries[path].modified < file.modified)
            entries.insert(path, file.path == path ? file : folderHolding(path, file));
    }
    return entries.values();
}

SimUsage usageUnder(const Simulation &simulation, const QString &folder)
{
    SimUsage usage;
    for (const SimFile &file : filesButLogs(simulation)) {
        if (isUnder(file.path, folder))
            usage = {usage.bytes + file.size, usage.files + file.count};
    }
    return usage;
}

QString writeProblem(const Simulation &simulation, const QString &path, Bytes growth)
{
    if (!isWritable(path))
        return "Permission denied";
    if (growth > 0 && isUnder(path, demoHome) && usageUnder(simulation, demoHome).bytes + growth > homeQuota)
        return "Disk quota exceeded";
    return {};
}

QString saveFile(Simulation &simulation, SimFile file)
{
    if (QString problem = whyNotFolder(simulation, parentOf(file.path)); !problem.isEmpty())
        return problem;
    const auto old = fileAt(simulation, file.path);
    if (old && old->isFolder)
        return "Is a directory";
    if (QString problem = writeProblem(simulation, file.path, old ? file.size - old->size : file.size + 1);
        !problem.isEmpty())
        return problem;
    // All of this is kept in one small file on this computer.
    qsizetype kept = file.text.size();
    for (const SimFile &other : std::as_const(simulation.files))
        kept += other.text.size() + other.path.size() + 200;
    if (kept > MiB)
        return "No space left on device (the demo keeps only so much text)";
    removeUnder(simulation, file.path);
    file.modified = simulation.realNow;
    simulation.files << file;
    return {};
}

QString saveText(Simulation &simulation, const QString &path, const QString &text, bool appends)
{
    if (path == u"/dev/null")
        return {};
    SimFile file = appends ? fileAt(simulation, path).value_or(SimFile{path}) : SimFile{path};
    file.text += file.hasText() ? text : QString();
    file.size += text.toUtf8().size();
    return saveFile(simulation, file);
}

void makeFolder(Simulation &simulation, const QString &path)
{
    if (!fileAt(simulation, path))
        simulation.files << SimFile{.path = path, .count = 0, .modified = simulation.realNow, .isFolder = true};
}

void removeUnder(Simulation &simulation, const QString &path)
{
    const bool wasThere = fileAt(simulation, path).has_value();
    simulation.files.removeIf([&path](const SimFile &file) { return isUnder(file.path, path); });
    for (SimJob &job : simulation.jobs)
        job.lacksLog |= hasLog(job) && isUnder(logPath(job), path);
    for (const Environment &environment : QList(simulation.environments)) {
        if (isUnder(environment.prefix + "/lib/packages"_L1, path))
            removeEnvironment(simulation, environment.prefix);
    }
    if (wasThere)
        makeFolder(simulation, parentOf(path));
}

} // namespace cloister::demo
