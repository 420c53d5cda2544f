#include "OpenedWindow.h"

#include <QElapsedTimer>
#include <QTabBar>
#include <QTextStream>

using namespace cloister;

namespace {

void runUntil(const std::function<bool()> &holds)
{
    QTimer wake;
    wake.start(100ms);
    while (!holds())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void showEveryonesJobs(const Page &page)
{
    for (QTabBar *tabs : page.findChildren<QTabBar *>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab).startsWith("Everyone"_L1))
                tabs->setCurrentIndex(tab);
        }
    }
}

} // namespace

// Usage: RefreshBenchmark SITE PAGE
// For each line of input it fetches nodes, partitions and everyone's jobs, and paints the window.
// Then it prints the seconds that this took and the commands that it ran, parted by tabs.
int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const auto opened = test::openedWindow(QCoreApplication::arguments().value(2));
    MainWindow &window = *opened;
    showEveryonesJobs(*window.dashboard()->currentPage());

    Cluster &cluster = window.dashboard()->cluster();
    const QList<Feed *> feeds{&cluster.nodes(), &cluster.partitions(), &cluster.allJobs()};
    const auto areIn = [&] { return std::ranges::none_of(feeds, &Feed::isLoading) && window.isReady(); };
    QStringList commands;
    QObject::connect(&cluster.connection(), &Connection::commandStarted, &window,
                     [&commands](ProcessId, const Command &command) { commands << command.shellLine(); });

    QTextStream output(stdout);
    for (QTextStream input(stdin); !input.readLine().isNull();) {
        QCoreApplication::processEvents();
        runUntil(areIn);
        commands.clear();
        QElapsedTimer clock;
        clock.start();
        std::ranges::for_each(feeds, &Feed::refresh);
        runUntil(areIn);
        QCoreApplication::sendPostedEvents();
        window.repaint();
        const std::chrono::duration<double> taken = clock.durationElapsed();
        for (const Feed *feed : feeds) {
            if (const auto failure = feed->failure())
                qFatal() << failure->text();
        }
        output << taken.count() << '\t' << commands.join(u'\t') << Qt::endl;
    }
    return 0;
}
