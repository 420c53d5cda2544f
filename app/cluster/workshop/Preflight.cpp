#include "cluster/workshop/Preflight.h"

#include "base/Text.h"
#include "cluster/SlurmBackend.h"
#include "cluster/feeds/Fetching.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/workshop/LoginSteps.h"
#include "cluster/workshop/WorkshopJobs.h"
#include "schedulers/slurm/Submission.h"
#include "tools/software/SharedEnvironment.h"
#include "tools/storage/Areas.h"
#include "tools/system/Files.h"

namespace cloister {

namespace {

template<typename T>
Result<T> lastAnswerOf(const FeedOf<T> &feed)
{
    if (const auto failure = feed.failure())
        return fail(*failure);
    return feed.value();
}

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
    connect(&m_login, &LoginCheck::finished, this, &Preflight::reportLogin);
}

void Preflight::start(const Prompter &prompter)
{
    m_login.start(prompter);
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

    if (!m_cluster.isOnline() || m_cluster.kubernetes())
        finish();
    else if (m_cluster.scheduler() != Site::Scheduler::Slurm)
        checkSpace();
    else
        afterFetching({&m_cluster.associations(), &m_cluster.partitions(), &m_cluster.nodes(), &m_reservations}, this,
                      [this] { tryJob(); });
}

void Preflight::tryJob()
{
    const JobForm form = trialForm(m_cluster.choices());
    m_trial = {m_report.user, form.account, form.partition, form.reservation};
    const JobPlaces places{.folder = planJob(form, m_cluster.choices()).places.folder};
    m_cluster.connection().ask(machine::checkJobQuery(places, false), this,
                               [this, form](const Result<QDateTime> &clock) {
                                   // Slurm's verdict on the account and the reservation is still wanted, and may
                                   // explain this.
                                   m_folderFailure = clock ? std::nullopt : std::optional(clock.error());
                                   askAbout(form, clock.value_or(QDateTime::currentDateTimeUtc()));
                               });
}

void Preflight::askAbout(const JobForm &form, const QDateTime &clusterTime)
{
    Query<QDateTime> query = slurm::testOnlyQuery(planJob(form, m_cluster.choices()).trial);
    // Asked about now, Slurm says only "Invalid time specified" of a reservation that has not begun.
    const auto reservation = findReservation(m_reservations.value(), form.reservation);
    if (reservation && !reservation->isActive && reservation->start > clusterTime)
        query.command.arguments << u"--begin=now+%1"_s.arg(clusterTime.secsTo(reservation->start) + 1);
    m_cluster.slurm().ask(query, this, [this](const Result<QDateTime> &start) {
        m_trial.start = start;
        reportJob();
    });
}

void Preflight::reportJob()
{
    const Contacts ask = contacts();
    add(accountStep(m_workshop.account, lastAnswerOf(m_cluster.associations()), m_trial, ask));
    if (!m_trial.reservation.isEmpty())
        add(reservationStep(lastAnswerOf(m_reservations), m_trial, QDateTime::currentDateTimeUtc(), ask));

    PreflightStep job = trialStep(m_trial, ask);
    const bool isExplained = m_trial.wasRefusedFor("account") || m_trial.wasRefusedFor("reservation");
    if (isExplained && !m_report.isReady()) {
        job = {job.kind, Finding::Verdict::Hidden, tr("It can be tried once the above is mended.")};
    } else if (m_trial.wasRefusedFor("partition")
               && !m_cluster.site().partition(m_trial.partition).shellCommand.isEmpty()) {
        job = {job.kind, Finding::Verdict::Hidden, tr("The partition %1 takes no trial jobs.").arg(m_trial.partition)};
    } else if (m_folderFailure && !job.fails()) {
        job = {job.kind, Finding::Verdict::Fails, m_folderFailure->message,
               tr("Jobs run in that folder. You may not be in its project's Unix group yet.") + u' ' + ask.trainer};
    }
    add(job);
    checkSpace();
}

void Preflight::checkSpace()
{
    const StorageArea home = homeArea(m_cluster.site(), m_cluster.identity());
    m_cluster.connection().ask(storage::probeAreaQuery(home), this, [this](const Result<StorageArea> &measured) {
        add(spaceStep(measured ? *measured : StorageArea{.failure = measured.error()}, m_workshop.spaceNeeded,
                      contacts()));
        checkEnvironment();
    });
}

void Preflight::checkEnvironment()
{
    if (m_workshop.environment.isEmpty()) {
        finish();
        return;
    }
    const QString prefix = m_cluster.identity().resolve(m_workshop.environment);
    m_cluster.connection().ask(conda::sharedEnvironmentQuery(prefix), this, [this, prefix](const auto &usable) {
        constexpr auto kind = PreflightStep::Kind::Environment;
        if (usable)
            add({kind, Finding::Verdict::Works, tr("You can use the shared environment %1.").arg(prefix)});
        else
            add({kind, Finding::Verdict::Fails, usable.error().message,
                 (usable.error().advice + u' ' + contacts().trainer).trimmed()});
        finish();
    });
}

void Preflight::finish()
{
    // Steps that could not be looked at must not add up to "ready".
    if (m_report.isReady() && !m_cluster.isOnline())
        add({PreflightStep::Kind::Login, Finding::Verdict::Fails, tr("The connection was lost during the check."),
             tr("Check again.")});
    m_isFinished = true;
    emit progressed();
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
