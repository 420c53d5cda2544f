#pragma once

#include "base/Result.h"

#include <QCoroTask>
#include <QFuture>
#include <QObject>
#include <variant>

namespace cloister {

// Work of several steps is a coroutine. It starts when it is called, and runs on its caller's thread.
// Its parameters are taken by value, unless they outlive it. Each step waits on behalf of a `context`, and deleting
// that cancels the whole: the step's command is stopped, and no coroutine that awaits it goes on.
// QCoro moves from whatever follows co_return unless it is const, so return a member through std::as_const.
using QCoro::Task;

template<typename T>
using Async = Task<Result<T>>;

// Unwinds the coroutines whose context was deleted. Only launch() catches it.
struct Cancelled
{
};

// Lets a coroutine await the first call of a callback.
template<typename T = std::monostate>
class Awaited
{
public:
    explicit Awaited(QObject *context)
        : m_context(context)
    {
    }

    std::function<void(const T &)> callback() const
    {
        return [state = m_state](const T &value) {
            if (std::exchange(state->isSettled, true))
                return;
            state->value = value;
            QObject::disconnect(state->cancellation);
            if (state->coroutine)
                state->coroutine.resume();
        };
    }

    bool await_ready() const { return m_state->isSettled; }

    void await_suspend(std::coroutine_handle<> coroutine)
    {
        m_state->coroutine = coroutine;
        m_state->cancellation = QObject::connect(m_context, &QObject::destroyed, m_context, [state = m_state] {
            state->isSettled = true;
            state->coroutine.resume();
        });
    }

    T await_resume()
    {
        std::optional<T> value = std::exchange(m_state->value, std::nullopt);
        if (!value)
            throw Cancelled();
        return *std::move(value);
    }

private:
    struct State
    {
        std::optional<T> value;
        bool isSettled = false;
        std::coroutine_handle<> coroutine;
        QMetaObject::Connection cancellation;
    };

    QObject *m_context;
    std::shared_ptr<State> m_state = std::make_shared<State>();
};

// Lets a task run with nobody waiting for it.
void launch(Task<> task);

// For a caller that is no coroutine. `then` is not called if the task is cancelled.
template<typename T, typename Then>
void whenDone(Task<T> task, Then then)
{
    launch([](Task<T> work, Then next) -> Task<> { next(co_await work); }(std::move(task), std::move(then)));
}

Task<> sleepFor(std::chrono::milliseconds time, QObject *context);

template<typename Sender, typename Signal>
Task<> nextSignal(const Sender *sender, Signal signal, QObject *context)
{
    Awaited emitted(context);
    QObject::connect(sender, signal, context, [wake = emitted.callback()] { wake({}); }, Qt::SingleShotConnection);
    co_await emitted;
}

// For a fetch that has nothing to ask. Its caller does not expect the answer before the call returns.
template<typename T>
Async<T> answerSoon(QObject *context, Result<T> result = {})
{
    co_await sleepFor({}, context);
    co_return result;
}

// Does blocking work on a thread of the global pool.
template<typename Work, typename T = std::invoke_result_t<Work>>
Task<T> onThreadPool(QObject *context, Work work)
{
    Awaited<T> result(context);
    QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, std::move(work)).then(context, result.callback());
    co_return co_await result;
}

} // namespace cloister
