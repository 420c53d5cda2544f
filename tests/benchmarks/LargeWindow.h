#pragma once

#include "benchmarks/LargeHost.h"
#include "benchmarks/Meters.h"
#include "widgets/parts/Table.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/MainWindow.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QTest>

namespace cloister::test {

inline QString screenshotFolder;

inline void await(const std::function<bool()> &holds)
{
    for (const QDeadlineTimer limit(5min); !holds(); pass(5ms)) {
        if (limit.hasExpired())
            qFatal("The window did not get there within five minutes.");
    }
}

// The real window, connected to a LargeHost. Each action lasts until its result is painted.
class LargeWindow
{
public:
    LargeWindow(int nodes, int jobs)
        : m_sites([this](const Site &, const AskUser &) { return std::make_unique<LargeHost>(size); })
        , window(m_sites)
    {
        size.nodes = nodes;
        size.jobs = jobs;
        window.resize(1280, 720);
        window.show();
        window.openSite("large");
        await([this] { return window.dashboard() && cluster().isOnline(); });
        settle();
    }

    ~LargeWindow() { pass(100ms); }
    Q_DISABLE_COPY_MOVE(LargeWindow)

    Cluster &cluster() const { return *window.allSites().clusters().constFirst(); }

    template<typename Widget>
    Widget *shown(const QString &name = {}) const
    {
        for (Widget *widget : window.findChildren<Widget *>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name))
                return widget;
        }
        qFatal("No %s is on screen.", Widget::staticMetaObject.className());
    }

    // Until all that was asked for is painted.
    void settle() const
    {
        pass(5ms);
        await([this] {
            return !cluster().nodes().isLoading() && !cluster().allJobs().isLoading() && !cluster().myJobs().isLoading()
                   && window.isReady();
        });
        pass(5ms);
        for (const Feed *feed : std::initializer_list<Feed *>{&cluster().nodes(), &cluster().allJobs()}) {
            if (const auto failure = feed->failure())
                qFatal("%s", qPrintable(failure->text()));
        }
    }

    void go(const QString &page, int tab = -1)
    {
        window.showSite(*window.dashboard(), page);
        settle();
        if (tab >= 0)
            shown<QTabBar>()->setCurrentIndex(tab);
        settle();
    }

    void refresh(int times) const
    {
        for (int i = 0; i < times; ++i) {
            window.refresh();
            settle();
        }
    }

    void sortByEveryColumn() const
    {
        auto *table = shown<Table>();
        for (int column = table->model()->columnCount() - 1; column >= 0; --column) {
            table->sortByColumn(column, column % 2 == 0 ? Qt::DescendingOrder : Qt::AscendingOrder);
            settle();
        }
    }

    void typeAndErase(const QString &words) const
    {
        auto *box = shown<QLineEdit>("filter");
        for (const QChar character : words) {
            QTest::keyClicks(box, character);
            settle();
        }
        while (!box->text().isEmpty()) {
            QTest::keyClick(box, Qt::Key_Backspace);
            settle();
        }
    }

    void scroll(QScrollBar *bar) const
    {
        constexpr int steps = 40;
        for (int step = steps; step >= 0; --step) {
            bar->setValue(bar->maximum() * step / steps);
            settle();
        }
    }

    void photograph(const QString &name)
    {
        if (!screenshotFolder.isEmpty())
            window.grab().save(u"%1/%2.png"_s.arg(screenshotFolder, name));
    }

    LargeCluster size;

private:
    Sites m_sites;

public:
    MainWindow window;
};

} // namespace cloister::test
