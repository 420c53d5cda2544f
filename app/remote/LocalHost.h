#pragma once

#include "remote/Host.h"

#include <QHash>

#include <map>
#include <memory>

class QTcpSocket;

namespace cloister {

class LocalProcess;

// This machine: each command is a child process.
class LocalHost : public Host
{
    Q_OBJECT

public:
    LocalHost();
    ~LocalHost() override;

    void start(ProcessId id, const Command &command) override;
    void write(ProcessId id, const QByteArray &bytes) override;
    void resize(ProcessId id, QSize size) override;
    void stop(ProcessId id) override;

private:
    LocalProcess *find(ProcessId id) const;

    void startTunnel(ProcessId id, const Command &command);
    void endTunnel(ProcessId id, const Exit &exit);

    std::map<ProcessId, std::unique_ptr<LocalProcess>> m_processes;
    QHash<ProcessId, QTcpSocket *> m_tunnels;
};

} // namespace cloister
