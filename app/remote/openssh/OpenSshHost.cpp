#include "remote/openssh/OpenSshHost.h"

#include "base/Text.h"
#include "remote/openssh/OpenSshMaster.h"
#include "remote/ssh/BusyServer.h"
#include "remote/ssh/SshWording.h"

#include <QRegularExpression>

#include <utility>

namespace cloister {

namespace {

// The master permits these, and each session must ask for them. The master adds SetEnv's variables by itself, which
// keeps their values out of `ps`.
QStringList sessionOptions(const SshConfig &config, const Command &command)
{
    QStringList words;
    if (config.forwardsAgent())
        words << "-A";
    if (command.forwardsX11 || (config.isSet("forwardx11") && !qEnvironmentVariableIsEmpty("DISPLAY")))
        words << "-X";
    const bool isTerminal = command.mode == Command::Mode::Terminal;
    const QStringList sent = config.variablesToSend(isTerminal);
    for (const QString &variable : sent)
        words << "-o" << "SendEnv="_L1 + variable.section(u'=', 0, 0);
    if (!isTerminal)
        return words;

    // TERM goes with the request for a terminal, which the master takes from here.
    QStringList variables = config.settings.value("setenv").filter(QRegularExpression(R"(^TERM=\S+$)"));
    if (sent.filter(QRegularExpression("^LC_CTYPE=")).isEmpty())
        variables << ssh::terminalLocale;
    if (!variables.isEmpty())
        words << "-o" << "SetEnv="_L1 + variables.join(u' ');
    return words << "-tt";
}

} // namespace

OpenSshHost::OpenSshHost(const SshRoute &route, QStringList publishedFingerprints, AskUser askUser)
    : m_config(route.config)
    , m_publishedFingerprints(std::move(publishedFingerprints))
    , m_askUser(std::move(askUser))
    , m_socket(route.openMaster)
{
    for (const auto signal : {&Host::output, &Host::errorOutput}) {
        connect(&m_clients, signal, this, [this, signal](ProcessId id, const QByteArray &bytes) {
            m_silent.remove(id);
            emit(this->*signal)(id, bytes);
        });
    }
    connect(&m_clients, &Host::finished, this, &OpenSshHost::finish);
}

OpenSshHost::~OpenSshHost()
{
    m_clients.disconnect(this);
}

void OpenSshHost::open()
{
    if (m_socket.isEmpty()) {
        if (const auto loggedIn = retryWhileServerIsBusy([this] { return startMaster(); }, m_config, m_askUser);
            !loggedIn) {
            emit closed(loggedIn.error());
            return;
        }
    }
    emit opened();
}

Result<void> OpenSshHost::startMaster()
{
    auto master = std::make_unique<OpenSshMaster>(m_config, m_publishedFingerprints, m_askUser);
    return master->logIn().map([this, &master] {
        m_master = std::move(master);
        m_socket = m_master->socket();
        connect(m_master.get(), &OpenSshMaster::ended, this, &OpenSshHost::lose);
    });
}

void OpenSshHost::start(ProcessId id, const Command &command)
{
    m_silent.insert(id, command.mode);
    m_clients.start(id, {.program = "ssh",
                         .arguments = clientArguments(command),
                         .mode = command.mode == Command::Mode::Tunnel ? Command::Mode::Stream : command.mode,
                         .terminalSize = command.terminalSize,
                         .socket = command.socket});
}

void OpenSshHost::stop(ProcessId id)
{
    m_silent.remove(id);
    m_clients.stop(id);
}

QStringList OpenSshHost::clientArguments(const Command &command) const
{
    QStringList words = throughMaster(m_socket) << "-q" << "-e" << "none";
    if (command.mode == Command::Mode::Tunnel)
        words << "-W" << u"[%1]:%2"_s.arg(command.arguments.value(0), command.arguments.value(1));
    else
        words << sessionOptions(m_config, command);
    words << "--" << m_config.hostName;
    if (command.mode != Command::Mode::Tunnel && !command.program.isEmpty())
        words << ssh::lineForAnyShell(command);
    return words;
}

void OpenSshHost::finish(ProcessId id, const Exit &exit)
{
    constexpr int sshErrorStatus = 255;
    const bool wasSilent = m_silent.contains(id);
    const Command::Mode mode = m_silent.take(id);
    if (exit.status == sshErrorStatus && !isMasterRunning(m_socket))
        lose();
    else
        emit finished(id, exit.status == sshErrorStatus && wasSilent ? ssh::channelRefused(mode) : exit);
}

void OpenSshHost::lose()
{
    if (!std::exchange(m_lost, true))
        emit closed(ssh::connectionLost(m_config.hostName));
}

} // namespace cloister
