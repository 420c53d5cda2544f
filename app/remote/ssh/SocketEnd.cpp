#include "remote/ssh/SocketEnd.h"

#include "base/Units.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/socket.h>

namespace cloister {

SocketEnd::SocketEnd(std::shared_ptr<const FileDescriptor> socket)
    : m_socket(std::move(socket))
    , m_readable(m_socket->number(), QSocketNotifier::Read)
    , m_writable(m_socket->number(), QSocketNotifier::Write)
{
    fcntl(m_socket->number(), F_SETFL, O_NONBLOCK);
    for (QSocketNotifier *notifier : {&m_readable, &m_writable}) {
        notifier->setEnabled(false);
        connect(notifier, &QSocketNotifier::activated, this, [this, notifier] {
            notifier->setEnabled(false);
            emit ready();
        });
    }
}

QByteArray SocketEnd::read()
{
    if (m_readable.isEnabled())
        return {};
    QByteArray bytes(256 * KiB, Qt::Uninitialized);
    const ssize_t size = recv(m_socket->number(), bytes.data(), static_cast<size_t>(bytes.size()), 0);
    m_readable.setEnabled(size < 0 && (errno == EAGAIN || errno == EINTR));
    bytes.truncate(std::max<ssize_t>(size, 0));
    return bytes;
}

void SocketEnd::write(const QByteArray &bytes)
{
    m_unwritten += bytes;
    flush();
}

bool SocketEnd::flush()
{
    if (m_unwritten.isEmpty() || m_writable.isEnabled())
        return m_unwritten.isEmpty();
    const ssize_t size =
        send(m_socket->number(), m_unwritten.constData(), static_cast<size_t>(m_unwritten.size()), MSG_NOSIGNAL);
    if (size >= 0)
        m_unwritten.remove(0, size);
    else if (errno != EAGAIN && errno != EINTR)
        m_unwritten.clear();
    m_writable.setEnabled(!m_unwritten.isEmpty());
    return m_unwritten.isEmpty();
}

} // namespace cloister
