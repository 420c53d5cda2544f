#include "Browser.h"

#include "base/Text.h"
#include "support/Test.h"

#include <QDesktopServices>
#include <QTcpSocket>

namespace cloister::test {

Browser::Browser()
{
    QDesktopServices::setUrlHandler("file", this, "open");
}

Browser::~Browser()
{
    QDesktopServices::unsetUrlHandler("file");
}

QUrl Browser::nextAddress()
{
    waitUntil([this] { return !m_pages.isEmpty(); }, "the browser to be opened");
    lastPage = m_pages.takeFirst();
    return {readText(lastPage.toLocalFile()).section("url="_L1, 1).section(u'"', 0, 0)};
}

QString httpGet(const QUrl &url)
{
    QTcpSocket socket;
    socket.connectToHost(url.host(), quint16(url.port()));
    socket.write("GET " + url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority)
                 + " HTTP/1.0\r\nHost: localhost\r\n\r\n");
    waitUntil([&socket] { return socket.state() == QAbstractSocket::UnconnectedState; }, "the reply");
    return QString::fromUtf8(socket.readAll());
}

} // namespace cloister::test
