#include "demo/DemoHost.h"

#include "base/Text.h"
#include "demo/DemoFiles.h"
#include "demo/common/ToolErrors.h"
#include "demo/openshift/OpenShiftHost.h"
#include "demo/shell/Commands.h"
#include "demo/tools/Tools.h"

#include <memory>

namespace cloister::demo {

DemoHost::DemoHost(const QString &name, const Simulation &start)
    : m_site(name + ".json"_L1, start)
{
}

DemoHost::~DemoHost()
{
    for (const ProcessId id : m_programs.keys())
        DemoHost::stop(id);
}

void DemoHost::start(ProcessId id, const Command &command)
{
    if (Program *program = makeProgram(m_site, command).release()) {
        program->setParent(this);
        m_programs.insert(id, program);
        connect(program, &Program::printed, this, [this, id](const QString &text) { emit output(id, text.toUtf8()); });
        connect(program, &Program::finished, this, [this, id](int status) { finish(id, status); });
        program->start();
        return;
    }

    if (command.mode == Command::Mode::Files) {
        m_site.visit([&command](Simulation &simulation) {
            DemoFiles files(simulation);
            command.fileWork(files);
        });
        emit finished(id, {});
        return;
    }

    Output result = unknownCommand(command.program);
    m_site.visit([&](Simulation &simulation) {
        result = command.program == u"demo" ? demoCommand(simulation, command)
                                            : answer(simulation, command).value_or(result);
    });
    emit output(id, result.standardOutput.toUtf8());
    emit errorOutput(id, result.standardError.toUtf8());
    emit finished(id, result.exit);
}

void DemoHost::write(ProcessId id, const QByteArray &bytes)
{
    if (Program *program = m_programs.value(id))
        program->receive(bytes);
}

void DemoHost::resize(ProcessId id, QSize size)
{
    if (Program *program = m_programs.value(id))
        program->resize(size);
}

void DemoHost::stop(ProcessId id)
{
    if (Program *program = m_programs.value(id))
        program->hangUp();
    finish(id, 143);
}

void DemoHost::finish(ProcessId id, int status)
{
    if (Program *program = m_programs.take(id)) {
        program->disconnect(this);
        program->deleteLater();
        emit finished(id, {.status = status});
    }
}

std::unique_ptr<Host> makeHost(const Site &site)
{
    if (site.isKubernetes())
        return std::make_unique<OpenShiftHost>();
    if (site.scheduler == Site::noScheduler)
        return std::make_unique<DemoHost>("demo-ipu", startingPod());
    return std::make_unique<DemoHost>("demo", Simulation());
}

} // namespace cloister::demo
