#include "cluster/tour/TourWatch.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/apps/RunningApps.h"
#include "cluster/files/FolderListing.h"
#include "cluster/gpus/GpuWatch.h"
#include "cluster/jobs/JobLog.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "model/Workshop.h"

namespace cloister {

namespace {

bool isAboutJob(TourCondition condition)
{
    return condition >= TourCondition::JobSubmitted && condition <= TourCondition::JobCompleted;
}

bool isAboutGpus(TourCondition condition)
{
    return condition == TourCondition::GpuRead || condition == TourCondition::GpuBusy;
}

template<typename T>
Task<T> ready(T value)
{
    co_return value;
}

} // namespace

TourWatch::TourWatch(const SiteWatchers &site, const TourProgress &progress)
    : m_site(site)
    , m_job(site.cluster.jobs(), progress.job, progress.isJobSpent)
    , m_environment(progress.environment)
{
    connect(&m_job, &TourJob::changed, this, &TourWatch::jobChanged);
    m_lookSoon.setSingleShot(true);
    m_lookSoon.callOnTimeout(this, [this] {
        if (Feed *feed = awaitedFeed())
            feed->expire();
    });
    Cluster &cluster = site.cluster;
    for (Feed *feed : std::initializer_list<Feed *>{&cluster.associations(), &cluster.partitions()}) {
        connect(feed, &Feed::changed, this, &TourWatch::chooseDefaults);
        if (cluster.capabilities().takesScripts && !feed->hasData() && !feed->isLoading())
            feed->refresh();
    }
    chooseDefaults();
}

TourWatch::~TourWatch()
{
    await({});
}

void TourWatch::start()
{
    m_job.start();
    connect(&m_site.cluster.storage(), &Feed::changed, this, &TourWatch::noteBefore);
    connect(&m_site.cluster.environments(), &Feed::changed, this, &TourWatch::noteBefore);
    noteBefore();
}

void TourWatch::await(const TourStep &step)
{
    const TourCondition condition = conditionOf(step);
    if (Feed *feed = awaitedFeed())
        feed->setWanted(this, false);
    m_condition = condition;
    m_value = step.value;
    m_text.reset();
    Cluster &cluster = m_site.cluster;
    if (condition == TourCondition::LogShows) {
        m_text = std::make_unique<TextWatch>(cluster, std::bind_front(&TourWatch::findLogs, this), m_value,
                                             tr("Waiting for “%1” in the job's log.").arg(m_value));
    } else if (condition == TourCondition::FileExists || condition == TourCondition::FileHolds) {
        const PathText path = resolveTyped(cluster, step.file, pathText(lessonFolder(cluster)));
        const QString wanted = condition == TourCondition::FileHolds ? m_value : QString();
        m_text = std::make_unique<TextWatch>(
            cluster, [path](QObject *) { return ready(QList{path}); }, wanted,
            wanted.isEmpty() ? tr("Waiting for the file %1.").arg(path)
                             : tr("Waiting for “%1” in the file %2.").arg(wanted, path));
    }
    m_earlierEnvironments.reset();
    if (Feed *feed = awaitedFeed())
        feed->setWanted(this, true);
    m_job.setAwaited(isAboutJob(condition) || condition == TourCondition::NotebookReady
                     || condition == TourCondition::LogShows);
    m_site.gpus.setJobsInView(this, isAboutGpus(condition));
    noteBefore();
}

StepState TourWatch::state() const
{
    if (!m_site.cluster.isOnline())
        return StepState::trouble(tr("Cloister is not connected. The lesson continues once you are logged in."));
    if (isAboutJob(m_condition))
        return m_job.stateOf(m_condition);
    if (isAboutGpus(m_condition))
        return gpuState();
    if (m_text)
        return m_condition == TourCondition::LogShows ? logState() : m_text->state();
    if (m_condition == TourCondition::AppReady)
        return appState();
    return m_condition == TourCondition::NotebookReady ? notebookState() : feedState();
}

void TourWatch::expectChange()
{
    if (m_text)
        m_text->lookSoon();
    if (isAboutJob(m_condition) || m_condition == TourCondition::LogShows)
        m_site.cluster.jobs().expectChanges();
    else
        m_lookSoon.start(3s);
}

void TourWatch::conclude()
{
    if (m_condition >= TourCondition::JobEnded && m_condition <= TourCondition::JobCompleted)
        m_job.spendIfOver();
    if (const auto made = m_condition == TourCondition::EnvironmentReady ? awaitedEnvironment() : std::nullopt)
        m_environment = made->prefix;
}

QHash<QString, QString> TourWatch::values() const
{
    const Workshop *workshop = m_site.cluster.site().workshop.get();
    QHash<QString, QString> values{
        {"user", m_site.cluster.identity().user},
        {"home", m_site.cluster.identity().home},
        {"account", m_account},
        {"partition", m_job.isUnderWay() && !m_job.partition().isEmpty() ? m_job.partition() : m_partition},
        {"reservation", workshop ? workshop->reservation : QString()},
        {"folder", lessonFolder(m_site.cluster)},
        {"job", m_job.id()},
        {"environment", m_environment.isEmpty() && workshop ? workshop->environment : m_environment}};
    for (auto &&[name, value] : values.asKeyValueRange())
        value = value.isEmpty() ? name.toUpper() : withoutControls(value).replace(u'\n', u' ').replace(u'\t', u' ');
    return values;
}

Feed *TourWatch::awaitedFeed() const
{
    if (Workbenches *workbenches = m_site.cluster.workbenches())
        return m_condition == TourCondition::ProfileReady ? &workbenches->platform() : nullptr;
    if (m_condition == TourCondition::EnvironmentReady)
        return &m_site.cluster.environments();
    if (m_condition == TourCondition::SdkInstalled)
        return &m_site.cluster.sdks();
    return m_condition == TourCondition::SpaceFreed ? &m_site.cluster.storage() : nullptr;
}

void TourWatch::noteBefore()
{
    const Quota home = homeQuota();
    m_mostSpace = std::max(m_mostSpace, home.space.used.value_or(0));
    m_mostFiles = std::max(m_mostFiles, home.files.used.value_or(0));

    const FeedOf<QList<Environment>> &environments = m_site.cluster.environments();
    if (m_earlierEnvironments || !environments.hasData() || environments.isLoading())
        return;
    QStringList ready;
    for (const Environment &item : environments.value()) {
        if (item.state == Environment::State::Ready)
            ready << item.prefix;
    }
    m_earlierEnvironments = ready;
}

void TourWatch::chooseDefaults()
{
    const Choices choices = m_site.cluster.choices();
    const Workshop *workshop = choices.site.workshop.get();
    m_account = choices.defaultAccount();
    m_partition = choices.defaultPartition(true, m_account);
    if (workshop)
        m_partition = workshop->jobDefaults.value("partition", m_partition);
}

std::optional<Environment> TourWatch::awaitedEnvironment() const
{
    std::optional<Environment> found;
    for (const Environment &item : m_site.cluster.environments().value()) {
        const bool isNew = m_earlierEnvironments && !m_earlierEnvironments->contains(item.prefix);
        const bool fits = m_value.isEmpty() ? isNew : item.name() == m_value;
        if (fits && (!found || item.state == Environment::State::Ready))
            found = item;
    }
    return found;
}

Quota TourWatch::homeQuota() const
{
    const QList<StorageArea> areas = m_site.cluster.storage().areas();
    const auto home = std::ranges::find(areas, m_site.cluster.identity().home, &StorageArea::path);
    return home != areas.end() ? home->quotas.value(0) : Quota();
}

Task<QList<PathText>> TourWatch::findLogs(QObject *context)
{
    const Job job = m_job.job();
    if (m_logs.first != job.id && (job.isRunning() || job.hasEnded())) {
        const auto logs = co_await findJobLogs(m_site.cluster, job, context);
        if (logs)
            m_logs = {job.id, transformed(distinct({logs->output, logs->error}), qOverload<const QString &>(pathText))};
    }
    co_return m_logs.first == job.id ? std::as_const(m_logs.second) : QList<PathText>();
}

// A job that failed may still have printed it.
StepState TourWatch::logState() const
{
    const StepState text = m_text->state();
    const StepState job = m_job.stateOf(TourCondition::JobRunning);
    if (text.isMet() || text.kind == StepState::Kind::Unknown)
        return text;
    return job.isMet() || (m_job.isSpent() && !m_job.job().hasFailed()) ? text : job;
}

StepState TourWatch::appState() const
{
    for (const RunningApp *app : m_site.apps.all()) {
        if (app->origin().id.startsWith(m_value) && app->isReady())
            return StepState::metIf(true);
    }
    return m_job.whyNotRunning().value_or(StepState::waiting(tr("Waiting for the app to start.")));
}

StepState TourWatch::notebookState() const
{
    if (const auto why = m_job.whyNotRunning())
        return *why;
    const RunningApp *app = m_site.apps.ownerOf(m_job.id());
    if (!app)
        return StepState::waiting(tr("Waiting for a JupyterLab job."));
    if (const auto failure = app->failure())
        return StepState::trouble(failure->text());
    return StepState::metIf(app->isReady(), tr("%1 is starting.").arg(app->title()));
}

StepState TourWatch::gpuState() const
{
    constexpr double leastBusy = 20;
    if (const auto why = m_job.whyNotRunning())
        return *why;
    // An empty ID stands for the host, whose devices are the user's only where there is no scheduler.
    const QString id = m_job.isUnderWay() ? m_job.id() : m_site.gpus.jobIds().value(0);
    const bool isTheirs = !id.isEmpty() || !m_site.cluster.capabilities().hasJobs;
    const GpuWatch::Subject *subject = isTheirs ? m_site.gpus.subject(id) : nullptr;
    if (!subject)
        return StepState::trouble(tr("None of your jobs is running on an accelerator."));
    if (subject->failure)
        return StepState::trouble(subject->failure->text());
    if (!subject->isWatched && subject->job)
        return StepState::trouble(tr("This job is not being watched. Press “Watch it too” on the page of readings."));
    if (subject->history.isEmpty())
        return StepState::waiting(tr("Waiting for the first reading."));
    double busiest = 0;
    for (const QList<Sample> &device : subject->history.devices())
        busiest = std::max(busiest, device.last().utilisation.value_or(0));
    return StepState::metIf(m_condition == TourCondition::GpuRead || busiest >= leastBusy,
                            tr("Utilisation is %1 %. Waiting for it to rise.").arg(qRound(busiest)));
}

StepState TourWatch::feedState() const
{
    const Feed *feed = awaitedFeed();
    if (!feed)
        return StepState::trouble(tr("This step cannot be done on this kind of site."));
    if (const auto failure = feed->failure())
        return StepState::trouble(failure->text());
    if (!feed->hasData())
        return {};
    const auto holdsValue = [this](const QString &text) { return !text.isEmpty() && text.contains(m_value); };
    if (m_condition == TourCondition::ProfileReady) {
        const QList<kube::Profile> profiles = m_site.cluster.workbenches()->platform().value().usableProfiles();
        return StepState::metIf(std::ranges::any_of(profiles, holdsValue, &kube::Profile::accelerator),
                                tr("Waiting for the profile."));
    }
    if (m_condition == TourCondition::SdkInstalled) {
        return StepState::metIf(std::ranges::any_of(m_site.cluster.sdks().value(), holdsValue, &PoplarSdk::name),
                                tr("Waiting for the SDK."));
    }
    if (m_condition == TourCondition::SpaceFreed) {
        const Quota home = homeQuota();
        // Logs and histories come and go by themselves.
        constexpr qint64 leastFiles = 100;
        return StepState::metIf(home.space.used.value_or(m_mostSpace) <= m_mostSpace - MiB
                                    || home.files.used.value_or(m_mostFiles) <= m_mostFiles - leastFiles,
                                tr("Waiting for your home folder to shrink."));
    }
    const auto environment = awaitedEnvironment();
    if (!environment)
        return StepState::waiting(tr("Waiting for the environment."));
    if (environment->state == Environment::State::Ready || environment->state == Environment::State::Building)
        return StepState::metIf(environment->state == Environment::State::Ready,
                                tr("%1 is being built, which may take many minutes.").arg(environment->name()));
    return StepState::trouble(
        tr("The build of %1 did not finish. Make it again to continue where it stopped.").arg(environment->name()));
}

} // namespace cloister
