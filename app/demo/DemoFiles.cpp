#include "demo/DemoFiles.h"

#include "base/Text.h"
#include "demo/state/Files.h"
#include "remote/files/TransferTally.h"

#include <QDir>

namespace cloister::demo {

namespace {

QString simulatedPath(const QByteArray &path)
{
    return fullPathOf(QString::fromUtf8(path));
}

TreeEntry treeEntry(const SimFile &file, const QByteArray &path)
{
    return {.path = path,
            .version = {.size = file.size, .modified = Seconds(file.modified)},
            .mode = file.isFolder ? 0755 : 0644,
            .kind = file.isFolder ? TreeEntry::Kind::Folder : TreeEntry::Kind::File,
            .isWritable = isWritable(file.path)};
}

// Under another name, so that the demo can never replace a real file.
bool writeDownloadNote(const QString &path, const QByteArray &source)
{
    QFile note(path + ".simulated.txt"_L1);
    return note.open(QIODevice::WriteOnly)
           && note.write("This stands for " + source + " on Cloister's simulated cluster.\n") > 0;
}

} // namespace

DemoFiles::DemoFiles(Simulation &simulation)
    : m_simulation(simulation)
{
}

Result<void> DemoFiles::describe(const QByteArrayList &paths, const Visitor &visit)
{
    for (const QByteArray &path : paths) {
        if (const auto file = fileAt(m_simulation, simulatedPath(path));
            file && (file->isFolder || !path.endsWith("/.")))
            visit(treeEntry(*file, path));
    }
    return {};
}

Result<void> DemoFiles::list(const QByteArrayList &folders, const Visitor &visit)
{
    for (const QByteArray &folder : folders) {
        for (const SimFile &file : entriesOf(m_simulation, simulatedPath(folder)))
            visit(treeEntry(file, joinPath(folder, namePart(file.path.toUtf8()))));
    }
    return {};
}

// With no contents to go by, the time decides.
Result<QList<bool>> DemoFiles::compare(const QList<Pair> &pairs, TransferTally & /*tally*/)
{
    QList<bool> areSame;
    for (const auto &[here, there] : pairs)
        areSame << (floor<Seconds>(here.version.modified) == there.version.modified);
    return areSame;
}

Result<void> DemoFiles::upload(const TransferPlan &plan, TransferTally &tally)
{
    // Every file is kept in one small file on this computer.
    constexpr qsizetype mostFiles = 3000;
    if (m_simulation.files.size() + plan.copies.size() > mostFiles)
        return fail({"demo", Tr::tr("The demo can hold only %L1 files. Upload fewer.").arg(mostFiles)});
    if (!plan.destinationExists && !isWritable(simulatedPath(plan.destination)))
        return fail(folderNotMade(plan.destination, "Permission denied"));
    makeFolder(m_simulation, simulatedPath(plan.destination));
    for (const FileCopy &copy : plan.copies) {
        const QString path = simulatedPath(plan.pathOf(copy));
        const Bytes growth = copy.source.size() - copy.replaces.value_or(FileVersion()).size;
        if (const QString problem = writeProblem(m_simulation, path, growth); !problem.isEmpty()) {
            tally.noteFailed(copy.name, notWrittenReason(problem));
            continue;
        }
        m_simulation.files.removeIf([&path](const SimFile &file) { return file.path == path; });
        m_simulation.files << SimFile{.path = path,
                                      .size = copy.source.size(),
                                      .modified = floor<Seconds>(copy.source.version.modified).count(),
                                      .isFolder = copy.source.isFolder()};
        tally.noteArrived(copy);
    }
    return {};
}

Result<void> DemoFiles::download(const TransferPlan &plan, TransferTally &tally)
{
    QDir().mkpath(QFile::decodeName(plan.destination));
    for (FileCopy copy : plan.copies) {
        const QString path = QFile::decodeName(plan.pathOf(copy));
        copy.replaces.reset();
        if (copy.source.isFolder() ? QDir().mkpath(path) : writeDownloadNote(path, copy.source.path))
            tally.noteArrived(copy);
        else
            tally.noteFailed(copy.name, notWrittenReason(qt_error_string()));
    }
    return {};
}

} // namespace cloister::demo
