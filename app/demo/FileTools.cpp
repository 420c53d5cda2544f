#include "demo/FileTools.h"

#include "demo/Words.h"
#include "model/Text.h"
#include "remote/LocalFiles.h"

namespace cloister::demo {

namespace {

bool isUnder(const QString &path, const QString &folder)
{
    return (path + u'/').startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

QString listingRecord(bool isFolder, const SimFile &file, const QString &relative)
{
    return u"%1 %2 %3 644 ./%4"_s.arg(isFolder ? u"d"_s : u"f"_s, QString::number(isFolder ? 0 : file.size),
                                      QString::number(file.modified), relative)
           + QChar::Null;
}

} // namespace

QList<SimFile> startingFiles()
{
    const QString scratch = "/nobackup/projects/bddemo01/ada";
    return {{demoHome + "/.cache/pip/http-v2/torch.body"_L1, 4300 * MiB, 2100},
            {demoHome + "/.cache/huggingface/hub/bert-large.safetensors"_L1, 5200 * MiB, 40},
            {demoHome + "/.conda/pkgs/cudatoolkit.conda"_L1, 3900 * MiB, 51'000},
            {demoHome + "/.apptainer/cache/blob"_L1, 2400 * MiB, 30},
            {demoHome + "/thesis/checkpoints/epoch-90.pt"_L1, 1500 * MiB},
            {demoHome + "/thesis/checkpoints/epoch-45.pt"_L1, 1100 * MiB},
            {demoHome + "/thesis/figures.tar"_L1, 236 * MiB, 8000},
            {demoHome + "/train.py"_L1, 5120},
            {demoHome + "/train.sh"_L1, 188},
            {demoHome + "/environment.yml"_L1, 96},
            {scratch + "/data/train.npz"_L1, 610 * GiB},
            {scratch + "/runs/model.pt"_L1, 202 * GiB},
            {"/projects/bddemo01/README", 900}};
}

qint64 bytesUnder(const Simulation &simulation, const QString &folder)
{
    qint64 bytes = 0;
    for (const SimFile &file : simulation.files)
        bytes += isUnder(file.path, folder) ? file.size : 0;
    return bytes;
}

Output listFiles(Simulation &simulation, const Command &command)
{
    const QString folder = command.arguments.value(1);
    const QStringList names = command.arguments.mid(2);
    QMap<QString, QString> records;
    bool exists = false;
    for (const SimFile &file : std::as_const(simulation.files)) {
        if (!isUnder(file.path, folder))
            continue;
        exists = true;
        const QStringList parts = file.path.sliced(folder.size()).split(u'/', Qt::SkipEmptyParts);
        const qsizetype deepest = names.isEmpty() ? 1 : parts.size() * (names.contains(parts.value(0)) ? 1 : 0);
        for (qsizetype depth = 1; depth <= std::min(deepest, parts.size()); ++depth)
            records.insert(parts.first(depth).join(u'/'),
                           listingRecord(depth < parts.size(), file, parts.first(depth).join(u'/')));
    }
    if (!exists && folder != u"/tmp")
        return {.standardError = folder + ": No such file or directory\n"_L1, .exit = {.status = 1}};
    return {records.values().join(QString())};
}

Output measureFolder(Simulation &simulation, const Command &command)
{
    const QString root = command.arguments.value(0);
    if (const auto found = std::ranges::find(simulation.environments, root, &Environment::prefix);
        found != simulation.environments.end())
        return {u"%1\t%2"_s.arg(QString::number(22 * MiB * found->packageCount), root) + QChar::Null};
    QMap<QString, qint64> amounts;
    for (const SimFile &file : std::as_const(simulation.files)) {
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
