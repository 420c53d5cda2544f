#pragma once

#include "demo/SavedSimulation.h"

#include <QObject>
#include <QTimer>

namespace cloister::demo {

// A simulated command that goes on for a while.
class Program : public QObject
{
    Q_OBJECT

public:
    Program(SavedSimulation &site, Command command);

    virtual void start() {}
    virtual void receive(const QByteArray & /*bytes*/) {}
    virtual void resize(QSize /*size*/) {}
    virtual void hangUp() {}

signals:
    void printed(const QString &text);
    void finished(int status);

protected:
    SavedSimulation &site() const { return m_site; }
    const Command &command() const { return m_command; }
    // Calls `action` now, and then at that interval.
    void repeat(std::chrono::milliseconds interval, const std::function<void()> &action);

private:
    SavedSimulation &m_site;
    Command m_command;
    QTimer m_timer;
};

// Null for a command that ends at once.
std::unique_ptr<Program> makeProgram(SavedSimulation &site, const Command &command);

} // namespace cloister::demo
