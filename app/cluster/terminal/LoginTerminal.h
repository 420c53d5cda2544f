#pragma once

#include "remote/Connection.h"

namespace cloister {

// A login of its own that only runs the user's shell on a terminal, as ssh would. A site may want one before it allows
// anything else, to change a password or show a QR code.
class LoginTerminal : public QObject
{
    Q_OBJECT

public:
    explicit LoginTerminal(QObject *parent = nullptr);

    const Connection &connection() const { return m_connection; }
    void start(const Site &site, const Prompter &prompter);
    void write(const QByteArray &bytes);
    void resize(QSize size);

signals:
    void output(const QByteArray &bytes);
    void ended(const QString &how);

private:
    void startShell();

    Connection m_connection;
    Process *m_shell = nullptr;
    QSize m_size{80, 24};
};

} // namespace cloister
