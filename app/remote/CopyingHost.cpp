#include "remote/CopyingHost.h"

namespace cloister {

CopyingHost::CopyingHost(std::unique_ptr<Host> transport)
    : m_transport(std::move(transport))
{
    connect(m_transport.get(), &Host::opened, this, &Host::opened);
    connect(m_transport.get(), &Host::closed, this, &Host::closed);
    connect(m_transport.get(), &Host::finished, this, &CopyingHost::finish);
    connect(m_transport.get(), &Host::output, this, [this](ProcessId id, const QByteArray &bytes) {
        if (ShellTransfer *transfer = scripted(id))
            transfer->read(bytes);
        else
            emit output(id, bytes);
    });
    connect(m_transport.get(), &Host::errorOutput, this, [this](ProcessId id, const QByteArray &bytes) {
        if (ShellTransfer *transfer = scripted(id))
            transfer->readErrors(bytes);
        else
            emit errorOutput(id, bytes);
    });
}

CopyingHost::~CopyingHost()
{
    m_transport->disconnect(this);
}

void CopyingHost::start(ProcessId id, const Command &command)
{
    if (command.isTransfer())
        m_offered.insert(id, command);
    m_transport->start(id, command);
}

void CopyingHost::stop(ProcessId id)
{
    m_offered.remove(id);
    m_transport->stop(id);
}

ShellTransfer *CopyingHost::scripted(ProcessId id) const
{
    const auto found = m_scripted.find(id);
    return found != m_scripted.end() ? found->second.get() : nullptr;
}

void CopyingHost::startScript(ProcessId id, const Command &command)
{
    const ShellTransfer *transfer = (m_scripted[id] = std::make_unique<ShellTransfer>(command)).get();
    connect(transfer, &ShellTransfer::requested, this, [this, id](const QByteArray &bytes) { write(id, bytes); });
    connect(transfer, &ShellTransfer::progressed, this,
            [this, id](Bytes done) { emit output(id, QByteArray::number(done) + '\n'); });
    connect(transfer, &ShellTransfer::settled, this, [this, id] { stop(id); });
    m_transport->start(id, transfer->script());
}

void CopyingHost::finish(ProcessId id, const Exit &exit)
{
    const Command offered = m_offered.take(id);
    if (offered.isTransfer() && exit.status == noSftpStatus)
        startScript(id, offered);
    else if (const auto transfer = m_scripted.extract(id))
        emit finished(id, transfer.mapped()->conclude(exit));
    else
        emit finished(id, exit);
}

} // namespace cloister
