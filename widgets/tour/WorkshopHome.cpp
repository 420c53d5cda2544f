#include "widgets/tour/WorkshopHome.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/tour/Tours.h"
#include "cluster/wording/JobWording.h"
#include "cluster/workshop/ClassLink.h"
#include "model/Workshop.h"
#include "widgets/tour/FinishDialog.h"
#include "widgets/tour/TourGuide.h"
#include "widgets/workshop/CourseFilesRow.h"

#include <QCheckBox>

namespace cloister {

namespace {

QFrame *makeHomeCard(QLayout *content)
{
    QFrame *card = makeCard(content);
    card->layout()->setContentsMargins(16, gap, 16, gap);
    return card;
}

} // namespace

WorkshopHome::WorkshopHome(TourGuide &guide, ClassLink *link)
    : m_guide(guide)
    , m_cluster(guide.site().cluster)
    , m_link(link)
    , m_position(makeLabel({}, "muted"))
    , m_title(makeParagraph({}, "title"))
    , m_summary(makeParagraph())
    , m_start(makeButton({}, {}, "primary"))
    , m_finish(makeButton(tr("Finish and clean up…"), "finishWorkshop", "link"))
    , m_job(makeParagraph())
    , m_openJob(makeButton(tr("Show my job"), "showOwnJob"))
{
    QVBoxLayout *column = makeColumn({}, 10);
    if (m_cluster.site().workshop->hasCourseFiles() && m_cluster.capabilities().usesHost) {
        auto *files = new CourseFilesRow(m_cluster);
        connect(files, &CourseFilesRow::folderRequested, this,
                [this](const PathText &folder) { emit pageRequested("files", folder); });
        column->addWidget(makeHomeCard(makeColumn({files})));
    }
    column->addWidget(makeLessonCard());
    if (m_cluster.capabilities().takesScripts)
        column->addWidget(makeHomeCard(makeRow({stretched(m_job), m_openJob})));
    else
        column->addWidget(makePanel(makeRow({m_job, m_openJob})));
    setLayout(column);
    setFocusProxy(m_start);

    connect(m_openJob, &QPushButton::clicked, this, [this] { emit pageRequested("job", m_jobId); });
    connect(&m_cluster.myJobs(), &Feed::changed, this, &WorkshopHome::presentJob);
    presentJob();
}

void WorkshopHome::present(const QList<Tour> &tours)
{
    const ProgressByTour progress = tourProgress(m_cluster);
    const QList<Tour> lessons = filtered(tours, [this](const Tour &tour) { return canTour(m_cluster, tour); });
    const auto isUnderWay = [this](const Tour &tour) {
        return m_guide.run() && m_guide.run()->tour().id == tour.id && !m_guide.run()->isFinished();
    };
    auto next = std::ranges::find_if(lessons, isUnderWay);
    if (next == lessons.end())
        next = std::ranges::find_if(lessons,
                                    [&progress](const Tour &tour) { return !progress.value(tour.id).isFinished; });
    m_next = next == lessons.end() ? std::nullopt : std::optional(*next);
    m_position->setVisible(m_next.has_value());
    m_start->setEnabled(!m_next || !isUnderWay(*m_next));
    m_finish->setVisible(m_next && !progress.isEmpty());
    if (!m_next) {
        m_title->setText(tr("You have finished every lesson"));
        m_summary->setText(tr("Save a list of your commands, and clean up what you no longer need."));
        m_summary->show();
        m_start->setText(m_finish->text());
        m_start->setObjectName("finishLastLesson");
        return;
    }
    const QList<TourStep> steps = stepsFor(m_cluster.site(), *next);
    const int reached = stepReached(steps, progress.value(next->id));
    QStringList facts{tr("Lesson %1 of %2").arg(next - lessons.begin() + 1).arg(lessons.size())};
    if (reached > 0)
        facts << tr("you are at step %1 of %2").arg(reached + 1).arg(steps.size());
    else if (const auto minutes = next->minutes)
        facts << tr("about %1 min").arg(*minutes);
    m_position->setText(facts.join(u" · "_s));
    m_title->setText(next->title);
    m_summary->setText(next->summary);
    m_summary->setHidden(next->summary.isEmpty());
    m_start->setText(reached > 0 ? tr("Resume") : tr("Start"));
    m_start->setObjectName("start-"_L1 + next->id);
}

QWidget *WorkshopHome::makeLessonCard()
{
    connect(m_finish, &QPushButton::clicked, this, &WorkshopHome::offerToFinish);
    connect(m_start, &QPushButton::clicked, this, [this] {
        if (m_next)
            m_guide.begin(Tour(*m_next), TourRun::From::WhereItWasLeft);
        else
            offerToFinish();
    });
    QVBoxLayout *card = makeColumn({makeColumn({m_position, m_title, m_summary}, 4)}, gap);
    if (m_link)
        card->addWidget(makeSharingBox());
    card->addLayout(makeRow({m_start, nullptr, m_finish}));
    return makeHomeCard(card);
}

QWidget *WorkshopHome::makeSharingBox()
{
    auto *box = new QCheckBox;
    box->setObjectName("shareProgress");
    box->setToolTip(tr("Your trainer sees your step, how long you have been on it, and whether it hit a problem. Other "
                       "learners see nothing."));
    const auto present = [this, box] {
        box->setText(withoutMnemonics(tr("Let the trainer, %1, see which step I am on").arg(m_link->value().trainer)));
        box->setChecked(m_link->isSharing());
        box->setHidden(m_link->isTrainer() || m_link->value().state != ClassFolder::State::Ready);
    };
    connect(box, &QCheckBox::clicked, this, [this](bool isOn) { m_link->setSharing(isOn); });
    connect(m_link, &Feed::changed, box, present);
    box->setParent(this);
    present();
    return box;
}

void WorkshopHome::presentJob()
{
    const QList<Job> jobs = foldArrays(m_cluster.myJobs().value());
    const auto latest =
        std::ranges::max_element(jobs, {}, [](const Job &job) { return std::tuple(!job.hasEnded(), job.submitTime); });
    const bool takesJobs = m_cluster.capabilities().takesScripts;
    m_jobId = latest == jobs.end() || !takesJobs ? QString() : latest->id;
    m_openJob->setHidden(m_jobId.isEmpty());
    if (!m_jobId.isEmpty())
        m_job->setText(tr("Your job %1: %2 · %3. %4")
                           .arg(excerpt(jobTitle(*latest)), stateText(*latest), progressText(*latest),
                                m_cluster.jobs().limitOf(*latest)));
    else if (takesJobs)
        m_job->setText(m_cluster.myJobs().hasData() ? tr("You have no job waiting or running.")
                                                    : tr("Looking for your jobs…"));
}

void WorkshopHome::offerToFinish()
{
    (new FinishDialog(m_guide.site(), m_link, this))->open();
}

} // namespace cloister
