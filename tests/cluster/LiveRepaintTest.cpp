#include "support/Screen.h"
#include "widgets/window/Dashboard.h"

#include <QPaintEvent>

using namespace cloister;
using namespace cloister::test;

// Over ssh -X or VNC, whatever is painted crosses the network.
class LiveRepaintTest : public QObject
{
    Q_OBJECT

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (const auto *widget = qobject_cast<QWidget *>(watched); widget && event->type() == QEvent::Paint)
            m_painted +=
                static_cast<QPaintEvent *>(event)->region().translated(widget->mapTo(widget->window(), QPoint()));
        return false;
    }

private slots:
    void aRefreshThatChangesNothingPaintsNearlyNothing()
    {
        setUpLogin();
        submit("ada", "--hold");
        Screen screen;
        screen.connectTo("ada@test");
        QCoreApplication::instance()->installEventFilter(this);
        QStringList wasteful;
        for (const QString &page : QStringList{"Nodes", "Jobs", "GPUs", "Storage", "Environments", "Overview"}) {
            m_painted = {};
            screen.goTo(page);
            refreshPage(screen);
            QCOMPARE_GT(percentPainted(screen), 50);
            m_painted = {};
            refreshPage(screen);
            if (percentPainted(screen) > 5)
                wasteful << u"%1 %2 %"_s.arg(page).arg(percentPainted(screen));
        }
        QCOMPARE(wasteful.join(", "_L1), "");
    }

private:
    static void refreshPage(Screen &screen)
    {
        const auto settle = [&screen] {
            waitUntil([&screen] { return screen.window().isReady(); }, "the page");
            for (const Feed *feed : screen.window().dashboard()->currentPage()->feeds())
                waitUntil([feed] { return !feed->isLoading(); }, "its data");
            QTest::qWait(300);
        };
        settle();
        screen.window().refresh();
        settle();
    }

    int percentPainted(Screen &screen) const
    {
        // The header's age and the line of activity do change.
        const QWidget *page = screen.window().dashboard()->currentPage();
        int area = 0;
        for (const QRect &part : m_painted &QRect(page->mapTo(page->window(), QPoint()), page->size()))
            area += part.width() * part.height();
        return 100 * area / (page->width() * page->height());
    }

    QRegion m_painted;
};

CLOISTER_ADD_TEST(LiveRepaintTest)
#include "LiveRepaintTest.moc"
