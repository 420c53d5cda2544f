#include "base/Task.h"

#include <QTimer>

namespace cloister {

namespace {

Task<> ignoreCancellation(Task<> task)
{
    try {
        co_await task;
    } catch (const Cancelled &) {
        co_return;
    } catch (const std::exception &error) {
        // QCoro would keep it for an awaiter that never comes.
        qFatal("%s", error.what());
    }
}

} // namespace

void launch(Task<> task)
{
    ignoreCancellation(std::move(task));
}

Task<> sleepFor(std::chrono::milliseconds time, QObject *context)
{
    Awaited timeout(context);
    QTimer::singleShot(time, context, [wake = timeout.callback()] { wake({}); });
    co_await timeout;
}

} // namespace cloister
