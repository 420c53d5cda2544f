// Linked into every program of the tsan preset. A distribution's Qt is not instrumented, so ThreadSanitizer cannot see
// that a queued call runs after it was posted, or that waiting for a thread follows its end. This tells it.

#include <QDeadlineTimer>
#include <QEvent>
#include <QThread>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

#include <memory>

namespace {

// Only their addresses count.
char queuedCalls;
char pooledTasks;

bool beforeEvent(void **arguments)
{
    if (static_cast<QEvent *>(arguments[1])->type() == QEvent::MetaCall)
        __tsan_acquire(&queuedCalls);
    return false;
}

[[maybe_unused]] const bool isRegistered = QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

class OrderedTask : public QRunnable
{
public:
    OrderedTask(QThreadPool *pool, QRunnable *task)
        : m_pool(pool)
        , m_task(task)
    {
    }

    void run() override
    {
        __tsan_acquire(&pooledTasks);
        m_task->run();
        m_task.reset();
        __tsan_release(m_pool);
    }

private:
    QThreadPool *m_pool;
    std::unique_ptr<QRunnable> m_task;
};

} // namespace

// The linker's --wrap sends the program's calls of these functions of Qt's here. CMakeLists.txt reads their names.
// clang-format off
#define ACTIVATE "_ZN11QMetaObject8activateEP7QObjectPKS_iPPv"
#define INVOKE \
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeExPKPKvPKPKcPKPKNS2_18QMetaTypeInterfaceE"
#define START_TASK "_ZN11QThreadPool5startEP9QRunnablei"
#define WAIT_FOR_TASKS "_ZN11QThreadPool11waitForDoneE14QDeadlineTimer"
#define START_THREAD "_ZN7QThread5startENS_8PriorityE"
#define WAIT_FOR_THREAD "_ZN7QThread4waitE14QDeadlineTimer"
// clang-format on

using Activate = void(QObject *, const QMetaObject *, int, void **);
using Invoke = bool(QObject *, void *, Qt::ConnectionType, qsizetype, const void *, const void *, const void *);
using StartTask = void(QThreadPool *, QRunnable *, int);
using StartThread = void(QThread *, QThread::Priority);
using Wait = bool(QObject *, QDeadlineTimer);

Activate realActivate asm("__real_" ACTIVATE), activate asm("__wrap_" ACTIVATE);
Invoke realInvoke asm("__real_" INVOKE), invoke asm("__wrap_" INVOKE);
StartTask realStartTask asm("__real_" START_TASK), startTask asm("__wrap_" START_TASK);
Wait realWaitForTasks asm("__real_" WAIT_FOR_TASKS), waitForTasks asm("__wrap_" WAIT_FOR_TASKS);
StartThread realStartThread asm("__real_" START_THREAD), startThread asm("__wrap_" START_THREAD);
Wait realWaitForThread asm("__real_" WAIT_FOR_THREAD), waitForThread asm("__wrap_" WAIT_FOR_THREAD);

void activate(QObject *sender, const QMetaObject *type, int signal, void **arguments)
{
    __tsan_release(&queuedCalls);
    realActivate(sender, type, signal, arguments);
}

bool invoke(QObject *receiver, void *call, Qt::ConnectionType connection, qsizetype count, const void *arguments,
            const void *names, const void *types)
{
    __tsan_release(&queuedCalls);
    return realInvoke(receiver, call, connection, count, arguments, names, types);
}

void startTask(QThreadPool *pool, QRunnable *task, int priority)
{
    auto *ordered = new OrderedTask(pool, task);
    __tsan_release(&pooledTasks);
    realStartTask(pool, ordered, priority);
}

bool waitForTasks(QObject *pool, QDeadlineTimer deadline)
{
    const bool done = realWaitForTasks(pool, deadline);
    __tsan_acquire(pool);
    return done;
}

void startThread(QThread *thread, QThread::Priority priority)
{
    QObject::connect(thread, &QThread::finished, thread, [thread] { __tsan_release(thread); }, Qt::DirectConnection);
    realStartThread(thread, priority);
}

bool waitForThread(QObject *thread, QDeadlineTimer deadline)
{
    const bool done = realWaitForThread(thread, deadline);
    __tsan_acquire(thread);
    return done;
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)

// What Qt itself allocates and copies, it does under locks that cannot be seen.
extern "C" const char *__tsan_default_options()
{
    return "ignore_interceptors_accesses=1";
}

// A signal's arguments are copied into the queue after the release above.
extern "C" const char *__tsan_default_suppressions()
{
    return "race:QMetaTypeForType\n";
}

// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
