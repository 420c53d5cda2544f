#include "remote/openssh/OpenSshMaster.h"

#include "base/Text.h"
#include "model/LoginNotices.h"
#include "remote/openssh/OpenSshMessages.h"
#include "remote/ssh/SshRoute.h"
#include "remote/ssh/SshWording.h"

#include <QDeadlineTimer>
#include <QThread>

namespace cloister {

OpenSshMaster::OpenSshMaster(SshConfig config, QStringList publishedFingerprints, AskUser askUser)
    : m_config(std::move(config))
    , m_publishedFingerprints(std::move(publishedFingerprints))
    , m_askUser(std::move(askUser))
{
}

OpenSshMaster::~OpenSshMaster()
{
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    if (m_process.state() != QProcess::NotRunning)
        m_process.waitForFinished(3000);
    m_readinessCheck.kill();
    if (m_readinessCheck.state() != QProcess::NotRunning)
        m_readinessCheck.waitForFinished(1000);
}

Result<void> OpenSshMaster::logIn()
{
    // Long enough for a push to a phone.
    constexpr Seconds silenceLimit = 180s;
    if (auto opened = m_askpass.open(); !opened)
        return opened;
    m_process.setProcessEnvironment(m_askpass.environment());
    m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession
                                       | QProcess::UnixProcessFlag::ResetSignalHandlers);
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setReadChannel(QProcess::StandardError);
    m_process.start("/bin/sh", QStringList{"-c", scriptResource("ssh-master"), "ssh-master", m_askpass.folder(), "ssh"}
                                   + arguments());

    QDeadlineTimer deadline(silenceLimit);
    QDeadlineTimer notice(QDeadlineTimer::Forever);
    while (!isReady()) {
        if (m_process.state() == QProcess::NotRunning)
            return fail(openssh::readFailure(takePrinted(), m_config, !m_answered.isEmpty()));
        if (deadline.hasExpired() || QThread::currentThread()->isInterruptionRequested())
            return fail(ssh::noSession(m_config.hostName, tr("It did not answer in time.")));
        const auto request = m_askpass.nextRequest();
        const qint64 printedBefore = m_process.bytesAvailable();
        // Also reads what was printed before the prompt.
        if (m_process.waitForFinished(20))
            continue;
        if (m_process.bytesAvailable() > printedBefore)
            notice.setRemainingTime(quietBeforeNotice);
        if (!request && !notice.hasExpired())
            continue;
        if (auto shown = request ? answer(*request) : showNotice(); !shown)
            return shown;
        deadline.setRemainingTime(silenceLimit);
        notice = QDeadlineTimer(QDeadlineTimer::Forever);
    }
    connect(&m_process, &QProcess::readyReadStandardError, this, &OpenSshMaster::takePrinted);
    connect(&m_process, &QProcess::finished, this, &OpenSshMaster::ended);
    return {};
}

QString OpenSshMaster::socket() const
{
    return m_askpass.folder() + "/master"_L1;
}

// ssh makes the socket once it has logged in, but answers on it only after LocalCommand, which may have prompts too.
bool OpenSshMaster::isReady()
{
    if (!QFile::exists(socket()))
        return false;
    if (!m_config.isSet("permitlocalcommand"))
        return true;
    if (m_readinessCheck.program().isEmpty())
        m_readinessCheck.start("ssh", throughMaster(socket()) + QStringList{"-O", "check", "master"});
    return m_readinessCheck.state() == QProcess::NotRunning || m_readinessCheck.waitForFinished(1);
}

QStringList OpenSshMaster::arguments() const
{
    // The master runs no command and must stay in the foreground. Only at that log level does ssh tell a server that
    // closed the connection at once from one that did so on seeing the user.
    QStringList options{"ControlPersist=no", "RemoteCommand=none", "RequestTTY=no", "LogLevel=VERBOSE",
                        "SendEnv=LC_CTYPE"};
    // Nobody would be listening to "ask", which ssh also skips when it runs a command.
    options << (m_config.setting("updatehostkeys") == u"true" ? u"UpdateHostKeys=yes"_s : u"UpdateHostKeys=no"_s);
    // A forwarded port may be held by the user's own ssh, or by another copy of Cloister.
    options << "ExitOnForwardFailure=no";
    if (m_config.isSet("forkafterauthentication"))
        options << "ForkAfterAuthentication=no";
    // This only permits it. Each session asks for itself.
    if (!qEnvironmentVariableIsEmpty("DISPLAY"))
        options << "ForwardX11=yes";
    // The time that a jump host's prompts take would count.
    if (m_config.proxyCommand.isEmpty())
        options << u"ConnectTimeout=%1"_s.arg(m_config.connectTimeout.count());

    QStringList words = m_config.arguments() << "-N" << "-M" << "-S" << socket().replace(u'%', "%%"_L1);
    for (const QString &option : std::as_const(options))
        words << "-o" << option;
    return words << "--" << m_config.destination;
}

Result<void> OpenSshMaster::answer(const Askpass::Request &request)
{
    Prompt prompt = openssh::readPrompt(request, takePrinted(), m_config, m_publishedFingerprints);
    const bool isNewHost = prompt.kind == Prompt::Kind::NewHost;
    // Each hop asks for a key's passphrase anew, so only the same question twice running tells of a mistake.
    const bool isRepeated = request.text.contains(u'@')
                                ? m_answered.contains(request.text)
                                : m_config.proxyCommand.isEmpty() && m_answered.endsWith(request.text);
    if (isRepeated) {
        m_answered.clear();
        prompt.isRetry = true;
        prompt.instructions = (prompt.instructions + u'\n' + tryAgainNotice()).trimmed();
    }

    const Answers answers = m_askUser(prompt);
    if (!answers)
        return fail(isNewHost ? ssh::keyNotAccepted(prompt.host, {}, true) : ssh::loginCancelled(prompt.host));
    if (isNewHost) {
        m_askpass.answer("yes");
    } else if (!prompt.questions.isEmpty()) {
        m_answered << request.text;
        m_askpass.answer(answers->value(0));
    }
    return {};
}

// The text is left unread, for a prompt or a failure that follows.
Result<void> OpenSshMaster::showNotice()
{
    const QString printed = withoutControls(decodeText(m_process.peek(64 * KiB)));
    const Prompt prompt = openssh::readPrompt({"none", {}}, printed, m_config, {});
    if (!prompt.instructions.isEmpty() && !m_askUser(prompt))
        return fail(ssh::loginCancelled(prompt.host));
    return {};
}

QString OpenSshMaster::takePrinted()
{
    return withoutControls(decodeText(m_process.readAllStandardError().right(64 * KiB)));
}

} // namespace cloister
