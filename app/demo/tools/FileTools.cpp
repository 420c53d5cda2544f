#include "demo/tools/FileTools.h"

#include "demo/Complaints.h"
#include "demo/Files.h"
#include "demo/Words.h"
#include "model/Text.h"
#include "remote/LocalFiles.h"

namespace cloister::demo {

namespace {

QString listingRecord(bool isFolder, const SimFile &file, const QString &relative)
{
    return u"%1 %2 %3 644 ./%4"_s.arg(isFolder ? u"d"_s : u"f"_s, QString::number(isFolder ? 0 : file.size),
                                      QString::number(file.modified), relative)
           + QChar::Null;
}

} // namespace

Output readFile(Simulation &simulation, const Command &command)
{
    const auto file = fileAt(simulation, fullPathOf(command.arguments.value(0)));
    if (!file || file->isFolder)
        return failedWith("There is no such file.");
    if (!file->hasText())
        return failedWith("The demo keeps only this file's size. Try ~/train.sh or ~/environment.yml.");
    return {QString::fromLatin1(file->text.toUtf8().toBase64())};
}

Output makeFolders(Simulation &simulation, const Command &command)
{
    for (const QString &path : command.arguments) {
        if (path.startsWith(u'/') && isWritable(fullPathOf(path)))
            makeFolder(simulation, fullPathOf(path));
    }
    return {};
}

Output listFiles(Simulation &simulation, const Command &command)
{
    const QString folder = fullPathOf(command.arguments.value(1));
    const QStringList names = command.arguments.mid(2);
    const QList<SimFile> files = filesUnder(simulation, folder);
    if (files.isEmpty())
        return complaint(folder, noSuchFile);
    QMap<QString, QString> records;
    for (const SimFile &file : files) {
        const QStringList parts = file.path.sliced(folder.size()).split(u'/', Qt::SkipEmptyParts);
        const qsizetype deepest = names.isEmpty() ? 1 : parts.size() * (names.contains(parts.value(0)) ? 1 : 0);
        for (qsizetype depth = 1; depth <= std::min(deepest, parts.size()); ++depth)
            records.insert(parts.first(depth).join(u'/'),
                           listingRecord(depth < parts.size() || file.isFolder, file, parts.first(depth).join(u'/')));
    }
    return {records.values().join(QString())};
}

Output measureFolder(Simulation &simulation, const Command &command)
{
    const QString root = command.arguments.value(0);
    QMap<QString, qint64> amounts;
    for (const SimFile &file : filesUnder(simulation, root)) {
        for (QString path = file.path; isUnder(path, root) && path.size() > 1; path = path.section(u'/', 0, -2))
            amounts[path] += command.arguments.contains(u"files") ? file.count : file.size;
    }
    QString text;
    for (const auto &[path, amount] : amounts.asKeyValueRange())
        text.prepend(u"%1\t%2"_s.arg(QString::number(amount), path) + QChar::Null);
    return {text};
}

Output changeCache(Simulation &simulation, const Command &command)
{
    const QString cache = scriptSetting(command.script, "cache").value(0);
    const QString destination = scriptSetting(command.script, "destination").value(0);
    if (destination.isEmpty())
        simulation.files.removeIf([&cache](const SimFile &file) { return isUnder(file.path, cache); });
    for (SimFile &file : simulation.files) {
        if (isUnder(file.path, cache))
            file.path.replace(0, cache.size(), destination);
    }
    return {};
}

Output upload(Simulation &simulation, const Command &command)
{
    for (const FileCopy &copy : command.copies) {
        simulation.files.removeIf([&copy](const SimFile &file) { return file.path == copy.destination; });
        if (isUnder(copy.destination, demoHome) && usageUnder(simulation, demoHome).bytes >= homeQuota)
            return {.exit = {.kind = Exit::Kind::Lost, .reason = copy.destination + ": Disk quota exceeded"_L1}};
        simulation.files << SimFile{copy.destination, copy.size, 1, copy.modified};
    }
    return {};
}

Output download(Simulation & /*simulation*/, const Command &command)
{
    for (const FileCopy &copy : command.copies) {
        // Under another name, so that the demo can never replace a real file.
        QFile note(copy.destination + ".simulated.txt"_L1);
        if (!note.open(QIODevice::WriteOnly)
            || note.write(u"This stands for %1 on Cloister's simulated cluster.\n"_s.arg(copy.source).toUtf8()) < 0)
            return {.exit = {.kind = Exit::Kind::Lost, .reason = fileFailure(note).message}};
    }
    return {};
}

} // namespace cloister::demo
