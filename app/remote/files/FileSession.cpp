#include "remote/files/FileSession.h"

#include "remote/files/ScriptFiles.h"
#include "remote/system/Sockets.h"

#include <openssl/crypto.h>

namespace cloister {

Result<std::unique_ptr<FileSession>> FileSession::make(const Work &work)
{
    // macOS's own 8 KB would have the two threads take turns all the time.
    auto ends = os::makeSocketPair(MiB);
    if (!ends)
        return fail({.source = "transfer", .message = qt_error_string()});
    return std::make_unique<FileSession>(work, std::move(ends->first), std::move(ends->second));
}

FileSession::FileSession(const Work &work, FileDescriptor workEnd, FileDescriptor scriptEnd)
    : m_workEnd(std::move(workEnd))
    , m_scriptEnd(std::make_shared<FileDescriptor>(std::move(scriptEnd)))
    , m_thread(QThread::create([this, work] {
        ScriptFiles files(m_workEnd, m_scriptPid);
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
    os::shutDown(*m_scriptEnd);
    m_earlyExit = exit;
}

void FileSession::interrupt()
{
    m_thread->requestInterruption();
    os::shutDown(m_workEnd);
}

} // namespace cloister
