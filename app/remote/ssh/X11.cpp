#include "remote/ssh/X11.h"

#include "base/Text.h"
#include "remote/system/LocalTools.h"

#include <QLocalSocket>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpSocket>
#include <QtEndian>

#include <array>

namespace cloister {

namespace {

constexpr qsizetype x11HeaderSize = 12;

qsizetype paddedToFour(qsizetype size)
{
    return (size + 3) / 4 * 4;
}

} // namespace

X11Display X11Display::find()
{
    const QString name = qEnvironmentVariable("DISPLAY");
    const QString host = name.section(u':', 0, -2);
    const int number = name.section(u':', -1).section(u'.', 0, 0).toInt();
    X11Display display;
    if (name.startsWith(u'/')) {
        display.socketPath = name;
    } else if (host.isEmpty() || host == u"unix") {
        display.socketPath = u"/tmp/.X11-unix/X%1"_s.arg(number);
    } else {
        display.host = host;
        display.port = static_cast<quint16>(6000 + number);
    }

    // sshd files a forwarded display's cookie under unix:N.
    const QStringList entry = splitWords(
        runLocalTool("xauth", {"list", host == u"localhost" ? u"unix:%1"_s.arg(number) : name}).standardOutput);
    if (const qsizetype at = entry.indexOf(QLatin1StringView(protocol)); at >= 0)
        display.realCookie = QByteArray::fromHex(entry.value(at + 1).toLatin1());
    std::array<quint32, 4> random{};
    QRandomGenerator::system()->fillRange(random.data(), random.size());
    display.lentCookie = QByteArray(reinterpret_cast<const char *>(random.data()), sizeof random);
    return display;
}

std::optional<QByteArray> X11Display::admit(const QByteArray &start) const
{
    if (start.size() < x11HeaderSize)
        return std::nullopt;
    const auto lengthAt = [&start](qsizetype at) {
        return start[0] == 'B' ? qFromBigEndian<quint16>(start.constData() + at)
                               : qFromLittleEndian<quint16>(start.constData() + at);
    };
    const qsizetype cookieAt = x11HeaderSize + paddedToFour(lengthAt(6));
    const qsizetype end = cookieAt + paddedToFour(lengthAt(8));
    if (start.size() < end)
        return std::nullopt;
    if (start.sliced(cookieAt, lengthAt(8)) != lentCookie)
        return QByteArray();
    if (realCookie.size() == lentCookie.size())
        return start.first(cookieAt) + realCookie + start.sliced(end);
    return start.first(6) + QByteArray(6, '\0') + start.sliced(end);
}

X11Relay::X11Relay(X11Display display)
    : m_display(std::move(display))
{
}

void X11Relay::write(const QByteArray &bytes)
{
    if (m_socket) {
        m_socket->write(bytes);
        return;
    }
    m_start += bytes;
    const auto admitted = m_display.admit(m_start);
    if (admitted && admitted->isEmpty()) {
        emit closed();
    } else if (admitted) {
        connectToDisplay();
        m_socket->write(*admitted);
    }
}

void X11Relay::connectToDisplay()
{
    if (m_display.socketPath.isEmpty()) {
        auto *socket = new QTcpSocket(this);
        connect(socket, &QTcpSocket::errorOccurred, this, &X11Relay::closed);
        socket->setProxy(QNetworkProxy::NoProxy);
        socket->connectToHost(m_display.host, m_display.port);
        m_socket = socket;
    } else {
        auto *socket = new QLocalSocket(this);
        connect(socket, &QLocalSocket::errorOccurred, this, &X11Relay::closed);
        socket->connectToServer(m_display.socketPath);
        m_socket = socket;
    }
    connect(m_socket, &QIODevice::readyRead, this, [this] { emit received(m_socket->readAll()); });
}

} // namespace cloister
