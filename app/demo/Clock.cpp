#include "demo/Clock.h"

#include "demo/shell/Interpreter.h"
#include "demo/slurm/BackgroundJobs.h"
#include "demo/slurm/Scheduler.h"

namespace cloister::demo {

namespace {

// Only while someone looks on, or has done lately, does the clock run fast.
qint64 clockAt(Simulation &simulation, qint64 realMilliseconds)
{
    constexpr qint64 lately = 600;
    const qint64 speed = std::max(1, simulation.settings.speed);
    const qint64 time = simulation.anchor + (realMilliseconds - simulation.realAnchor * 1000) * speed / 1000;
    const qint64 unseen = (time - simulation.now) / speed;
    if (time >= simulation.now && (speed == 1 || unseen <= lately))
        return time;
    // The real clock may also have been set back.
    simulation.anchor = simulation.now + (unseen > lately ? lately * speed + unseen - lately : 0);
    simulation.realAnchor = simulation.realNow;
    return simulation.anchor;
}

void playUntil(Simulation &simulation, qint64 time, qint64 crowdFrom)
{
    for (;;) {
        const qint64 from = std::max(simulation.now, crowdFrom);
        const qint64 tick = from - (from - simulation.origin) % tickLength + tickLength;
        const qint64 next = std::min(tick, nextEvent(simulation));
        if (next > time)
            break;
        simulation.now = next;
        runDueJobs(simulation);
        if (next == tick)
            advanceOthersJobs(simulation);
    }
    simulation.now = time;
    runDueJobs(simulation);
}

} // namespace

void advanceTo(Simulation &simulation, qint64 realMilliseconds)
{
    simulation.realNow = realMilliseconds / 1000;
    const qint64 time = clockAt(simulation, realMilliseconds);
    if (simulation.origin == 0)
        simulation.origin = time;
    if (simulation.isPod) {
        simulation.now = time;
        return;
    }
    // Nobody saw what other people did during a long absence, so only the user's own jobs are played.
    const bool wasAway = time - simulation.now > 12 * anHour;
    playUntil(simulation, time, wasAway ? time : simulation.now);
    if (wasAway)
        addStartingJobs(simulation);
}

} // namespace cloister::demo
