#include "widgets/window/DisplayChoice.h"

#include "base/Text.h"
#include "base/ThisSystem.h"

#include <QGuiApplication>
#include <QLoggingCategory>

namespace cloister {

DisplayChoice::DisplayChoice()
{
    if (isMacOs)
        return;
    // The portal is how Linux desktops say whether they are light or dark.
    if (qEnvironmentVariableIsSet("XDG_CURRENT_DESKTOP") && !qEnvironmentVariableIsSet("QT_QPA_PLATFORMTHEME"))
        set("QT_QPA_PLATFORMTHEME", "xdgdesktopportal");
    QByteArrayList platforms{qgetenv("QT_QPA_PLATFORM")};
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        platforms << "wayland";
    if (!qEnvironmentVariableIsEmpty("DISPLAY"))
        platforms << "xcb";
    platforms << "offscreen";
    platforms.removeAll(QByteArray());
    set("QT_QPA_PLATFORM", platforms.join(';'));
    QLoggingCategory::setFilterRules("qt.qpa.*=false");
}

DisplayChoice::~DisplayChoice()
{
    for (const auto &[name, value] : m_earlier.asKeyValueRange()) {
        if (value.isEmpty())
            qunsetenv(name.constData());
        else
            qputenv(name.constData(), value);
    }
}

bool DisplayChoice::hasFailed()
{
    return QGuiApplication::platformName() == u"offscreen" && !qgetenv("QT_QPA_PLATFORM").startsWith("offscreen");
}

QString DisplayChoice::whyItFailed()
{
    const QString display = qEnvironmentVariable("DISPLAY");
    if (display.isEmpty())
        return Tr::tr(
            "There is no display (DISPLAY is not set), so the window cannot open. Over SSH, log in with ssh -X.");
    return Tr::tr("There is no display (%1 does not answer), so the window cannot open. Over SSH, log in with ssh -X.")
        .arg(display);
}

void DisplayChoice::set(const char *name, const QByteArray &value)
{
    m_earlier.insert(name, qgetenv(name));
    qputenv(name, value);
}

} // namespace cloister
