#include "remote/ShellTransfer.h"

#include "model/Text.h"
#include "remote/LocalFiles.h"

#include <QDateTime>
#include <QUuid>

namespace cloister {

namespace {

constexpr Bytes bytesInFlight = 4 * MiB;
constexpr Bytes longestReply = 4 * KiB;
constexpr int sourceChangedStatus = 3;

} // namespace

ShellTransfer::ShellTransfer(const Command &transfer)
    : m_isUpload(transfer.mode == Command::Mode::Upload)
    , m_copies(transfer.copies)
    , m_greeting(QUuid::createUuid().toByteArray(QUuid::Id128))
{
}

Command ShellTransfer::script() const
{
    Command command =
        Command::fromScript("copy-files", {m_isUpload ? u"upload"_s : u"download"_s, QString::fromLatin1(m_greeting)});
    command.mode = Command::Mode::Stream;
    return command;
}

void ShellTransfer::read(const QByteArray &bytes)
{
    if (m_stage == Stage::Settled)
        return;
    m_unread += bytes;
    for (qsizetype before = -1; m_stage != Stage::Settled && !m_unread.isEmpty() && m_unread.size() != before;) {
        before = m_unread.size();
        if (const auto stepped = step(); !stepped)
            settle({.kind = Exit::Kind::Lost, .reason = stepped.error().message});
    }
}

void ShellTransfer::readErrors(const QByteArray &bytes)
{
    m_errors = (m_errors + bytes).right(longestReply);
}

Exit ShellTransfer::conclude(const Exit &exit)
{
    if (m_stage == Stage::Settled)
        return m_exit;
    if (exit.kind != Exit::Kind::Exited || m_copies.isEmpty())
        return exit;
    if (exit.status == sourceChangedStatus) {
        if (!m_isUpload)
            m_file.remove();
        return {.kind = Exit::Kind::Lost, .reason = changedFailure(m_copies.first()).message};
    }
    // The system's words end the last line.
    const QString cause =
        withoutControls(decodeText(m_errors)).trimmed().section(u'\n', -1).section(": "_L1, -1).toLower();
    const QString path = m_isUpload ? m_copies.first().destination : m_copies.first().source;
    return {.kind = Exit::Kind::Lost, .reason = path + ": "_L1 + (cause.isEmpty() ? tr("the copy broke off") : cause)};
}

Result<void> ShellTransfer::step()
{
    if (m_stage == Stage::Copy && !m_isUpload)
        return storePiece();
    const qsizetype end = m_unread.indexOf('\n');
    if (end < 0) {
        m_unread = m_unread.right(longestReply);
        return {};
    }
    const QByteArray line = m_unread.first(end);
    m_unread.remove(0, end + 1);

    // Start-up files may print before the script does.
    if (m_stage == Stage::Greeting)
        return line.endsWith(m_greeting) ? beginFile() : Result<void>();
    if (line == "done" && m_stage == Stage::Confirmation)
        return finishFile();
    bool isCount = false;
    const Bytes arrived = line.toLongLong(&isCount);
    if (!isCount || !m_isUpload || arrived < 0 || arrived > m_copies.first().size)
        return fail(unexpectedOutput("copy-files", QString::fromUtf8(line)));
    return sendPieces(arrived);
}

Result<void> ShellTransfer::beginFile()
{
    if (m_copies.isEmpty()) {
        settle({});
        return {};
    }
    const FileCopy copy = m_copies.first();
    const QStringList version{QString::number(copy.size), QString::number(copy.modified)};
    if (m_isUpload) {
        m_stage = Stage::Offset;
        request(version
                + QStringList{QString::number((copy.permissions & 0777) | 0600), copy.partPath(), copy.destination});
        return {};
    }
    return openPart(m_file, copy).map([&] {
        m_stage = m_file.size() < copy.size ? Stage::Copy : Stage::Confirmation;
        emit progressed(m_done + m_file.size());
        request(version + QStringList{QString::number(m_file.size()), copy.source});
    });
}

Result<void> ShellTransfer::finishFile()
{
    const FileCopy copy = m_copies.takeFirst();
    m_done += copy.size;
    return (m_isUpload ? Result<void>() : finishPart(m_file, copy)).and_then([this] { return beginFile(); });
}

Result<void> ShellTransfer::sendPieces(Bytes arrived)
{
    const FileCopy copy = m_copies.first();
    emit progressed(m_done + arrived);
    if (m_stage == Stage::Offset) {
        if (auto opened = openSource(m_file, copy, arrived); !opened)
            return opened;
        m_stage = Stage::Copy;
    }
    if (m_stage != Stage::Copy)
        return {};

    const Bytes wanted = std::max<Bytes>(0, std::min(copy.size, arrived + bytesInFlight) - m_file.pos());
    const QByteArray piece = m_file.read(wanted);
    if (piece.size() != wanted || m_file.fileTime(QFile::FileModificationTime).toSecsSinceEpoch() != copy.modified)
        return fail(changedFailure(copy));
    emit requested(piece);
    if (m_file.pos() == copy.size) {
        m_stage = Stage::Confirmation;
        request({"keep"});
    }
    return {};
}

Result<void> ShellTransfer::storePiece()
{
    const Bytes missing = m_copies.first().size - m_file.size();
    const Bytes count = std::min<Bytes>(missing, m_unread.size());
    if (m_file.write(m_unread.constData(), count) != count)
        return fail(fileFailure(m_file));
    m_unread.remove(0, count);
    if (count == missing)
        m_stage = Stage::Confirmation;
    emit progressed(m_done + m_file.size());
    return {};
}

void ShellTransfer::request(const QStringList &fields)
{
    emit requested(fields.join(QChar::Null).toUtf8() + '\0');
}

void ShellTransfer::settle(const Exit &exit)
{
    m_exit = exit;
    m_stage = Stage::Settled;
    emit settled();
}

} // namespace cloister
