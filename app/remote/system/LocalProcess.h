#pragma once

#include "base/Command.h"

#include <QProcess>
#include <QSocketNotifier>

namespace cloister {

// A child process in a session of its own, on pipes or on a pseudo-terminal.
class LocalProcess : public QObject
{
    Q_OBJECT

public:
    LocalProcess();
    ~LocalProcess() override;

    void start(const Command &command);
    void write(const QByteArray &bytes);
    void resize(QSize size) const;
    void hangUp();

signals:
    void output(const QByteArray &bytes);
    void errorOutput(const QByteArray &bytes);
    void finished(const cloister::Exit &exit);

private:
    void startOnTerminal(const Command &command);
    bool readTerminal();
    void writeTerminal();

    QProcess m_process;
    int m_terminal = -1;
    QSocketNotifier m_readable{QSocketNotifier::Read};
    QSocketNotifier m_writable{QSocketNotifier::Write};
    QByteArray m_unwritten;
};

} // namespace cloister
