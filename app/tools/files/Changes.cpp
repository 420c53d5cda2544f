#include "tools/files/Changes.h"

#include "base/Text.h"
#include "model/Files.h"

namespace cloister::files {

namespace {

QString refusalText(const QByteArray &why, const PathText &path)
{
    const QHash<QByteArray, QString> texts{
        {"taken",
         Tr::tr("%1 already exists, and nothing is overwritten. Rename or delete it first, or choose another name.")},
        {"missing", Tr::tr("%1 does not exist, or you may not open the folder that it is in.")},
        {"root", Tr::tr("%1 is protected: it is or holds your home folder, your SSH keys or the top of a storage area "
                        "or disk. You "
                        "can still open it and work on what is inside.")},
        {"link",
         Tr::tr("%1 is a link, which has no permissions of its own. Change the file that it points to instead.")},
        {"foreign", Tr::tr("Your own files were changed, but not those that belong to someone else, such as %1.")},
        {"inside", Tr::tr("%1 cannot go inside itself.")},
        {"twice", Tr::tr("Two of the selected items are named %1. Take one at a time.")},
        {"changed",
         Tr::tr("%1 changed while it was being copied, so it was not moved. Try again when nothing is writing to it.")},
        {"kept", Tr::tr("The copy is complete, but not all of the original, %1, could be deleted.")}};
    return texts.value(why, u"%1"_s).arg(path);
}

} // namespace

Result<void> checkChange(const FileChange &change, const QList<PathText> &protectedFolders)
{
    using enum FileChange::Kind;
    const auto refusal = [](const QByteArray &why, const PathText &path) {
        return fail({"files", refusalText(why, path)});
    };
    if (change.paths.size() > FileChange::mostPaths)
        return fail(
            {"files",
             Tr::tr("Select at most %L1 items at a time, or the folder that holds them.").arg(FileChange::mostPaths)});
    const bool goesInto = change.kind == Copy || change.kind == Move;
    QSet<QString> names;
    for (const PathText &path : change.paths) {
        if (std::ranges::any_of(protectedFolders, [&path](const PathText &folder) { return isWithin(folder, path); }))
            return refusal("root", path);
        if (goesInto && isWithin(change.target, path))
            return refusal("inside", path);
        if (goesInto && names.contains(fileNameOf(path)))
            return refusal("twice", fileNameOf(path));
        names << fileNameOf(path);
    }
    return {};
}

Command changeCommand(const FileChange &change, const QList<PathText> &protectedFolders, bool mayCount)
{
    static const QList<std::pair<QString, QString>> scriptsAndActions{
        {"name-files", "new-file"}, {"name-files", "new-folder"}, {"name-files", "rename"},
        {"copy-files", "copy"},     {"copy-files", "move"},       {"delete-files", "count"},
        {"delete-files", "delete"}, {"set-access", "set-access"}, {"archive-files", "pack"},
        {"archive-files", "unpack"}};
    const auto &[script, action] = scriptsAndActions[qToUnderlying(change.kind)];
    Command command = Command::fromScript(script, {action, change.target, mayCount ? u"counts"_s : u"silent"_s});
    if (change.kind == FileChange::Kind::SetAccess)
        command.arguments << change.mode << change.group;
    // The Activity panel must not seem to say that something was deleted.
    if (change.kind == FileChange::Kind::Count)
        command.program = "count-files";
    command.script.prepend(scriptResource("change-files"));
    for (const PathText &line : protectedFolders + QStringList{QString()} + change.paths + QStringList{QString()})
        command.input += line.toUtf8() + '\n';
    command.mode = Command::Mode::Stream;
    command.printsLines = true;
    command.timeLimit = 0s;
    return command;
}

void readChangeLine(const QByteArray &line, FileChangeReport &report)
{
    const QByteArrayList words = line.split(' ');
    const auto path = [&words] { return pathText(QByteArray::fromBase64(words.last())); };
    const auto number = [&words](qsizetype at) { return words.value(at).toLongLong(); };
    if (words[0] == "total")
        report.total = FileCount{number(1), number(2), number(3), words.size() > 4};
    else if (words[0] == "done")
        report.done = number(1);
    else if (words[0] == "made")
        report.made << path();
    else if (words[0] == "closed")
        report.closedFolder = path();
    else if (words[0] == "refused")
        report.refusal = refusalText(words.value(1), path());
}

} // namespace cloister::files
