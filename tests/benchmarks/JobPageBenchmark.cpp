#include "OpenedWindow.h"
#include "widgets/jobs/SearchableLog.h"

#include <QTextStream>

using namespace cloister;

namespace {

// From Enter until the matching lines are listed.
double timeSearch(const Dashboard &dashboard, const QString &text)
{
    const auto *log = dashboard.findChild<SearchableLog *>();
    auto *box = log->findChild<QLineEdit *>();
    while (!box->isVisible())
        test::pass(10ms);
    QElapsedTimer since;
    since.start();
    box->setText(text);
    emit box->returnPressed();
    while (log->findChild<Table *>()->shownKeys().isEmpty())
        test::pass(1ms);
    return double(since.nsecsElapsed()) / 1e6;
}

double countCommands(const Dashboard &dashboard, Seconds time)
{
    int count = 0;
    const QObject counter;
    QObject::connect(&dashboard.cluster().connection(), &Connection::commandStarted, &counter, [&count] { ++count; });
    test::pass(time);
    return count;
}

} // namespace

// Usage: JobPageBenchmark SITE
// For a line "JOB TEXT" it searches that job's log, and prints the milliseconds that this took.
// For a line "JOB" it shows that job's page for 35 seconds, and prints how many commands it ran.
int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const auto window = test::openedWindow("jobs");
    QTextStream input(stdin);
    QTextStream output(stdout);
    for (QString line; input.readLineInto(&line);) {
        Dashboard &dashboard = *window->dashboard();
        dashboard.showPage("job", line.section(u' ', 0, 0));
        output << (line.contains(u' ') ? timeSearch(dashboard, line.section(u' ', 1)) : countCommands(dashboard, 35s))
               << Qt::endl;
    }
    return 0;
}
