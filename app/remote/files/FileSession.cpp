#include "remote/files/FileSession.h"

#include "remote/files/ScriptFiles.h"

#include <array>
#include <fcntl.h>
#include <openssl/crypto.h>
#include <sys/socket.h>

namespace cloister {

Result<std::unique_ptr<FileSession>> FileSession::make(const Work &work)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        return fail({.source = "transfer", .message = qt_error_string()});
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
        // macOS's own 8 KB would have the two threads take turns all the time.
        const int bufferSize = MiB;
        setsockopt(end, SOL_SOCKET, SO_SNDBUF, &bufferSize, sizeof bufferSize);
    }
    return std::make_unique<FileSession>(work, FileDescriptor(ends[0]), FileDescriptor(ends[1]));
}

FileSession::FileSession(const Work &work, FileDescriptor workEnd, FileDescriptor scriptEnd)
    : m_workEnd(std::move(workEnd))
    , m_scriptEnd(std::make_shared<FileDescriptor>(std::move(scriptEnd)))
    , m_thread(QThread::create([this, work] {
        ScriptFiles files(m_workEnd.number(), m_scriptPid);
        work(files);
        // Otherwise OpenSSL does this after QThread::wait() has returned, and may meet its own clean-up at exit.
        OPENSSL_thread_stop();
    }))
{
    m_thread->setObjectName("transfer");
    connect(m_thread.get(), &QThread::finished, this, [this] { emit finished(m_earlyExit.value_or(Exit())); });
    m_thread->start();
}

FileSession::~FileSession()
{
    interrupt();
    m_thread->wait();
}

Command FileSession::script(const QString &dispatcherPid, const QString &umask) const
{
    Command command = Command::fromScript("transfer", {dispatcherPid, umask});
    command.mode = Command::Mode::Socket;
    command.socket = m_scriptEnd;
    return command;
}

// The work still reads what the script had sent.
void FileSession::noteScriptEnded(const Exit &exit)
{
    shutdown(m_scriptEnd->number(), SHUT_RDWR);
    m_earlyExit = exit;
}

void FileSession::interrupt()
{
    m_thread->requestInterruption();
    shutdown(m_workEnd.number(), SHUT_RDWR);
}

} // namespace cloister
