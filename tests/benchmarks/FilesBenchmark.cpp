#include "OpenedWindow.h"
#include "widgets/files/FileLink.h"
#include "widgets/files/FileTab.h"
#include "widgets/files/FolderView.h"

#include <QTextStream>

using namespace cloister;

namespace {

double millisecondsUntil(const std::function<bool()> &holds, const QElapsedTimer &since)
{
    while (!holds())
        test::pass(1ms);
    return double(since.nsecsElapsed()) / 1e6;
}

// Until its first rows, until all of them, and the longest stall.
QList<double> timeListing(Dashboard &dashboard, const QString &folder, const QElapsedTimer &since)
{
    QList<double> figures;
    test::Stall stall;
    stall.during([&] {
        dashboard.showPage("files", folder);
        const auto *view = dashboard.findChild<FolderView *>();
        figures << millisecondsUntil([view] { return !view->shownKeys().isEmpty(); }, since);
        figures << millisecondsUntil(
            [view] {
                return !view->listing()->isRunning() && view->shownKeys().size() == view->listing()->entries().size();
            },
            since);
        test::pass(100ms);
    });
    return figures << stall.clock;
}

// Until its text is shown, and then until an edit is saved if it can be edited.
QList<double> timeFile(Dashboard &dashboard, const QString &path, QElapsedTimer &since)
{
    dashboard.showPage("files", FileLink{path}.key());
    FileTab *tab = dashboard.findChildren<FileTab *>().constLast();
    FileEditor &editor = tab->editor();
    QList<double> figures{millisecondsUntil([&editor] { return editor.isVisible(); }, since)};
    if (editor.isEditable()) {
        editor.code().insertPlainText("# edited\n");
        test::pass(300ms);
        since.restart();
        editor.startSaving();
        figures << millisecondsUntil([&editor] { return !editor.isModified(); }, since);
    }
    emit tab->closeRequested();
    return figures;
}

} // namespace

// Usage: FilesBenchmark SITE
// Opens each path that it reads, on the Files page, and prints how long that took in milliseconds.
int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const auto opened = test::openedWindow("files");
    MainWindow &window = *opened;

    QTextStream input(stdin);
    QTextStream output(stdout);
    for (QString path; input.readLineInto(&path);) {
        window.dashboard()->showPage("files", "/");
        test::pass(500ms);
        QElapsedTimer since;
        since.start();
        for (const double figure : QFileInfo(path).isDir() ? timeListing(*window.dashboard(), path, since)
                                                           : timeFile(*window.dashboard(), path, since))
            output << figure << ' ';
        output << Qt::endl;
    }
    return 0;
}
