#include "cluster/apps/AppWording.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/wording/JobWording.h"

#include <QRegularExpression>

namespace cloister {

QString appStateText(const RunningApp &app, const std::optional<Job> &job)
{
    switch (app.state()) {
    case RunningApp::State::Waiting:
        return job && job->isWaiting() ? Tr::tr("Waiting: %1").arg(progressText(*job)) : Tr::tr("Waiting for its job");
    case RunningApp::State::Starting:
        return Tr::tr("Starting…");
    case RunningApp::State::Ready:
        return Tr::tr("Ready");
    case RunningApp::State::Reconnecting:
        return Tr::tr("Reconnecting…");
    case RunningApp::State::Unreachable:
        return Tr::tr("Cannot be reached");
    case RunningApp::State::Failed:
        return Tr::tr("Failed");
    case RunningApp::State::Ended:
        break;
    }
    return Tr::tr("Ended");
}

bool isDrawnInSoftware(const RunningApp &app)
{
    static const QRegularExpression software("llvmpipe|softpipe|swrast|software|SWR",
                                             QRegularExpression::CaseInsensitiveOption);
    return app.record().value_or(AppRecord()).renderer.value_or(QString()).contains(software);
}

QString rendererText(const RunningApp &app)
{
    const auto renderer = app.record().value_or(AppRecord()).renderer;
    if (!renderer)
        return {};
    if (renderer->isEmpty())
        return Tr::tr("3D may be slow. Cloister cannot check, because glxinfo does not work on the node");
    const QString name = renderer->section(" ("_L1, 0, 0).section(u'/', 0, 0);
    return (isDrawnInSoftware(app) ? Tr::tr("3D is drawn in software (%1), which is slow")
                                   : Tr::tr("3D is drawn by %1"))
        .arg(name);
}

bool isNearIdleEnd(const RunningApp &app)
{
    const Seconds limit = app.record().value_or(AppRecord()).idleLimit.value_or(0s);
    const auto left = app.timeUntilIdleEnd();
    return left && *left <= std::min<Seconds>(15min, limit / 2);
}

QString idleText(const RunningApp &app)
{
    const auto limit = app.record().value_or(AppRecord()).idleLimit;
    if (!limit)
        return {};
    return isNearIdleEnd(app)
               ? Tr::tr("Ends in %1 unless you use it").arg(formatDuration(app.timeUntilIdleEnd().value_or(0s)))
               : Tr::tr("Ends after %1 without use").arg(formatDuration(*limit));
}

QStringList desktopNotes(const RunningApp &app)
{
    return transformed(distinct({rendererText(app), idleText(app)}),
                       [](const QString &note) { return Tr::tr("%1.").arg(note); });
}

QString endingText(const RunningApp &app)
{
    const AppPlace place = app.origin().place;
    const QString text = place.job.isEmpty() ? Tr::tr("%1 on %2 ended at %3.") : Tr::tr("%1 in job %2 ended at %3.");
    const bool wasUnused = app.timeUntilIdleEnd().value_or(1h) < 15s;
    return text.arg(app.title(), place.job + place.host, QTime::currentTime().toString("HH:mm"))
           + (wasUnused ? u' ' + Tr::tr("Nobody had used it for a long time.") : QString());
}

} // namespace cloister
