#include "remote/ssh/SshHost.h"

#include "remote/ssh/BusyServer.h"
#include "remote/ssh/SshChannel.h"
#include "remote/ssh/SshLogin.h"
#include "remote/ssh/SshWording.h"

#include <future>

namespace cloister {

SshHost::SshHost(SshConfig config, QStringList publishedFingerprints, AskUser askUser)
    : m_config(std::move(config))
    , m_publishedFingerprints(std::move(publishedFingerprints))
    , m_askUser(std::move(askUser))
{
    m_pumpSoon.setSingleShot(true);
    m_pumpSoon.callOnTimeout(this, &SshHost::pump);
    connect(&m_readable, &QSocketNotifier::activated, this, &SshHost::pump);
    connect(&m_writable, &QSocketNotifier::activated, this, &SshHost::pump);
}

SshHost::~SshHost() = default;

Result<void> SshHost::logIn()
{
    return retryWhileServerIsBusy([this] { return tryToLogIn(); }, m_config, m_askUser);
}

bool SshHost::isIncompatible() const
{
    return m_session && m_session->isIncompatible();
}

void SshHost::open()
{
    m_readable.setSocket(m_session->descriptor());
    m_writable.setSocket(m_session->descriptor());
    emit opened();
}

Result<void> SshHost::tryToLogIn()
{
    // ssh-keygen runs while the server gets ready.
    auto lookUp = std::async(std::launch::async, &KnownHosts::lookUp, m_config);
    m_session = std::make_unique<SshSession>();
    if (auto connected = m_session->connect(m_config); !connected)
        return connected;
    const auto knownHosts = lookUp.get();
    if (!knownHosts)
        return fail(knownHosts.error());
    const auto key = m_session->handshake(m_config, knownHosts->preferredAlgorithms());
    if (!key)
        return fail(key.error());
    if (auto trusted = knownHosts->verify(*key, m_publishedFingerprints, m_askUser); !trusted)
        return trusted;
    return SshLogin(*m_session, m_config, m_askUser).run();
}

void SshHost::start(ProcessId id, const Command &command)
{
    if (command.forwardsX11 && !m_display) {
        m_display = X11Display::find();
        m_session->allowX11();
    }
    // Each variable costs a round trip, and a transfer runs nothing of the user's.
    const QStringList variables =
        command.socket ? QStringList() : m_config.variablesToSend(command.mode == Command::Mode::Terminal);
    m_channels[id] = std::make_unique<SshChannel>(m_session->handle(), command, variables,
                                                  m_display.value_or(X11Display()).lentCookie);
    if (const NonBlockingSocket *socket = m_channels[id]->socket())
        connect(socket, &NonBlockingSocket::ready, this, [this] { m_pumpSoon.start(0); });
    m_pumpSoon.start(0);
}

void SshHost::write(ProcessId id, const QByteArray &bytes)
{
    withChannel(id, [&](SshChannel &channel) { channel.write(bytes); });
}

void SshHost::resize(ProcessId id, QSize size)
{
    withChannel(id, [size](SshChannel &channel) { channel.resize(size); });
}

void SshHost::stop(ProcessId id)
{
    withChannel(id, &SshChannel::stop);
}

void SshHost::withChannel(ProcessId id, const std::function<void(SshChannel &)> &action)
{
    if (const auto found = m_channels.find(id); found != m_channels.end()) {
        action(*found->second);
        m_pumpSoon.start(0);
    }
}

// Any call may read packets meant for other channels, so all are stepped until a whole round reads nothing.
void SshHost::pump()
{
    if (m_lost)
        return;
    constexpr int roundsBeforeYielding = 16;
    bool busy = true;
    for (int round = 0; busy && round < roundsBeforeYielding; ++round) {
        const quint64 receivedBefore = m_session->bytesReceived();
        busy = stepChannels() || m_session->bytesReceived() != receivedBefore;
        adoptX11Channels();
        if (m_lost || m_session->hasEnded()) {
            lose();
            return;
        }
    }
    m_writable.setEnabled(m_sending.has_value());
    m_readable.setEnabled(!m_sending && !m_channels.empty());
    if (busy && !m_sending)
        m_pumpSoon.start(0);
    report();
}

bool SshHost::stepChannels()
{
    bool progressed = false;
    for (const auto &[id, channel] : m_channels) {
        // A half-sent packet must be finished by the call that began it, before any other call.
        if ((m_sending && m_sending != id) || (channel->isOpening() && m_opening && m_opening != id)
            || channel->isDone())
            continue;
        const bool wasSending = m_sending.has_value();
        const bool wasOpening = channel->isOpening();
        const SshChannel::Progress progress = channel->step();
        m_lost = progress == SshChannel::Progress::SessionLost;
        if (wasOpening)
            m_opening = channel->isOpening() ? std::optional(id) : std::nullopt;
        const bool blocked = progress == SshChannel::Progress::None && m_session->isSending();
        m_sending = blocked ? std::optional(id) : std::nullopt;
        if (m_lost || blocked)
            return false;
        progressed |= wasSending || progress == SshChannel::Progress::Some;
    }
    return progressed;
}

void SshHost::adoptX11Channels()
{
    for (LIBSSH2_CHANNEL *opened : m_session->takeX11Channels()) {
        const ProcessId id = --m_lastX11Id;
        m_channels[id] = std::make_unique<SshChannel>(m_session->handle(), opened);
        const X11Relay *relay = (m_x11Relays[id] = std::make_unique<X11Relay>(m_display.value_or(X11Display()))).get();
        connect(relay, &X11Relay::received, this, [this, id](const QByteArray &bytes) { write(id, bytes); });
        connect(relay, &X11Relay::closed, this, [this, id] { stop(id); });
        m_pumpSoon.start(0);
    }
}

void SshHost::report()
{
    for (auto entry = m_channels.begin(); entry != m_channels.end();) {
        const ProcessId id = entry->first;
        SshChannel &channel = *entry->second;
        if (const auto relay = m_x11Relays.find(id); relay != m_x11Relays.end())
            relay->second->write(channel.takeOutput());
        else if (const QByteArray bytes = channel.takeOutput(); !bytes.isEmpty())
            emit output(id, bytes);
        if (const QByteArray bytes = channel.takeErrors(); !bytes.isEmpty())
            emit errorOutput(id, bytes);
        if (!channel.isDone()) {
            ++entry;
            continue;
        }
        const Exit exit = channel.exit();
        entry = m_channels.erase(entry);
        if (m_x11Relays.erase(id) == 0)
            emit finished(id, exit);
    }
}

void SshHost::lose()
{
    m_lost = true;
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    report();
    emit closed(ssh::connectionLost(m_config.hostName));
}

} // namespace cloister
