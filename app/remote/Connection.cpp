#include "remote/Connection.h"

#include "model/LoginFailure.h"
#include "remote/CapturedOutput.h"
#include "remote/HostThread.h"

namespace cloister {

namespace {

// The tries go on behind their notice, so the login's own thread is no longer listening when the user declines it.
Prompter withCancellableRetries(Connection &connection, const Prompter &prompter)
{
    return [guard = QPointer(&connection), prompter](const Prompt &prompt,
                                                     const std::function<void(const Answers &)> &reply) {
        prompter(prompt, [guard, prompt, reply](const Answers &answers) {
            reply(answers);
            if (!answers && prompt.isBusyNotice && guard && !guard->isOpen()) {
                guard->close();
                emit guard->closed(turnedAway(prompt.host.section(u'@', -1), {}));
            }
        });
    };
}

} // namespace

Connection::Connection(HostFactory factory, QObject *parent)
    : QObject(parent)
    , m_factory(std::move(factory))
{
    m_parsers.setMaxThreadCount(1);
}

Connection::~Connection()
{
    m_processes.clear();
    close();
    m_parsers.clear();
    m_parsers.waitForDone();
}

void Connection::open(const Site &site, const Prompter &prompter)
{
    close();
    m_thread = new HostThread(m_factory, site, withCancellableRetries(*this, prompter));
    connect(m_thread, &HostThread::opened, this, [this] {
        m_open = true;
        emit opened();
    });
    connect(m_thread, &HostThread::closed, this, [this](const Failure &why) {
        close();
        emit closed(why);
    });
    connect(m_thread, &HostThread::waitingChanged, this, [this](ProcessId id, bool isWaiting) {
        if (const auto process = m_processes.value(id))
            process->setWaiting(isWaiting);
    });
    connect(m_thread, &HostThread::output, this, [this](ProcessId id, const QByteArray &bytes) {
        if (const auto process = m_processes.value(id))
            emit process->output(bytes);
    });
    connect(m_thread, &HostThread::errorOutput, this, [this](ProcessId id, const QByteArray &bytes) {
        if (const auto process = m_processes.value(id))
            emit process->errorOutput(bytes);
    });
    connect(m_thread, &HostThread::processFinished, this, &Connection::finish);
    m_thread->start();
}

void Connection::close()
{
    m_open = false;
    if (m_thread) {
        m_thread->disconnect(this);
        std::exchange(m_thread, nullptr)->retire();
    }
    loseProcesses();
}

Process *Connection::start(const Command &command, QObject *owner)
{
    const ProcessId id = ++m_lastId;
    auto *process = new Process(this, id, command.timeLimit, owner);
    m_processes.insert(id, process);
    emit commandStarted(id, command);
    if (m_open) {
        withHost([id, command](Host &host) { host.start(id, command); });
    } else {
        QTimer::singleShot(0, this,
                           [this, id] { finish(id, {.kind = Exit::Kind::Lost, .reason = tr("not connected")}); });
    }
    return process;
}

void Connection::inBackground(QObject *context, std::function<Step()> work)
{
    m_parsers.start([this, guard = QPointer(context), work = std::move(work)] {
        QMetaObject::invokeMethod(this, [guard, step = work()] {
            if (guard)
                step();
        });
    });
}

Process *Connection::capture(const Command &command, QObject *context, const ReadAhead &readAhead,
                             const std::function<Step(const Output &)> &read)
{
    Process *process = start(command, context);
    const auto captured = std::make_shared<CapturedOutput>(!command.printsBytes, readAhead); // Only parsers touch it
    const auto size = std::make_shared<Bytes>(0);
    const auto collector = [this, process, captured, size](void (CapturedOutput::*add)(const QByteArray &)) {
        return [=, this](const QByteArray &bytes) {
            *size += bytes.size();
            if (*size > outputLimit)
                process->stop();
            else
                m_parsers.start([captured, add, bytes] { std::invoke(add, *captured, bytes); });
        };
    };
    connect(process, &Process::output, this, collector(&CapturedOutput::addOutput));
    connect(process, &Process::errorOutput, this, collector(&CapturedOutput::addErrors));
    connect(process, &Process::vanished, process, &QObject::deleteLater);
    connect(process, &Process::finished, this, [this, context, captured, size, read](Exit exit) {
        if (*size > outputLimit)
            exit = {.kind = Exit::Kind::Lost, .reason = tr("it printed more than %1").arg(formatSize(outputLimit))};
        inBackground(context, [captured, exit, read] { return read(captured->take(exit)); });
    });
    return process;
}

void Connection::withHost(std::function<void(Host &)> action)
{
    if (m_open)
        m_thread->post(std::move(action));
}

void Connection::finish(ProcessId id, const Exit &exit)
{
    const QPointer<Process> process = m_processes.take(id);
    if (process)
        process->finish(exit);
    if (process)
        emit process->vanished();
}

void Connection::loseProcesses()
{
    for (const ProcessId id : m_processes.keys())
        finish(id, {.kind = Exit::Kind::Lost, .reason = tr("the connection was lost")});
}

} // namespace cloister
