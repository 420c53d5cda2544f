#include "PackWindow.h"

#include <QAction>
#include <QDragEnterEvent>
#include <QMimeData>

namespace cloister::test {

void dropFile(Screen &screen, const QString &path)
{
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    const QPoint middle = screen.window().rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(screen.window().windowHandle(), &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent drop(middle, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(screen.window().windowHandle(), &drop);
    QCOMPARE(drop.dropAction(), Qt::CopyAction);
}

void openPackMaker(Screen &screen)
{
    const QList<QAction *> actions = screen.window().findChildren<QAction *>();
    const auto make = std::ranges::find_if(actions, [](const QAction *action) {
        return action->text().remove(u'&').startsWith("Make a workshop pack"_L1);
    });
    QVERIFY(make != actions.end() && (*make)->isEnabled());
    (*make)->trigger();
    screen.find("contact");
}

void savePack(Screen &screen, const QString &path)
{
    screen.click("savePack");
    screen.giveFileName(path);
    screen.waitFor("Saved as "_L1 + path);
    screen.click("closePack");
}

} // namespace cloister::test
