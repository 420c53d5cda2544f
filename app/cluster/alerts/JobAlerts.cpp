#include "cluster/alerts/JobAlerts.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/jobs/JobFeeds.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "store/Settings.h"

#include <utility>

#include <ranges>

namespace cloister {

namespace {

constexpr Seconds idleLimit = 10min;
constexpr Seconds lastMinutes = 10min;
constexpr Seconds newsLife = 15min;

QString alertKeyword(Alert::Kind kind)
{
    static const QStringList keywords{"started", "ended", "failed", "time-left", "idle"};
    return keywords[qToUnderlying(kind)];
}

} // namespace

QString idleGpusText(const GpuHistory &history)
{
    QList<Seconds> idle = history.idleTimes();
    const qsizetype held = idle.size();
    idle.removeIf([](Seconds time) { return time < idleLimit; });
    if (idle.isEmpty())
        return {};
    return Tr::tr("The job holds %1 but is using %2. Idle for %3.")
        .arg(countedKind(held, history.kind()), QString::number(held - idle.size()),
             formatDuration(std::ranges::min(idle)));
}

QString laggingGpuText(const GpuHistory &history)
{
    const auto laggard = history.laggard();
    if (!laggard)
        return {};
    const QString pattern = laggard->utilisation < 1
                                ? Tr::tr("%1 is idle (%2 % busy), while others are about %3 % busy. Check that your "
                                         "program starts a worker for each one.")
                                : Tr::tr("%1 is only %2 % busy, while the others are about %3 % busy. Its worker may "
                                         "be short of data or CPUs, and the others may be waiting for it.");
    return pattern.arg(deviceText(laggard->latest), QString::number(qRound(laggard->utilisation)),
                       QString::number(qRound(laggard->usual)));
}

JobAlerts::JobAlerts(JobFeeds &feeds, GpuWatch &gpus)
    : m_feeds(feeds)
    , m_session(feeds.session())
    , m_gpus(gpus)
{
    connect(&feeds.mine(), &Feed::changed, this, &JobAlerts::followJobs);
    connect(&m_absence, &Absence::jobsEnded, this, &JobAlerts::reportAbsence);
    connect(&gpus, &GpuWatch::sampled, this, &JobAlerts::followGpus);
    connect(&gpus, &GpuWatch::subjectsChanged, this, [this] {
        for (const Alert &alert : QList(m_alerts)) {
            if (alert.kind == Alert::Kind::Idle)
                followGpus(alert.jobId);
        }
    });
}

QList<Alert> JobAlerts::current() const
{
    QList<Alert> alerts = m_alerts;
    alerts.removeIf([](const Alert &alert) {
        return !alert.isWarning() && alert.time + newsLife < QDateTime::currentDateTimeUtc();
    });
    std::ranges::stable_partition(alerts, &Alert::isWarning);
    return alerts;
}

void JobAlerts::dismiss(const Alert &alert)
{
    if (m_alerts.removeIf([kind = alert.kind, id = alert.jobId](const Alert &other) {
            return other.kind == kind && other.jobId == id;
        })
        > 0)
        emit changed();
}

bool JobAlerts::isMuted(Alert::Kind kind)
{
    return store::Settings::load().value_or(store::Settings()).mutedAlerts.contains(alertKeyword(kind));
}

Result<void> JobAlerts::setMuted(Alert::Kind kind, bool muted)
{
    return store::Settings::update([=](store::Settings &settings) {
        settings.mutedAlerts.removeAll(alertKeyword(kind));
        if (muted)
            settings.mutedAlerts << alertKeyword(kind);
    });
}

void JobAlerts::followJobs()
{
    if (!m_feeds.mine().hasData())
        m_jobs.reset();
    if (!m_feeds.mine().hasData() || m_feeds.mine().failure())
        return;
    const bool isFirstLook = !m_jobs;
    QMap<QString, Job> gone = m_jobs.value_or(QMap<QString, Job>());
    QMap<QString, Job> present;
    for (const Job &job : foldArrays(m_feeds.endedTasks().addedTo(m_feeds.mine().value()))) {
        // A pod that has ended, or a stopped workbench, stays in the list.
        if (m_session.capabilities().keepsEndedJobs && (job.hasEnded() || job.isStopped())) {
            if (gone.remove(job.id) > 0)
                reportEnding(job);
            continue;
        }
        present.insert(job.id, job);
        gone.remove(job.id);
        if (!job.isRunning())
            continue;
        if (isFirstLook)
            m_told.insert({job.id, qToUnderlying(Alert::Kind::Started)});
        raise(Alert::Kind::Started, job.id, tr("Job %1 has started").arg(jobTitle(job)),
              job.isFoldedArray() ? progressText(job) : tr("It is running on %1.").arg(job.nodeList));
        // A job that never had much longer needs no telling.
        if (const auto left = job.timeLeft();
            left && *left <= lastMinutes && job.timeLimit > lastMinutes && !job.isFoldedArray())
            raise(Alert::Kind::TimeLeft, job.id, tr("Job %1 will soon be stopped").arg(jobTitle(job)),
                  tr("Its time runs out at %1. Save your work.")
                      .arg(formatMoment(QDateTime::currentDateTimeUtc() + *left)));
    }
    m_jobs = present;
    if (!gone.isEmpty())
        launch(reportEndings(gone));
}

void JobAlerts::followGpus(const QString &jobId)
{
    const GpuWatch::Subject *subject = m_gpus.subject(jobId);
    const QString text = subject && subject->job && subject->isWatched ? idleGpusText(subject->history) : QString();
    if (text.isEmpty()) {
        withdraw(Alert::Kind::Idle, jobId);
        return;
    }
    raise(Alert::Kind::Idle, jobId,
          tr("Job %1 is not using its %2")
              .arg(jobTitle(subject->job.value_or(Job())), kindPlural(subject->history.kind())),
          text);
    for (Alert &alert : m_alerts) {
        if (alert.kind == Alert::Kind::Idle && alert.jobId == jobId && std::exchange(alert.text, text) != text)
            emit changed();
    }
}

Task<> JobAlerts::reportEndings(QMap<QString, Job> gone)
{
    if (!m_session.capabilities().keepsEndedJobs) {
        const auto recent = co_await m_feeds.findRecent(gone.keys(), this);
        for (const Job &job : foldArrays(recent.value_or(QList<Job>())) | std::views::reverse) {
            if (gone.contains(job.id))
                gone[job.id] = job;
        }
    }
    for (const Job &job : std::as_const(gone))
        reportEnding(job);
}

void JobAlerts::reportEnding(const Job &job)
{
    // A workbench starts and ends again and again under one ID, and a demo that was reset gives its IDs anew.
    using enum Alert::Kind;
    for (const Alert::Kind kind : {Started, Ended, Failed, TimeLeft, Idle})
        withdraw(kind, job.id);
    const QString untold = m_session.capabilities().keepsEndedJobs
                               ? tr("It was stopped or deleted.")
                               : tr("%1 no longer has a record of how it ended.").arg(m_session.scheduler().name());
    const QString outcome = job.hasEnded() ? sentenceCase(progressText(job)) + u'.' : untold;
    // Running out of time is how an app or a kept shell usually ends.
    const bool isExpected = job.phase == Job::Phase::TimedOut && (job.isApp() || job.isKeptShell());
    if (job.hasFailed() && !isExpected)
        raise(Failed, job.id, tr("Job %1 has failed").arg(jobTitle(job)), outcome);
    else
        raise(Ended, job.id, tr("Job %1 has ended").arg(jobTitle(job)), outcome);
}

void JobAlerts::reportAbsence(const QList<Job> &ended)
{
    const auto titles = [](const QList<Job> &jobs) {
        return excerpt(transformed(jobs, jobTitle).join(", "_L1)) + u'.';
    };
    if (const QList<Job> finished = filtered(ended, std::not_fn(&Job::hasFailed)); !finished.isEmpty())
        raise(Alert::Kind::Ended, finished.last().id,
              tr("While you were away, %n job(s) finished", nullptr, int(finished.size())), titles(finished));

    constexpr qsizetype mostToldApart = 2;
    const QList<Job> failed = filtered(ended, &Job::hasFailed);
    if (failed.size() > mostToldApart) {
        raise(Alert::Kind::Failed, failed.last().id,
              tr("While you were away, %n job(s) failed", nullptr, int(failed.size())), titles(failed));
        return;
    }
    for (const Job &job : failed)
        raise(Alert::Kind::Failed, job.id, tr("While you were away, job %1 failed").arg(jobTitle(job)),
              sentenceCase(progressText(job)) + u'.');
}

void JobAlerts::raise(Alert::Kind kind, const QString &jobId, const QString &title, const QString &text)
{
    const std::pair key(jobId, qToUnderlying(kind));
    if (m_told.contains(key))
        return;
    m_told.insert(key);
    if (isMuted(kind))
        return;
    constexpr qsizetype mostKept = 50;
    const Alert alert{kind, jobId, title, text, QDateTime::currentDateTimeUtc()};
    m_alerts = QList{alert} + m_alerts.mid(0, mostKept);
    emit raised(alert);
    emit changed();
}

void JobAlerts::withdraw(Alert::Kind kind, const QString &jobId)
{
    m_told.remove({jobId, qToUnderlying(kind)});
    dismiss({.kind = kind, .jobId = jobId});
}

} // namespace cloister
