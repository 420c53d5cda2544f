#include "cluster/terminal/LoginTerminal.h"

#include "remote/hosts/RealHosts.h"

namespace cloister {

LoginTerminal::LoginTerminal(QObject *parent)
    : QObject(parent)
    , m_connection(makeSshClient)
{
    connect(&m_connection, &Connection::opened, this, &LoginTerminal::startShell);
    connect(&m_connection, &Connection::closed, this, [this](const Failure &why) {
        if (!m_shell)
            emit ended(why.text());
    });
}

void LoginTerminal::start(const Site &site, const Prompter &prompter)
{
    m_connection.open(site, prompter);
}

void LoginTerminal::write(const QByteArray &bytes)
{
    if (m_shell)
        m_shell->write(bytes);
}

void LoginTerminal::resize(QSize size)
{
    m_size = size;
    if (m_shell)
        m_shell->resize(size);
}

void LoginTerminal::startShell()
{
    m_shell = m_connection.start({.mode = Command::Mode::Terminal, .timeLimit = 0s, .terminalSize = m_size}, this);
    connect(m_shell, &Process::output, this, &LoginTerminal::output);
    connect(m_shell, &Process::finished, this, [this](const Exit &exit) {
        m_connection.close();
        emit ended(tr("This terminal has ended: %1").arg(exit.text()));
    });
}

} // namespace cloister
