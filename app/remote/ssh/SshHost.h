#pragma once

#include "remote/Connection.h"
#include "remote/ssh/SshConfig.h"
#include "remote/ssh/X11.h"

#include <QSocketNotifier>

#include <map>

namespace cloister {

class SshChannel;
class SshSession;

// One SSH login through libssh2. Each command takes one of the server's sessions.
class SshHost : public Host
{
    Q_OBJECT

public:
    SshHost(SshConfig config, QStringList publishedFingerprints, AskUser askUser);
    ~SshHost() override;

    // Comes before open(), so that the system's ssh can take over if this fails. Blocks.
    Result<void> logIn();
    // Whether that failed for lack of algorithms in common. Then nothing was asked or offered.
    bool isIncompatible() const;

    void open() override;
    void start(ProcessId id, const Command &command) override;
    void write(ProcessId id, const QByteArray &bytes) override;
    void resize(ProcessId id, QSize size) override;
    void stop(ProcessId id) override;

private:
    Result<void> tryToLogIn();
    void withChannel(ProcessId id, const std::function<void(SshChannel &)> &action);
    void pump();
    bool stepChannels();
    void adoptX11Channels();
    void report();
    void lose();

    SshConfig m_config;
    QStringList m_publishedFingerprints;
    AskUser m_askUser;
    std::unique_ptr<SshSession> m_session;
    std::map<ProcessId, std::unique_ptr<SshChannel>> m_channels;
    std::optional<X11Display> m_display;
    std::map<ProcessId, std::unique_ptr<X11Relay>> m_x11Relays;
    ProcessId m_lastX11Id = -100; // Below any ID that a caller uses
    std::optional<ProcessId> m_opening;
    std::optional<ProcessId> m_sending;
    QSocketNotifier m_readable{QSocketNotifier::Read};
    QSocketNotifier m_writable{QSocketNotifier::Write};
    QTimer m_pumpSoon;
    bool m_lost = false;
};

} // namespace cloister
