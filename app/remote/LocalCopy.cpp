#include "remote/LocalCopy.h"

#include "remote/LocalFiles.h"

#include <QDateTime>

namespace cloister {

LocalCopy::LocalCopy(QList<FileCopy> copies, QObject *parent)
    : QObject(parent)
    , m_copies(std::move(copies))
{
    m_pace.callOnTimeout(this, [this] {
        const Result<void> stepped = m_copies.isEmpty() ? Result<void>() : step();
        if (stepped && !m_copies.isEmpty())
            return;
        m_pace.stop();
        emit finished(stepped ? Exit() : Exit{.kind = Exit::Kind::Lost, .reason = stepped.error().message});
    });
    m_pace.start(0);
}

Result<void> LocalCopy::step()
{
    const FileCopy copy = m_copies.first();
    if (!m_part.isOpen()) {
        if (auto opened = openPart(m_part, copy).and_then([&] { return openSource(m_source, copy, m_part.size()); });
            !opened)
            return opened;
    }
    emit output(QByteArray::number(m_done + m_part.size()) + '\n');
    const QByteArray piece = m_source.read(4 * MiB);
    if (m_part.write(piece) != piece.size())
        return fail(fileFailure(m_part));
    if (!piece.isEmpty())
        return {};
    if (m_source.fileTime(QFile::FileModificationTime).toSecsSinceEpoch() != copy.modified) {
        m_part.remove();
        return fail(changedFailure(copy));
    }
    m_done += m_copies.takeFirst().size;
    return finishPart(m_part, copy);
}

} // namespace cloister
