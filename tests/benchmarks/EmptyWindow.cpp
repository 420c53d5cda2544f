#include <QApplication>
#include <QWidget>

// The baseline of the time to the first paint.
int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QWidget window;
    window.resize(1280, 720);
    window.show();
    return QApplication::exec();
}
