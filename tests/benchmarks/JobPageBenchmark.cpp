#include "OpenedWindow.h"
#include "base/Lists.h"
#include "widgets/jobs/SearchableLog.h"

#include <QCheckBox>
#include <QTextStream>

using namespace cloister;

namespace {

void waitFor(const std::function<bool()> &holds, const char *what)
{
    for (const QDeadlineTimer deadline(20s); !holds(); test::pass(1ms)) {
        if (deadline.hasExpired())
            qFatal() << "Gave up waiting for" << what;
    }
}

// From Enter until the matching lines are listed.
double timeSearch(const Dashboard &dashboard, const QString &text)
{
    QLineEdit *box = nullptr;
    waitFor(
        [&] {
            const auto shown = filtered(dashboard.findChildren<QLineEdit *>("searchLog"), &QWidget::isVisible);
            return (box = shown.value(0)) != nullptr;
        },
        "the search box");
    const auto *hits = ancestorOf<SearchableLog>(box)->findChild<Table *>();
    box->clear();
    box->parentWidget()->findChild<QCheckBox *>()->setChecked(!text.isLower());
    QElapsedTimer since;
    since.start();
    box->setText(text);
    emit box->returnPressed();
    waitFor([hits] { return !hits->shownKeys().isEmpty(); }, "the matches");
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
// If TEXT has a capital letter, its case must match.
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
