#include "demo/shell/Interpreter.h"
#include "demo/slurm/Scheduler.h"

namespace cloister::demo {

namespace {

void continueScript(Simulation &simulation, qint64 id)
{
    // A copy, since its commands may change the list of jobs.
    BatchRun run = simulation.runs.value(QString::number(id));
    if (!run.works.isEmpty())
        finishWork(simulation, run.session, run.works.last());
    const Pause pause = resume(simulation, run.session);
    run.works << Work{.firstWords = pause.text, .started = simulation.now};
    if (pause.work)
        run.works << *pause.work;
    simulation.runs.insert(QString::number(id), run);
    if (SimJob *job = simulation.find(id); job && job->isRunning() && !pause.work)
        completeJob(simulation, *job, run.session.status);
}

} // namespace

void runDueJobs(Simulation &simulation)
{
    QList<qint64> due;
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        const qint64 time = job.isRunning() ? nextBatchStep(simulation, job) : 0;
        if (time > 0 && time <= std::min(simulation.now, job.plannedEnd()))
            due << job.id;
    }
    for (const qint64 id : std::as_const(due))
        continueScript(simulation, id);
    schedule(simulation);
}

} // namespace cloister::demo
