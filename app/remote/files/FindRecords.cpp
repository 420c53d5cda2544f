#include "remote/files/FindRecords.h"

#include "base/Command.h"

#include <array>

namespace cloister {

namespace {

// Takes what comes before the separator off the front of `text`.
std::optional<QByteArrayView> takeField(QByteArrayView &text, char separator)
{
    const qsizetype end = text.indexOf(separator);
    if (end < 0)
        return std::nullopt;
    return std::exchange(text, text.sliced(end + 1)).first(end);
}

std::optional<TreeEntry> takeFindRecord(QByteArrayView &output, qint64 user)
{
    using enum TreeEntry::Kind;
    static const QHash<QByteArrayView, TreeEntry::Kind> kinds{{"f", File}, {"d", Folder}, {"l", Link}};
    QByteArrayView record = takeField(output, '\0').value_or(QByteArrayView());
    const auto target = takeField(output, '\0');
    std::array<QByteArrayView, 8> fields;
    for (QByteArrayView &field : fields)
        field = takeField(record, ' ').value_or(QByteArrayView());
    const auto [access, type, mode, owner, inode, size, modifiedText, changedText] = fields;
    const auto modified = parseEpochTime(modifiedText);
    const auto changed = parseEpochTime(changedText);
    if (!target || !modified || !changed || !record.startsWith('/') || size.toLongLong() < 0)
        return std::nullopt;
    return TreeEntry{.path = record.toByteArray(),
                     .target = target->isEmpty() ? QByteArray() : target->toByteArray(),
                     .version = {inode.toULongLong(), size.toLongLong(), *modified},
                     .changed = *changed,
                     .mode = mode.toInt(nullptr, 8) & 0777,
                     .kind = kinds.value(type, Special),
                     .isReadable = access.contains('r'),
                     .isWritable = access.contains('w'),
                     .isOwn = owner.toLongLong() == user};
}

} // namespace

Result<void> readFindRecords(QByteArrayView output, qint64 user, const FileTree::Visitor &visit)
{
    while (!output.isEmpty()) {
        const QByteArrayView start = output.left(200);
        auto entry = takeFindRecord(output, user);
        if (!entry)
            return fail(unexpectedOutput("find", QString::fromUtf8(start)));
        visit(std::move(*entry));
    }
    return {};
}

bool saysOnlyThatFilesAreMissing(const QByteArray &errors, bool orDenied)
{
    return std::ranges::all_of(errors.split('\n'), [orDenied](const QByteArray &line) {
        return line.startsWith("find: ")
               && (line.endsWith(": No such file or directory") || line.endsWith(": Not a directory")
                   || (orDenied && line.endsWith(": Permission denied")));
    });
}

std::optional<Nanoseconds> parseEpochTime(QByteArrayView text)
{
    constexpr qsizetype digits = 9;
    bool isNumber = false;
    const Seconds whole(takeField(text, '.').value_or(QByteArrayView()).toLongLong(&isNumber));
    if (!isNumber || text.size() < digits)
        return std::nullopt;
    return timeSinceEpoch(whole, Nanoseconds(text.first(digits).toLongLong()));
}

QByteArray versionText(const FileVersion &version)
{
    const auto whole = floor<Seconds>(version.modified);
    return QByteArray::number(version.inode) + ':' + QByteArray::number(version.size) + ':'
           + QByteArray::number(qint64(whole.count())) + '.'
           + QByteArray::number(qint64((version.modified - whole).count())).rightJustified(9, '0') + '0';
}

} // namespace cloister
