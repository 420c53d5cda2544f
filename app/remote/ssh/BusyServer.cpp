#include "remote/ssh/BusyServer.h"

#include "model/LoginNotices.h"

#include <QDeadlineTimer>
#include <QRandomGenerator>
#include <QThread>

namespace cloister {

namespace {

// With 30 people at their prompts, sshd's default turns away 45% of newcomers, so under 1 in 10,000 is left out.
constexpr int mostTries = 12;
constexpr int longestPauseFactor = 12;

// False if the login was cancelled meanwhile.
bool pauseAbout(std::chrono::milliseconds time)
{
    // Those who were turned away together must not come back together.
    const double jitter = 0.5 + QRandomGenerator::global()->generateDouble();
    const QDeadlineTimer end(std::chrono::duration_cast<std::chrono::milliseconds>(time * jitter));
    while (!end.hasExpired() && !QThread::currentThread()->isInterruptionRequested())
        QThread::sleep(std::min<std::chrono::nanoseconds>(end.remainingTimeAsDuration(), 100ms));
    return !QThread::currentThread()->isInterruptionRequested();
}

} // namespace

Result<void> retryWhileServerIsBusy(const std::function<Result<void>()> &logIn, const SshConfig &config,
                                    const AskUser &askUser, std::chrono::milliseconds firstPause)
{
    const Prompt notice{.host = config.login(), .instructions = busyNotice(), .isBusyNotice = true};
    std::chrono::milliseconds pause = firstPause;
    for (int tries = 1;; ++tries) {
        Result<void> outcome = logIn();
        if (outcome || outcome.error().kind != Failure::Kind::ServerBusy || tries == mostTries)
            return outcome;
        if ((tries == 1 && !askUser(notice)) || !pauseAbout(pause))
            return outcome;
        pause = std::min(2 * pause, longestPauseFactor * firstPause);
    }
}

} // namespace cloister
