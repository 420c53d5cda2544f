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

// Stands for gpu-monitor, in a job's step or on the login node.
class MonitorProgram : public Program
{
public:
    using Program::Program;

    void receive(const QByteArray &bytes) override;
};

// `demo --watch`, which prints a line that names what has changed, whoever changed it.
class WatchProgram : public Program
{
public:
    using Program::Program;
    void start() override;

private:
    void look();

    QMap<QString, size_t> m_seen;
};

// Stands for read-log.
class LogProgram : public Program
{
public:
    using Program::Program;
    void start() override;

private:
    void printNews();

    qsizetype m_printed = 0;
};

// Stands for a tunnel to JupyterLab, with a page that says so.
class NotebookProgram : public Program
{
public:
    using Program::Program;
    void receive(const QByteArray &bytes) override;
};

// Stands for follow-build.
class BuildProgram : public Program
{
public:
    using Program::Program;

    void start() override;

private:
    void printNext();

    SimBuild m_build;
    qsizetype m_printed = 0;
};

} // namespace cloister::demo
