#include "widgets/window/StandardActions.h"

#include "base/Text.h"
#include "widgets/theme/Theme.h"
#include "widgets/window/PresentationMode.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>

namespace cloister {

namespace {

void addAppearanceMenu(QMenu &menu)
{
    QMenu *appearance = menu.addMenu(Tr::tr("&Appearance"));
    auto *schemes = new QActionGroup(appearance);
    for (const auto &[scheme, title] :
         {std::pair(Qt::ColorScheme::Unknown, Tr::tr("As the &system")),
          std::pair(Qt::ColorScheme::Light, Tr::tr("&Light")), std::pair(Qt::ColorScheme::Dark, Tr::tr("&Dark"))}) {
        QAction *action = appearance->addAction(title, appearance, [scheme] { Theme::instance().choose(scheme); });
        schemes->addAction(action)->setCheckable(true);
        QObject::connect(appearance, &QMenu::aboutToShow, action,
                         [action, scheme] { action->setChecked(scheme == Theme::instance().choice()); });
    }
}

} // namespace

QList<QKeySequence> standardKeys(QKeySequence::StandardKey standard, const QKeySequence &besides)
{
    QList<QKeySequence> keys = QKeySequence::keyBindings(standard);
    // A key that is there twice is ambiguous, and does nothing.
    if (!keys.contains(besides))
        keys << besides;
    return keys;
}

void addClosingActions(QMenu &menu, QWidget &window)
{
    // On macOS the menu bar serves the dialogs too.
    menu.addAction(Tr::tr("&Close window"), &window,
                   [&window] { (QApplication::activeWindow() ? QApplication::activeWindow() : &window)->close(); })
        ->setShortcuts(QKeySequence::Close);
    QAction *quit = menu.addAction(Tr::tr("&Quit"), &window, &QWidget::close);
    quit->setShortcuts(standardKeys(QKeySequence::Quit, Qt::CTRL | Qt::Key_Q));
    quit->setMenuRole(QAction::QuitRole);
}

void addDisplayActions(QMenu &menu, QWidget &window)
{
    addAppearanceMenu(menu);

    QAction *presenting = menu.addAction(Tr::tr("&Presentation mode"), Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    presenting->setCheckable(true);
    QObject::connect(presenting, &QAction::toggled, new PresentationMode(window), &PresentationMode::setOn);

    QAction *fullScreen = menu.addAction(Tr::tr("&Full screen"), &window, [&window] {
        window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
    });
    fullScreen->setShortcuts(standardKeys(QKeySequence::FullScreen, Qt::Key_F11));
    fullScreen->setCheckable(true);
    // The window manager can change it too.
    QObject::connect(&menu, &QMenu::aboutToShow, fullScreen,
                     [fullScreen, &window] { fullScreen->setChecked(window.isFullScreen()); });
}

} // namespace cloister
