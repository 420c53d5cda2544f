#pragma once

#include <QObject>

class QSystemTrayIcon;

namespace cloister {

// The desktop's own notifications. Where there is no service for them, nothing is shown.
class DesktopNotifier : public QObject
{
    Q_OBJECT

public:
    void show(const QString &title, const QString &text);

private:
    QSystemTrayIcon *m_tray = nullptr;
};

} // namespace cloister
