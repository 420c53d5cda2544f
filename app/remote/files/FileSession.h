#pragma once

#include "base/Command.h"
#include "remote/system/FileDescriptor.h"

#include <QThread>

#include <atomic>

namespace cloister {

// Runs a command's file work on a thread, joined by a socket to the script that serves it on the host.
class FileSession : public QObject
{
    Q_OBJECT

public:
    using Work = std::function<void(ClusterFiles &)>;

    static Result<std::unique_ptr<FileSession>> make(const Work &work);
    FileSession(const Work &work, FileDescriptor workEnd, FileDescriptor scriptEnd);
    ~FileSession() override;

    // What the host must run. It ends with the dispatcher.
    Command script(const QString &dispatcherPid, const QString &umask) const;
    void noteScriptEnded(const Exit &exit);
    void interrupt();
    // On the host. Zero unless the script is known to be running.
    int scriptPid() const { return m_earlyExit ? 0 : m_scriptPid.load(); }

signals:
    // The work has ended. It counts as a success unless the script ended first.
    void finished(const cloister::Exit &exit);

private:
    FileDescriptor m_workEnd;
    std::shared_ptr<const FileDescriptor> m_scriptEnd;
    std::atomic<int> m_scriptPid = 0;
    std::unique_ptr<QThread> m_thread;
    std::optional<Exit> m_earlyExit;
};

} // namespace cloister
