#pragma once

#include <QCoreApplication>
#include <QEventLoop>
#include <QPaintEvent>
#include <QTimer>
#include <QWidget>

#include <malloc.h>

#include <ctime>
#include <functional>
#include <utility>

namespace cloister::test {

inline double millisecondsOn(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return double(now.tv_sec) * 1e3 + double(now.tv_nsec) / 1e6;
}

// Allocated and not freed, by all threads.
inline double heapMegabytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd) / 1e6;
}

// QTest::qWait() would poll, and be measured too.
inline void pass(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

// The longest time for which this thread's event loop could not serve a timer.
struct Stall
{
    double clock = 0; // With any time that the system gave to other threads and programs
    double cpu = 0;

    void during(const std::function<void()> &action)
    {
        double lastClock = millisecondsOn(CLOCK_MONOTONIC);
        double lastCpu = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
        const auto tick = [&] {
            const double nowClock = millisecondsOn(CLOCK_MONOTONIC);
            const double nowCpu = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
            clock = std::max(clock, nowClock - std::exchange(lastClock, nowClock));
            cpu = std::max(cpu, nowCpu - std::exchange(lastCpu, nowCpu));
        };
        QTimer timer;
        timer.setTimerType(Qt::PreciseTimer);
        timer.callOnTimeout(&timer, tick);
        timer.start(1);
        action();
        tick();
    }
};

// How many pixels the program's windows have had repainted.
class PaintMeter : public QObject
{
public:
    PaintMeter() { QCoreApplication::instance()->installEventFilter(this); }

    qint64 pixels = 0;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() == QEvent::Paint && static_cast<QWidget *>(watched)->isWindow()) {
            for (const QRect &rect : static_cast<QPaintEvent *>(event)->region())
                pixels += qint64(rect.width()) * rect.height();
        }
        return false;
    }
};

} // namespace cloister::test
