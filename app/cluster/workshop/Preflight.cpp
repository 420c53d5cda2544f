#include "cluster/workshop/Preflight.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/workshop/LessonSteps.h"
#include "tools/software/Conda.h"
#include "tools/storage/Areas.h"
#include "tools/system/Files.h"

namespace cloister {

namespace {

// The job that the wizard would start from, with no work in it. The environment has a step of its own.
JobForm trialForm(const Choices &choices)
{
    JobForm form = fitToPartition(withDefaults(startingJob(choices.site, JobForm::Kind::Batch), choices), choices);
    form.command = "true";
    form.environment.clear();
    return form;
}

StorageArea homeArea(const Site &site, const Identity &identity)
{
    for (const storage::AreaSearch &search : storage::planAreaSearches(site, identity, {})) {
        if (search.pattern.path == identity.home)
            return search.pattern;
    }
    return {.path = identity.home};
}

} // namespace

QString namedUser(const Site &site)
{
    return site.destination.section(u'@', 0, -2).remove("ssh://"_L1);
}

Preflight::Preflight(Cluster &cluster, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_workshop(cluster.site().workshop ? *cluster.site().workshop : Workshop())
    , m_login(cluster)
    , m_reservations(cluster)
    , m_report{.workshop = m_workshop.title, .site = cluster.site().name, .time = QDateTime::currentDateTimeUtc()}
{
    if (cluster.site().isSimulated())
        m_report.site = tr("%1 (simulated)").arg(m_report.site);
    connect(&m_login, &LoginCheck::found, this, [this](const Finding &finding) {
        if (finding.verdict == Finding::Verdict::Fails)
            m_routeFailure = Failure{.message = finding.text};
    });
}

void Preflight::start(const Prompter &prompter)
{
    launch(run(prompter));
}

Task<> Preflight::run(Prompter prompter)
{
    co_await m_login.run(std::move(prompter));
    reportLogin();
    if (m_cluster.isOnline() && m_cluster.capabilities().usesHost) {
        if (m_cluster.capabilities().takesScripts)
            co_await tryJob();
        co_await checkSpace();
        if (!m_workshop.environment.isEmpty())
            co_await checkEnvironment();
        if (m_cluster.site().workshop) {
            const QList<PreflightStep> steps = co_await checkLessons(m_cluster, contacts(), this);
            for (const PreflightStep &step : steps)
                add(step);
        }
    }

    // Steps that could not be looked at must not add up to "ready".
    if (m_report.isReady() && !m_cluster.isOnline())
        add({PreflightStep::Kind::Login, Finding::Verdict::Fails, tr("The connection was lost during the check."),
             tr("Check again.")});
    m_isFinished = true;
    emit progressed();
}

void Preflight::reportLogin()
{
    LoginOutcome login{
        .user = m_login.sshUser(), .dialogue = m_login.dialogue(), .neededAnswers = m_cluster.neededAnswers()};
    if (m_cluster.isOnline())
        login.user = m_cluster.identity().user;
    else
        login.failure =
            login.dialogue && m_cluster.failure() ? m_cluster.failure() : m_routeFailure.value_or(Failure());
    m_report.user = login.user.isEmpty() ? namedUser(m_cluster.site()) : login.user;
    for (const PreflightStep &step : loginSteps(login, contacts()))
        add(step);
}

Task<> Preflight::tryJob()
{
    const QList<Feed *> feeds{&m_cluster.associations(), &m_cluster.partitions(), &m_cluster.nodes(), &m_reservations};
    co_await fetchAll(feeds, this);
    const JobForm form = trialForm(m_cluster.choices());
    const JobPlan plan = planJob(form, m_cluster.choices());

    // Even if the folder fails, the verdict on the account and the reservation is wanted, and may explain that.
    const JobPlaces places{.folder = plan.places.folder};
    const auto report = co_await m_cluster.connection().ask(machine::checkJobQuery(places, false), this);
    const QDateTime now = report ? report->clock : m_cluster.identity().clusterTime();

    // Asked about now, the scheduler says only that a reservation has not begun.
    const auto reservation = findReservation(m_reservations.value(), form.reservation);
    const bool isLater = reservation && !reservation->isActive && reservation->start > now;
    const Seconds delay(isLater ? now.secsTo(reservation->start) + 1 : 0);
    Result<QDateTime> start = fail(m_cluster.partitions().failure().value_or(Failure()));
    // Where the scheduler is missing, the partitions' failure says so in plainer words than the shell would.
    if (m_cluster.scheduler().isInstalled())
        start = co_await m_cluster.scheduler().check(plan, delay, this);
    reportJob({m_report.user, form.account, form.partition, form.reservation, start}, failureIn(report));
}

void Preflight::reportJob(const TrialJob &trial, const std::optional<Failure> &folderFailure)
{
    const Contacts ask = contacts();
    add(accountStep(m_workshop.account, m_cluster.associations().lastAnswer(), trial, ask));
    if (!trial.reservation.isEmpty())
        add(reservationStep(m_reservations.lastAnswer(), trial, m_cluster.identity().clusterTime(), ask));

    PreflightStep job = trialStep(trial, ask);
    const bool isExplained = trial.wasRefusedFor("account") || trial.wasRefusedFor("reservation");
    if (isExplained && !m_report.isReady()) {
        job = {job.kind, Finding::Verdict::Hidden, tr("Fix the problems above, and then this can be checked.")};
    } else if (trial.wasRefusedFor("partition")
               && !m_cluster.site().partition(trial.partition).shellCommand.isEmpty()) {
        job = {job.kind, Finding::Verdict::Hidden, tr("The partition %1 takes no trial jobs.").arg(trial.partition)};
    } else if (folderFailure && !job.fails()) {
        job = {job.kind, Finding::Verdict::Fails, folderFailure->message,
               tr("Jobs run in that folder. You may not be in its project's Unix group yet.") + u' ' + ask.trainer};
    }
    add(job);
}

Task<> Preflight::checkSpace()
{
    const StorageArea home = homeArea(m_cluster.site(), m_cluster.identity());
    const auto measured = co_await m_cluster.connection().ask(storage::probeAreaQuery(home), this);
    add(spaceStep(measured ? *measured : StorageArea{.failure = measured.error()}, m_workshop.spaceNeeded, contacts()));
}

Task<> Preflight::checkEnvironment()
{
    constexpr auto kind = PreflightStep::Kind::Environment;
    const QString prefix = m_cluster.identity().resolve(m_workshop.environment);
    const auto usable = co_await m_cluster.connection().ask(conda::sharedEnvironmentQuery(prefix), this);
    if (usable)
        add({kind, Finding::Verdict::Works, tr("You can use the shared environment %1.").arg(prefix)});
    else
        add({kind, Finding::Verdict::Fails, usable.error().message,
             (usable.error().advice + u' ' + contacts().trainer).trimmed()});
}

void Preflight::add(PreflightStep step)
{
    step.text = withoutSecrets(step.text);
    m_report.steps << step;
    emit progressed();
}

Contacts Preflight::contacts() const
{
    const QString desk = m_cluster.policy().contact;
    const QString helpDesk = desk.isEmpty() ? tr("For help, ask the site's help desk.")
                                            : tr("For help, ask the site's help desk: %1").arg(desk);
    if (!m_cluster.site().workshop)
        return {helpDesk, helpDesk};
    return {m_workshop.contact.isEmpty() ? tr("Ask your trainer.") : tr("Ask your trainer: %1").arg(m_workshop.contact),
            helpDesk};
}

} // namespace cloister
