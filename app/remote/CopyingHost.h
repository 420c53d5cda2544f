#pragma once

#include "remote/Host.h"
#include "remote/ShellTransfer.h"

#include <QHash>

#include <map>
#include <memory>

namespace cloister {

// The status with which a Host ends a transfer that it has no SFTP for.
inline constexpr int noSftpStatus = 127;

// Another Host, with the transfers that it cannot do carried out by a script.
class CopyingHost : public Host
{
    Q_OBJECT

public:
    explicit CopyingHost(std::unique_ptr<Host> transport);
    ~CopyingHost() override;

    void open() override { m_transport->open(); }
    void start(ProcessId id, const Command &command) override;
    void write(ProcessId id, const QByteArray &bytes) override { m_transport->write(id, bytes); }
    void resize(ProcessId id, QSize size) override { m_transport->resize(id, size); }
    void stop(ProcessId id) override;

private:
    ShellTransfer *scripted(ProcessId id) const;
    void startScript(ProcessId id, const Command &command);
    void finish(ProcessId id, const Exit &exit);

    std::unique_ptr<Host> m_transport;
    QHash<ProcessId, Command> m_offered; // To the transport
    std::map<ProcessId, std::unique_ptr<ShellTransfer>> m_scripted;
};

} // namespace cloister
