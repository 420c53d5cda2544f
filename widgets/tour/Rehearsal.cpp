#include "widgets/tour/Rehearsal.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/files/FolderListing.h"
#include "cluster/files/RemoteFile.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/tour/Tours.h"
#include "cluster/wording/JobWording.h"
#include "cluster/workshop/CourseFiles.h"
#include "model/Workshop.h"
#include "widgets/forms/FormGrid.h"
#include "widgets/parts/Page.h"
#include "widgets/terminal/TerminalView.h"
#include "widgets/tour/TourGuide.h"
#include "widgets/tour/TourTarget.h"
#include "widgets/tour/Typist.h"

#include <QApplication>
#include <QRegularExpression>

namespace cloister {

namespace {

QStringList lastLinesIn(const Typist &typist, qsizetype count)
{
    const QStringList lines =
        typist.terminal() ? typist.terminal()->screen().allText().trimmed().split(u'\n') : QStringList();
    return lines.mid(std::max<qsizetype>(0, lines.size() - count));
}

} // namespace

Rehearsal::Rehearsal(TourGuide &guide, QObject *parent)
    : QObject(parent)
    , m_guide(guide)
{
}

Task<> Rehearsal::run(QList<Tour> tours)
{
    Cluster &cluster = m_guide.site().cluster;
    if (cluster.site().workshop && cluster.site().workshop->hasCourseFiles()) {
        const auto copy = co_await useCourseFiles(cluster, CourseCopy::Action::Copy, this);
        note({tr("Course files"), tr("Get a copy"), copy ? QString() : copy.error().text()});
    }
    co_await lookAtReservation();
    for (const Tour &tour : std::as_const(tours)) {
        if (canTour(cluster, tour))
            co_await takeLesson(tour);
        else
            note({tour.title, {}, tr("It needs another kind of site.")});
    }
    m_guide.leave();
    emit finished();
}

Task<> Rehearsal::lookAtReservation()
{
    Cluster &cluster = m_guide.site().cluster;
    const QString name = cluster.site().workshop ? cluster.site().workshop->reservation : QString();
    if (name.isEmpty())
        co_return;
    const auto all = co_await cluster.scheduler().fetchReservations(this);
    const auto reservation = findReservation(all.value_or(QList<Reservation>()), name);
    if (reservation && reservation->phaseAt(cluster.identity().clusterTime()) == Reservation::Phase::Active)
        co_return;
    for (const QString &setting : cluster.scheduler().defaultsForShell({}, name))
        m_reservationVariables << setting.section(u'=', 0, 0);
    note({tr("Reservation"), tr("It is not open, so the jobs go to the usual queue"), {}});
}

// Otherwise it could start on the day, and take the class's GPUs.
Task<> Rehearsal::withdrawWaitingJob()
{
    const QStringList ids{lessonJob().id};
    if (lessonJob().isWaiting())
        std::ignore = co_await m_guide.site().cluster.jobs().control(JobAction::Cancel, ids, this);
}

Task<> Rehearsal::takeLesson(Tour tour)
{
    m_lesson = tour.id;
    m_guide.begin(tour, TourRun::From::Beginning);
    const QList<TourStep> steps = stepsFor(m_guide.site().cluster.site(), tour);
    for (m_index = 0; m_index < steps.size(); ++m_index) {
        const QString title = tr("%1. %2").arg(QString::number(m_index + 1), steps[m_index].title);
        if (!m_guide.run() || m_guide.run()->tour().id != tour.id) {
            note({tour.title, title, tr("You left the lesson.")});
            co_return;
        }
        m_givesUp = false;
        emit stepBegan(title);
        const QString problem = co_await takeStep();
        note({tour.title, title, problem});
        if (!problem.isEmpty())
            co_await withdrawWaitingJob();
        if (!hasMovedOn())
            m_guide.goOn();
    }
    co_await reportOnJobs(tour.title);
    if (const TourRun *run = m_guide.run())
        run->tidyUp();
}

// Only at the end, since a later step may look at a job while it runs, or cancel it.
Task<> Rehearsal::reportOnJobs(QString lesson)
{
    JobFeeds &feeds = m_guide.site().cluster.jobs();
    const QStringList ids = std::exchange(m_typedJobs, {});
    QList<Job> jobs;
    m_givesUp = false;
    for (const QDeadlineTimer end(2min); !ids.isEmpty() && !end.hasExpired() && !m_givesUp;) {
        const auto found = co_await feeds.findRecent(ids, this);
        jobs = filtered(foldArrays(found.value_or(jobs)), [&ids](const Job &job) { return ids.contains(job.id); });
        if (std::ranges::all_of(jobs, &Job::hasEnded))
            break;
        emit stepBegan(tr("Waiting for the lesson's jobs to end"));
        co_await sleepFor(5s, this);
    }
    for (const Job &job : std::as_const(jobs)) {
        const QStringList one{job.id};
        QString problem = job.hasFailed() ? tr("It failed: %1.").arg(explainOutcome(job).brief) : QString();
        if (job.isWaiting()) {
            const Result<void> cancelled = co_await feeds.control(JobAction::Cancel, one, this);
            problem = cancelled ? tr("It did not start in time, and was cancelled.") : cancelled.error().text();
        } else if (!job.hasEnded()) {
            problem = tr("It is still running, so its result is not known.");
        }
        note({lesson, tr("Job %1").arg(jobTitle(job)), problem});
    }
}

Task<QString> Rehearsal::takeStep()
{
    if (hasMovedOn())
        co_return QString();
    const TourStep step = m_guide.run()->step();
    const QList<CodeBlock> blocks = m_guide.run()->codeBlocks();
    const TourControl *control = controlOf(step);
    QString problem;
    if (control && control->kind == TourControl::Kind::Terminal && !step.enter.isEmpty()) {
        problem = co_await runLine(step.enter);
    } else if (control && control->kind != TourControl::Kind::Area && control->kind != TourControl::Kind::Terminal
               && !(step.until + step.enter).isEmpty()) {
        auto operate = [this, step] { return operateControl(step); };
        problem = co_await waitFor(std::move(operate), tr("The control that it points at is missing or disabled."));
    }
    for (const CodeBlock &block : blocks) {
        const QStringList lines = block.commands();
        if (problem.isEmpty() && lines.isEmpty() && !block.fileName.isEmpty())
            problem = co_await saveBlock(block);
        for (qsizetype at = 0; at < lines.size() && problem.isEmpty(); ++at)
            problem = co_await runLine(lines[at]);
    }
    if (problem.isEmpty() && !step.until.isEmpty())
        problem = co_await awaitStepEnd();
    co_return problem;
}

bool Rehearsal::operateControl(const TourStep &step)
{
    TourTarget *target = m_guide.target();
    if (hasMovedOn() || m_guide.state().isMet() || !target)
        return true;
    const Page *page =
        target->widget() && target->control().isInWizard() ? ancestorOf<Page>(target->widget()) : nullptr;
    if (const QWidget *field =
            page && !m_reservationVariables.isEmpty() ? page->findChild<QWidget *>("reservation") : nullptr)
        ancestorOf<FormGrid>(field)->enter("reservation", {});
    return target->operate(step);
}

Task<QString> Rehearsal::saveBlock(CodeBlock block)
{
    Cluster &cluster = m_guide.site().cluster;
    const PathText path = resolveTyped(cluster, block.fileName, pathText(lessonFolder(cluster)));
    const QString mine = m_saved.value(path, SaveConflict::noFile);
    const auto conflict = co_await saveNewFile(cluster, path, block.text.toUtf8(), mine, this);
    if (!conflict)
        co_return conflict.error().text();
    if (*conflict)
        co_return tr("You already have a different %1, which was left alone.").arg(path);
    RemoteFile saved(cluster, path);
    saved.expectBytes(block.text.toUtf8());
    m_saved[path] = saved.oldChecksum();
    m_guide.expectChange();
    co_return QString();
}

Task<QString> Rehearsal::runLine(QString line)
{
    TerminalView &terminal = m_guide.showTerminal();
    QStringList lines{line};
    if (!m_reservationVariables.isEmpty() && std::exchange(m_prepared, &terminal) != &terminal)
        lines.prepend("unset "_L1 + m_reservationVariables.join(u' '));
    Typist typist(terminal, lines);
    QString problem = co_await enter(typist, tr("“%1” did not end.").arg(line));
    // Inside a loop, or in Python, there is no shell to ask for the status.
    if (!problem.isEmpty() || !typist.terminal()
        || splitWords("> >>> ...").contains(lastLinesIn(typist, 1).value(0).trimmed()))
        co_return problem;
    const QString said = lastLinesIn(typist, 2).value(0);
    static const QRegularExpression submitted(R"(^Submitted batch job (\d+))");
    if (const auto match = submitted.match(said); match.hasMatch())
        m_typedJobs << match.captured(1);
    Typist asker(*typist.terminal(), {u"echo status=$?"_s});
    problem = co_await enter(asker, tr("The terminal stopped answering."));
    static const QRegularExpression failed(R"(^status=([1-9]\d*))");
    if (const auto match = failed.match(lastLinesIn(asker, 3).filter(failed).value(0)); match.hasMatch())
        co_return tr("“%1” failed with status %2: %3").arg(line, match.captured(1), excerpt(said));
    co_return problem;
}

Task<QString> Rehearsal::enter(Typist &typist, QString whatFailed)
{
    auto isOver = [&typist] {
        if (typist.terminal() && typist.awaitsEnter())
            typist.terminal()->type("\r");
        return !typist.terminal() || typist.isDone();
    };
    const QString problem = co_await waitFor(std::move(isOver), whatFailed);
    if (!problem.isEmpty() && typist.terminal())
        typist.terminal()->type("\x03");
    co_return problem;
}

// Trouble that passes in a moment, such as a terminal that is still opening, does not count.
Task<QString> Rehearsal::awaitStepEnd()
{
    QDeadlineTimer grace(5s);
    auto hasEnded = [this, &grace] {
        if (m_guide.state().kind != StepState::Kind::Trouble)
            grace.setRemainingTime(5s);
        return hasMovedOn() || m_guide.state().isMet() || grace.hasExpired();
    };
    const QString problem = co_await waitFor(std::move(hasEnded), tr("What the step waits for did not happen."));
    co_return hasMovedOn() || m_guide.state().isMet() ? QString() : (problem + u' ' + m_guide.state().words).trimmed();
}

Task<QString> Rehearsal::waitFor(std::function<bool()> holds, QString whatFailed)
{
    constexpr auto patience = 2min;
    for (QDeadlineTimer end(patience); !holds();) {
        if (isWaitWorthwhile())
            end.setRemainingTime(patience);
        if (m_givesUp || end.hasExpired())
            co_return whatFailed;
        co_await sleepFor(150ms, this);
    }
    co_return QString();
}

Job Rehearsal::lessonJob() const
{
    const QString id = m_guide.run() ? m_guide.run()->watch().job().id() : QString();
    const QList<Job> jobs = foldArrays(m_guide.site().cluster.myJobs().value());
    const auto found = std::ranges::find(jobs, id, &Job::id);
    return found != jobs.end() ? *found : Job();
}

// The trainer is being asked something, the lesson's job is on its way, or a build is awaited.
bool Rehearsal::isWaitWorthwhile() const
{
    const TourCondition condition = m_guide.run() ? conditionOf(m_guide.run()->step()) : TourCondition::None;
    const Job job = lessonJob();
    const bool mayStartSoon = job.phase == Job::Phase::Waiting && !job.reason.startsWith("Reservation"_L1);
    return QApplication::activeModalWidget() || mayStartSoon
           || (job.isRunning() && condition > TourCondition::JobTerminalShows)
           || condition == TourCondition::EnvironmentReady || condition == TourCondition::SdkInstalled;
}

bool Rehearsal::hasMovedOn() const
{
    return !m_guide.run() || m_guide.run()->tour().id != m_lesson || m_guide.run()->index() != m_index;
}

void Rehearsal::note(const Outcome &outcome)
{
    m_outcomes << outcome;
    emit stepEnded();
}

} // namespace cloister
