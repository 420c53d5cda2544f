#include "widgets/tour/FinishDialog.h"

#include "base/Text.h"
#include "cluster/apps/RunningApps.h"
#include "cluster/files/FileTask.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/tour/CommandSheet.h"
#include "cluster/tour/Tours.h"
#include "cluster/workshop/ClassLink.h"
#include "cluster/workshop/CourseFiles.h"
#include "model/Workshop.h"
#include "widgets/parts/Dialogs.h"

#include <QCheckBox>

namespace cloister {

namespace {

Async<void> outcomeOf(FileTask &task, QObject *context)
{
    Awaited<Result<void>> outcome(context);
    QObject::connect(&task, &FileTask::finished, context, outcome.callback());
    co_return co_await outcome;
}

Async<void> stopIfThere(QPointer<RunningApp> app, QObject *context)
{
    if (!app)
        co_return {};
    co_return co_await app->stop(context);
}

} // namespace

FinishDialog::FinishDialog(const SiteWatchers &site, ClassLink *link, QWidget *parent)
    : QDialog(parent)
    , m_site(site)
    , m_link(link)
    , m_list(makeColumn({}, 6))
    , m_notice(new Notice)
    , m_clean(makeButton(tr("Clean up"), "cleanUp", "primary"))
{
    QPushButton *save = makeButton(tr("Save my commands…"), "saveCommands");
    QLabel *about = makeParagraph(tr("Save a list of the commands and scripts from the steps that you completed."));
    setUpDialog(*this, tr("Finish the workshop"),
                makeColumn({makeRow({stretched(about), save}, gap), makeLabel(tr("What to clean up"), "strong"),
                            stretched(makeScrolling(makeColumn({m_list, nullptr}))), m_notice,
                            makeRow({nullptr, makeCloseButton(*this, tr("Close"), "closeFinish"), m_clean})},
                           10));
    resizeDialog(*this, {720, 380});
    m_clean->setEnabled(false);
    connect(save, &QPushButton::clicked, this,
            [this] { saveAs(this, "my-commands.md", commandSheet(m_site.cluster).toUtf8(), m_notice); });
    connect(m_clean, &QPushButton::clicked, this, [this] { launch(cleanUp()); });
    launch(gather());
}

Task<> FinishDialog::gather()
{
    Cluster &cluster = m_site.cluster;
    m_notice->inform(tr("Looking at what you have on the cluster…"));
    const QList<Feed *> jobs{&cluster.myJobs()};
    co_await fetchAll(jobs, this);
    const QStringList workshopJobs = co_await findWorkshopJobs();
    offerJobsAndApps(workshopJobs);
    if (m_link && m_link->isSharing())
        offer(tr("Stop sharing my progress, and delete my report"), "stopSharing", false,
              [this] { return stopSharing(); });
    if (cluster.site().workshop->hasCourseFiles())
        co_await offerToDeleteCopy();
    m_notice->showFailure(cluster.myJobs().failure());
    if (m_chores.isEmpty() && m_notice->isHidden())
        m_notice->inform(tr("There is nothing to clean up."));
    m_clean->setEnabled(!m_chores.isEmpty());
}

void FinishDialog::offer(const QString &text, const QString &name, bool isTicked,
                         const std::function<Async<void>()> &run)
{
    auto *box = new QCheckBox(withoutMnemonics(text));
    box->setObjectName(name);
    box->setChecked(isTicked);
    m_list->addWidget(box);
    m_chores.append({box, run});
}

// A learner may also do research on this cluster, even in the same account.
Task<QStringList> FinishDialog::findWorkshopJobs()
{
    Cluster &cluster = m_site.cluster;
    QStringList ids;
    const ProgressByTour progress = tourProgress(cluster);
    for (const TourProgress &lesson : progress)
        ids << lesson.job;
    const Reservation reservation{.name = cluster.site().workshop->reservation};
    if (reservation.name.isEmpty())
        co_return ids;
    const auto queue = co_await cluster.scheduler().fetchClassQueue(reservation, std::nullopt, this);
    for (const ClassJob &listed : queue.value_or(QList<ClassJob>())) {
        if (listed.reservation == reservation.name)
            ids << listed.job.id << listed.job.arrayId();
    }
    co_return ids;
}

Task<> FinishDialog::offerToDeleteCopy()
{
    Cluster &cluster = m_site.cluster;
    const auto copy = co_await useCourseFiles(cluster, CourseCopy::Action::List, this);
    if (!copy || !copy->hasOwnFolder)
        co_return;
    const PathText folder = pathText(lessonFolder(cluster));
    FileTask count(cluster, cluster.storage(), {.kind = FileChange::Kind::Count, .paths = {folder}});
    const Result<void> counted = co_await outcomeOf(count, this);
    const auto total = count.report().total;
    if (!counted)
        co_return;
    offer(tr("Delete my copy of the course files"), "deleteCopy", false, [this] { return deleteCopy(); });
    m_list->addWidget(makeParagraph(tr("That removes %1, with your own work in it: %2. It cannot be undone.")
                                        .arg(folder, total ? countText(*total) : tr("all its files")),
                                    "muted"));
}

void FinishDialog::offerJobsAndApps(const QStringList &workshopJobs)
{
    Cluster &cluster = m_site.cluster;
    for (RunningApp *app : m_site.apps.all()) {
        if (!app->isOver() && !app->origin().ownsJob)
            offer(tr("Stop %1").arg(app->title()), "stopApp", false,
                  [this, app = QPointer(app)] { return stopIfThere(app, this); });
    }
    for (const Job &job : foldArrays(cluster.myJobs().value())) {
        if (job.hasEnded())
            continue;
        offer(tr("Cancel job %1, “%2”").arg(job.id, excerpt(job.name)), "cancel-"_L1 + job.id,
              workshopJobs.contains(job.id),
              [this, id = job.id] { return m_site.cluster.jobs().control(JobAction::Cancel, {id}, this); });
    }
}

Async<void> FinishDialog::deleteCopy()
{
    Cluster &cluster = m_site.cluster;
    FileTask task(cluster, cluster.storage(),
                  {.kind = FileChange::Kind::Delete, .paths = {pathText(lessonFolder(cluster))}});
    co_return co_await outcomeOf(task, this);
}

Async<void> FinishDialog::stopSharing()
{
    m_link->setSharing(false);
    if (!m_site.cluster.isOnline())
        co_return fail({"class", tr("Your report will be deleted once you are connected again.")});
    const QList<Feed *> link{m_link};
    co_await fetchAll(link, this);
    co_return m_link->lastAnswer().map([](const ClassFolder &) {});
}

Task<> FinishDialog::cleanUp()
{
    m_clean->setEnabled(false);
    m_notice->inform(tr("Cleaning up…"));
    QStringList failures;
    for (const Chore &chore : std::as_const(m_chores)) {
        if (!chore.box->isChecked() || !chore.box->isEnabled())
            continue;
        const Result<void> done = co_await chore.run();
        chore.box->setDisabled(done.has_value());
        if (!done)
            failures << done.error().text();
    }
    if (failures.isEmpty())
        m_notice->inform(tr("Everything that you selected has been cleaned up."));
    else
        m_notice->warn(failures.join(u'\n'));
    m_clean->setEnabled(true);
}

} // namespace cloister
