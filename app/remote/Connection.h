#pragma once

#include "base/Task.h"
#include "model/Login.h"
#include "model/Site.h"
#include "remote/Process.h"

#include <QThreadPool>

#include <memory>

namespace cloister {

class HostThread;

// Asks the user and waits for the answer. Called on the host's thread.
using AskUser = std::function<Answers(const Prompt &)>;
using HostFactory = std::function<std::unique_ptr<Host>(const Site &, const AskUser &)>;

// Runs a Host on a thread of its own and reads its answers on others, so that the caller's thread never waits.
class Connection : public QObject
{
    Q_OBJECT

public:
    static constexpr Bytes outputLimit = 256 * MiB;

    explicit Connection(HostFactory factory, QObject *parent = nullptr);
    ~Connection() override;

    void open(const Site &site, const Prompter &prompter);
    void close();
    bool isOpen() const { return m_open; }

    Process *start(const Command &command, QObject *owner);

    // Runs a query and calls back on this thread, unless `context` is deleted first.
    // The Process deletes itself once the command is gone.
    template<typename T>
    Process *ask(const Query<T> &query, QObject *context, const std::type_identity_t<Callback<T>> &done)
    {
        return capture(query.command, context, query.readAhead,
                       [read = query.read, done](const Output &output) -> Step {
                           return [done, result = read(output)] { done(result); };
                       });
    }

    template<typename T>
    Async<T> ask(Query<T> query, QObject *context)
    {
        Awaited<Result<T>> answer(context);
        ask(query, context, answer.callback());
        co_return co_await answer;
    }

    // Does `work` on the thread that reads answers, in its turn.
    template<typename Work, typename T = std::invoke_result_t<Work>>
    Task<T> compute(QObject *context, Work work)
    {
        Awaited<T> result(context);
        inBackground(context, [work = std::move(work), done = result.callback()]() mutable -> Step {
            return [done, value = work()] { done(value); };
        });
        co_return co_await result;
    }

    using Step = std::function<void()>;

    // Does `work` on another thread, then the step that it returns on this one. Steps keep their order.
    void inBackground(QObject *context, std::function<Step()> work);

signals:
    void opened();
    void closed(const cloister::Failure &why);
    void commandStarted(cloister::ProcessId id, const cloister::Command &command);
    void commandFinished(cloister::ProcessId id, const cloister::Exit &exit);

private:
    friend class Process;

    Process *capture(const Command &command, QObject *context, const ReadAhead &readAhead,
                     const std::function<Step(const Output &)> &read);
    void withHost(std::function<void(Host &)> action);
    void finish(ProcessId id, const Exit &exit);
    void loseProcesses();

    HostFactory m_factory;
    HostThread *m_thread = nullptr;
    QThreadPool m_parsers;
    QHash<ProcessId, QPointer<Process>> m_processes;
    ProcessId m_lastId = 0;
    bool m_open = false;
};

} // namespace cloister
