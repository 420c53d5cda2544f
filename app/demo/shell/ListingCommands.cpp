#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

QString listedName(const Call &call, const SimFile &file)
{
    return call.isOnScreen && file.isFolder ? u"\x1b[1;34m%1\x1b[0m"_s.arg(file.path) : file.path;
}

QString longListing(const Call &call, const QList<SimFile> &files)
{
    const auto sizeOf = [&call](const SimFile &file) {
        const Bytes size = file.isFolder ? 4 * KiB : file.size;
        return call.options.has("human-readable") ? humanSize(size) : QString::number(size);
    };
    qsizetype width = 0;
    for (const SimFile &file : files)
        width = std::max(width, sizeOf(file).size());
    QString text;
    for (const SimFile &file : files) {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(file.modified);
        const bool isRecent = call.simulation.realNow - file.modified < anHour * 24 * 180;
        text += u"%1 ada ada %2 %3 %4 %5 %6\n"_s.arg(
            file.isFolder ? "drwxr-xr-x 2"_L1 : "-rw-r--r-- 1"_L1, sizeOf(file).rightJustified(width),
            time.toString(u"MMM"), time.toString(u"d").rightJustified(2), time.toString(isRecent ? u"HH:mm" : u" yyyy"),
            listedName(call, file));
    }
    return text;
}

// Each file's path is the name to show.
QString listing(const Call &call, QList<SimFile> files)
{
    if (call.options.has("t"))
        std::ranges::stable_sort(files, std::greater(), &SimFile::modified);
    if (call.options.has("S"))
        std::ranges::stable_sort(files, std::greater(), &SimFile::size);
    if (call.options.has("reverse"))
        std::ranges::reverse(files);
    if (call.options.has("l"))
        return longListing(call, files);
    const qsizetype room = call.isOnScreen && !call.options.has("1") ? 78 : 0;
    QString text;
    qsizetype column = 0;
    for (const SimFile &file : std::as_const(files)) {
        const bool fits = column + file.path.size() <= room;
        if (column > 0)
            text += fits ? "  "_L1 : "\n"_L1;
        text += listedName(call, file);
        column = (fits ? column : 0) + file.path.size() + 2;
    }
    return text.isEmpty() ? text : text + u'\n';
}

QString folderListing(const Call &call, const SimFile &folder)
{
    QList<SimFile> files;
    if (call.options.has("all")) {
        for (const QString &name : {u"."_s, u".."_s})
            files << SimFile{.path = name, .modified = folder.modified, .isFolder = true};
    }
    Bytes total = 0;
    for (SimFile file : entriesOf(call.simulation, folder.path)) {
        file.path = file.path.section(u'/', -1);
        if (file.path.startsWith(u'.') && !call.options.has("all") && !call.options.has("almost-all"))
            continue;
        total += (file.size / (4 * KiB) + 1) * 4 * KiB;
        files << file;
    }
    const QString size = call.options.has("human-readable") ? humanSize(total) : QString::number(total / KiB);
    return (call.options.has("l") ? u"total %1\n"_s.arg(size) : QString()) + listing(call, files);
}

QStringList operandsOrHere(const Call &call)
{
    return call.options.rest.isEmpty() ? QStringList{"."} : call.options.rest;
}

Output lsCommand(Call &call)
{
    const QStringList operands = operandsOrHere(call);
    Output output;
    QList<SimFile> files;
    QStringList blocks;
    for (const QString &typed : operands) {
        auto file = fileAt(call.simulation, call.path(typed));
        if (!file) {
            call.complain(output, u"cannot access '%1': No such file or directory"_s.arg(typed), 2);
        } else if (file->isFolder && !call.options.has("directory")) {
            blocks << (operands.size() > 1 ? typed + ":\n"_L1 : QString()) + folderListing(call, *file);
        } else {
            file->path = typed;
            files << *file;
        }
    }
    if (!files.isEmpty())
        blocks.prepend(listing(call, files));
    output.standardOutput = blocks.join(u'\n');
    return output;
}

QString usageLine(const Call &call, Bytes bytes, const QString &name)
{
    const Bytes blocks = (bytes + 4 * KiB - 1) / (4 * KiB) * 4;
    return (call.options.has("human-readable") ? humanSize(blocks * KiB) : QString::number(blocks)) + u'\t' + name
           + u'\n';
}

// A folder comes after its parts.
Bytes addUsage(const Call &call, const SimFile &file, const QString &name, int depthLeft, QString &text)
{
    Bytes bytes = file.size;
    for (const SimFile &part : file.isFolder ? entriesOf(call.simulation, file.path) : QList<SimFile>()) {
        const bool isShown = part.isFolder || call.options.has("all");
        bytes +=
            addUsage(call, part, pathInside(name, part.path.section(u'/', -1)), isShown ? depthLeft - 1 : -1, text);
    }
    if (depthLeft >= 0)
        text += usageLine(call, bytes, name);
    return bytes;
}

Output duCommand(Call &call)
{
    const int depth =
        call.options.has("summarize") ? 0 : parseInt(call.options.values.value("max-depth", "99")).value_or(-1);
    if (depth < 0)
        return toolError("du", u"invalid maximum depth '%1'"_s.arg(call.options["max-depth"]));
    Output output;
    Bytes total = 0;
    for (const QString &typed : operandsOrHere(call)) {
        if (const auto file = fileAt(call.simulation, call.path(typed)))
            total += addUsage(call, *file, typed, depth, output.standardOutput);
        else
            call.complain(output, u"cannot access '%1': No such file or directory"_s.arg(typed));
    }
    if (call.options.has("total"))
        output.standardOutput += usageLine(call, total, "total");
    return output;
}

Output dfCommand(Call &call)
{
    QStringList paths;
    for (const QString &typed : std::as_const(call.options.rest)) {
        paths << call.path(typed);
        if (!fileAt(call.simulation, paths.last()))
            return toolError("df", typed + ": No such file or directory"_L1);
    }
    return {diskFree(call.simulation, paths, call.options.has("human-readable"))};
}

} // namespace

ShellCommands listingCommands()
{
    return {{"ls", {lsCommand, "l a|all A|almost-all h|human-readable d|directory t S r|reverse 1"}},
            {"du", {duCommand, "h|human-readable s|summarize d|max-depth= a|all c|total k x|one-file-system"}},
            {"df", {dfCommand, "h|human-readable k"}}};
}

} // namespace cloister::demo
