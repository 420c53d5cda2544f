#pragma once

#include "demo/Programs.h"
#include "model/Site.h"
#include "remote/Host.h"

namespace cloister::demo {

// A simulated cluster or POD. It answers commands by name, with text in the real tools' formats.
class DemoHost : public Host
{
    Q_OBJECT

public:
    // Its state is kept under `name`.
    DemoHost(const QString &name, const Simulation &start);
    ~DemoHost() override;

    void start(ProcessId id, const Command &command) override;
    void write(ProcessId id, const QByteArray &bytes) override;
    void resize(ProcessId id, QSize size) override;
    void stop(ProcessId id) override;

private:
    void finish(ProcessId id, int status);

    SavedSimulation m_site;
    QHash<ProcessId, Program *> m_programs;
};

// The simulation that a simulated site stands for.
std::unique_ptr<Host> makeHost(const Site &site);

} // namespace cloister::demo
