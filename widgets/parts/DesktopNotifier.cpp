#include "widgets/parts/DesktopNotifier.h"

#include "base/Text.h"
#include "base/ThisSystem.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QFile>
#include <QGuiApplication>
#include <QIcon>
#include <QSystemTrayIcon>
#include <QVariantMap>

namespace cloister {

namespace {

// Without a bus, connecting would start one and leave it running on a shared node.
bool hasSessionBus()
{
    return !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")
           || QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/bus"_L1);
}

} // namespace

void DesktopNotifier::show(const QString &title, const QString &text)
{
    // On macOS the tray's messages are the system's notifications.
    if (!isMacOs && hasSessionBus()) {
        const QString service = "org.freedesktop.Notifications";
        QDBusMessage call =
            QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
        // The body is markup. Then come the actions, the hints and the time to stay, all left to the desktop.
        call.setArguments({u"Cloister"_s, 0U, QGuiApplication::desktopFileName(), title, text.toHtmlEscaped(),
                           QStringList(), QVariantMap(), -1});
        QDBusConnection::sessionBus().send(call);
    } else if (QSystemTrayIcon::isSystemTrayAvailable()) {
        if (!m_tray)
            m_tray = new QSystemTrayIcon(QIcon(":/icons/cloister.svg"), this);
        m_tray->show();
        m_tray->showMessage(title, text);
    }
}

} // namespace cloister
