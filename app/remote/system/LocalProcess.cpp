#include "remote/system/LocalProcess.h"

#include "base/Text.h"
#include "remote/system/Sockets.h"

#include <QDir>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace cloister {

namespace {

// Inside a job, as on many visualisation nodes, Slurm's variables would turn each new job into a step of that one.
QProcessEnvironment environmentOutsideJob()
{
    static const QStringList kept{"SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_CLUSTERS", "SLURM_JWT"};
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!environment.contains("SLURM_JOB_ID"))
        return environment;
    for (const QString &name : environment.keys()) {
        if (name.startsWith("SLURM_"_L1) && !kept.contains(name))
            environment.remove(name);
    }
    return environment;
}

} // namespace

LocalProcess::LocalProcess()
{
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { emit output(m_process.readAllStandardOutput()); });
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { emit errorOutput(m_process.readAllStandardError()); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            emit finished({.kind = Exit::Kind::Lost, .reason = m_process.errorString()});
    });
    connect(&m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        while (m_terminal >= 0 && readTerminal()) {
        }
        emit finished({.status = status == QProcess::CrashExit ? 128 + code : code});
    });
    connect(&m_readable, &QSocketNotifier::activated, this, &LocalProcess::readTerminal);
    connect(&m_writable, &QSocketNotifier::activated, this, &LocalProcess::writeTerminal);
}

LocalProcess::~LocalProcess()
{
    m_process.disconnect(this);
    hangUp();
    if (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(2000)) {
        m_process.kill();
        m_process.waitForFinished(1000);
    }
}

void LocalProcess::start(const Command &command)
{
    QProcessEnvironment environment = environmentOutsideJob();
    if (command.program.isEmpty()) {
        m_process.setProgram(environment.value("SHELL", "/bin/sh"));
        m_process.setArguments({"-l"});
    } else {
        m_process.setProgram("bash");
        // bash reads ~/.bashrc if its input is a socket.
        m_process.setArguments({"--norc", "-c", command.shellLine()});
    }
    if (QDir::home().exists())
        m_process.setWorkingDirectory(QDir::homePath());
    m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession
                                       | QProcess::UnixProcessFlag::ResetSignalHandlers);
    if (command.mode == Command::Mode::Terminal)
        environment.insert("TERM", "xterm-256color");
    m_process.setProcessEnvironment(environment);
    if (command.socket)
        os::useAsInputAndOutput(*command.socket, m_process);

    if (command.mode == Command::Mode::Terminal)
        startOnTerminal(command);
    else
        m_process.start();
}

void LocalProcess::startOnTerminal(const Command &command)
{
    m_terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    const bool ready = m_terminal >= 0 && grantpt(m_terminal) == 0 && unlockpt(m_terminal) == 0;
    const int childEnd = ready ? ::open(ptsname(m_terminal), O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (childEnd < 0) {
        emit finished({.kind = Exit::Kind::Lost, .reason = tr("no terminal is free: %1").arg(qt_error_string())});
        return;
    }
    fcntl(m_terminal, F_SETFL, O_NONBLOCK);
    resize(command.terminalSize);
    m_readable.setSocket(m_terminal);
    m_writable.setSocket(m_terminal);
    m_readable.setEnabled(true);

    m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers);
    m_process.setChildProcessModifier([childEnd] {
        setsid();
        ioctl(childEnd, TIOCSCTTY, 0);
        for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            dup2(childEnd, standard);
    });
    m_process.start();
    ::close(childEnd);
}

void LocalProcess::write(const QByteArray &bytes)
{
    if (m_terminal >= 0) {
        m_unwritten += bytes;
        writeTerminal();
    } else if (m_process.state() != QProcess::NotRunning) {
        m_process.write(bytes);
    }
}

void LocalProcess::resize(QSize size) const
{
    const winsize cells{.ws_row = static_cast<ushort>(size.height()), .ws_col = static_cast<ushort>(size.width())};
    if (m_terminal >= 0)
        ioctl(m_terminal, TIOCSWINSZ, &cells);
}

void LocalProcess::hangUp()
{
    if (m_terminal >= 0) {
        m_readable.setEnabled(false);
        m_writable.setEnabled(false);
        ::close(std::exchange(m_terminal, -1));
    }
    if (m_process.processId() > 0)
        ::kill(static_cast<pid_t>(m_process.processId()), SIGHUP);
}

bool LocalProcess::readTerminal()
{
    std::array<char, 16384> buffer{};
    const ssize_t size = ::read(m_terminal, buffer.data(), buffer.size());
    if (size > 0)
        emit output(QByteArray(buffer.data(), size));
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        m_readable.setEnabled(false);
    return size > 0;
}

void LocalProcess::writeTerminal()
{
    const ssize_t size = ::write(m_terminal, m_unwritten.constData(), static_cast<size_t>(m_unwritten.size()));
    if (size >= 0)
        m_unwritten.remove(0, size);
    else if (errno != EAGAIN && errno != EINTR)
        m_unwritten.clear();
    m_writable.setEnabled(!m_unwritten.isEmpty());
}

} // namespace cloister
