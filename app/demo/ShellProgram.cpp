#include "demo/ShellProgram.h"

#include "demo/SlurmTools.h"
#include "demo/SystemTools.h"
#include "model/Text.h"

#include <utility>

namespace cloister::demo {

void ShellProgram::start()
{
    m_jobCheck.callOnTimeout(this, &ShellProgram::followJob);
    LineShell::start();
    if (command().program == u"srun") {
        enterJob(Options::parse(command().arguments).values["jobid"].toLongLong());
        return;
    }
    if (command().program == u"ssh")
        m_node = command().arguments.last();
    const QString &script = command().script;
    if (script.isEmpty()) {
        prompt();
        return;
    }
    const QString startUp = scriptSetting(script, "export START_UP").value(0);
    if (startUp.endsWith("\nexit\n"_L1))
        m_jobLines = startUp.split(u'\n', Qt::SkipEmptyParts).last(2);
    startJob(splitCommand(QStringView(script).sliced(script.lastIndexOf("\nsrun "_L1) + 1)).mid(1));
}

void ShellProgram::hangUp()
{
    if (m_jobId != 0 && !m_isVisitor)
        leaveJob("CANCELLED", 129);
}

void ShellProgram::type(QChar key)
{
    if (key == u'\x03' && m_waiting) {
        print(u"^Csrun: Job allocation %1 has been revoked\n"_s.arg(m_jobId));
        leaveJob("CANCELLED", 1);
    } else if (!m_waiting) {
        LineShell::type(key);
    }
}

void ShellProgram::execute(const QStringList &words)
{
    if (words.value(0) == u"exit") {
        if (m_jobId != 0 && (!m_isVisitor || command().arguments.contains(u"attach-shell")))
            leaveJob("COMPLETED", 0);
        else
            emit finished(0);
    } else if (words.value(0) == u"srun" && m_jobId == 0) {
        startJob(words.sliced(1));
    } else {
        if (!words.isEmpty())
            print(answerLine(words));
        prompt();
    }
}

QString ShellProgram::answerLine(const QStringList &words)
{
    const QString &name = words.first();
    if (name == u"nvidia-smi")
        return gpuTable();

    QString text = answerSimply(words, "nvidia-smi, python, squeue, sinfo, srun, scancel");
    world().visit([&](Simulation &simulation) {
        if (name.startsWith("python"_L1)) {
            SimJob *job = simulation.find(m_jobId);
            text = job ? u"Pretending to train in the background. Watch the GPUs page.\n"_s
                       : u"Start a job first: the login node is shared by everyone.\n"_s;
            if (job)
                job->load = 88;
        } else if (QStringList{"squeue", "sinfo", "scancel", "scontrol"}.contains(name)) {
            const Output output =
                answer(simulation, {.program = name, .arguments = words.sliced(1)}).value_or(Output());
            text = output.standardOutput + output.standardError;
        }
    });
    return text;
}

QString ShellProgram::gpuTable()
{
    QString text = "GPU  Name                  Temp       Power           Memory-Usage  GPU-Util\n";
    world().visit([&](Simulation &simulation) {
        const SimJob *job = simulation.find(m_jobId);
        const QList<int> indices = job ? job->placement.value(m_node) : QList<int>{0, 1, 2, 3};
        if (indices.isEmpty())
            text = "No devices were found\n";
        const SimDevices gpus = gpusOf(m_node, job, simulation.now);
        for (const int index : indices) {
            const SimReading now = simReading(gpus.model, index, gpus.loads[index], gpus.time);
            text += u"%1  %2  %3C  %4W  %5MiB / %6MiB  %7%\n"_s.arg(index, 3)
                        .arg(gpus.model, -20)
                        .arg(now.temperature, 3)
                        .arg(now.power, 9, 'f', 2)
                        .arg(now.memoryUsed, 7)
                        .arg(now.memoryTotal, 5)
                        .arg(now.utilisation, 7);
        }
    });
    return text;
}

void ShellProgram::startJob(const QStringList &arguments)
{
    const Options options = Options::parse(arguments);
    if (!options.values.contains("pty"))
        m_jobLines = {shellJoin(options.rest), "exit"};
    SimJob job = requestedJob(options);
    job.load = 0;
    job.isInteractive = true;
    QString refusal;
    world().visit([&](Simulation &simulation) {
        job.notBefore = simulation.now + 1;
        if (const auto valid = simulation.validate(job))
            m_jobId = simulation.submit(job);
        else
            refusal = valid.error().message;
    });
    if (m_jobId == 0) {
        print(u"srun: error: Unable to allocate resources: %1\n"_s.arg(refusal));
        leaveJob({}, 1);
        return;
    }
    print(u"srun: job %1 queued and waiting for resources\n"_s.arg(m_jobId));
    m_waiting = true;
    m_jobCheck.start(500ms);
}

void ShellProgram::enterJob(qint64 id)
{
    m_isVisitor = true;
    m_jobId = id;
    world().visit([this](Simulation &simulation) {
        if (const SimJob *job = simulation.find(m_jobId))
            m_node = job->placement.keys().value(0);
    });
    m_jobCheck.start(500ms);
    prompt();
}

void ShellProgram::followJob()
{
    SimJob job{.state = "CANCELLED"};
    world().visit([&](Simulation &simulation) {
        if (const SimJob *found = simulation.find(m_jobId))
            job = *found;
    });
    if (!job.isActive()) {
        print("\nsrun: Job step aborted: Waiting up to 32 seconds for job step to finish.\n");
        leaveJob({}, 137);
    } else if (job.isRunning() && std::exchange(m_waiting, false)) {
        m_node = job.placement.firstKey();
        print(u"srun: job %1 has been allocated resources\n"_s.arg(m_jobId));
        if (m_jobLines.isEmpty()) {
            prompt();
            return;
        }
        if (const QStringList words = splitCommand(m_jobLines.first()); !words.isEmpty())
            print(answerLine(words));
        leaveJob("COMPLETED", 0);
    }
}

void ShellProgram::leaveJob(const QString &state, int status)
{
    world().visit([&](Simulation &simulation) {
        if (SimJob *job = simulation.find(m_jobId); job && job->isActive())
            simulation.end(*job, state);
    });
    m_jobCheck.stop();
    m_jobId = 0;
    m_waiting = false;
    m_node = demoLoginNode;
    m_jobLines.clear();
    if (command().script.isEmpty() && !m_isVisitor)
        prompt();
    else
        emit finished(status);
}

} // namespace cloister::demo
