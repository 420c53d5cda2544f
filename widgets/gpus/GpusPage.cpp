#include "widgets/gpus/GpusPage.h"

#include "base/Text.h"
#include "cluster/alerts/JobAlerts.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/gpus/GpuCharts.h"
#include "widgets/parts/StateView.h"

#include <QListWidget>

#include <utility>

namespace cloister {

GpusPage::GpusPage(Cluster &cluster, GpuWatch &gpus)
    : Page(cluster, tr("GPUs"))
    , m_gpus(gpus)
    , m_subjects(new QListWidget)
    , m_subjectTitle(new ElidedLabel("strong"))
    , m_exportNotice(new Notice)
    , m_charts(new GpuCharts(*m_exportNotice, [this] { return shownHistory(); }))
    , m_notice(new Notice)
    , m_advice(new Notice)
    , m_state(new StateView(m_charts))
{
    setRole(m_subjects, "navigation");
    m_subjects->setObjectName("gpuSubjects");
    m_subjects->setAccessibleName(tr("Whose accelerators to show"));
    setWidthInCharacters(m_subjects, 27);
    m_subjects->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QVBoxLayout *right = makeColumn({m_subjectTitle, m_notice, m_advice, stretched(m_state), m_exportNotice}, gap);
    setContent(makeRow({m_subjects, right}, gap));
    m_subjectTitle->hide();

    connect(m_subjects, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem *item) {
        if (item)
            reveal(item->data(KeyRole).toString());
    });
    const auto act = [this] {
        if (const auto id = shownId())
            m_gpus.watch(*id);
        else
            emit pageRequested("job-wizard");
    };
    connect(m_state, &StateView::actionClicked, this, act);
    connect(m_notice, &Notice::actionClicked, this, act);
    connect(&gpus, &GpuWatch::subjectsChanged, this, &GpusPage::presentIfShown);
    connect(&Theme::instance(), &Theme::changed, this, &GpusPage::presentIfShown);
    connect(&gpus, &GpuWatch::sampled, this, [this](const QString &id) {
        if (id == shownId())
            presentIfShown();
    });
    connect(this, &Page::shownChanged, this, [this](bool isShown) {
        m_gpus.setJobsInView(this, isShown);
        if (!isShown) {
            m_gpus.setHostInView(false);
            m_exportNotice->hide();
        }
    });
    // The title is in the sidebar too, so it follows while the page is hidden.
    connect(&gpus, &GpuWatch::subjectsChanged, this, &GpusPage::followKind);
    connect(&cluster.nodes(), &Feed::changed, this, &GpusPage::followKind);
    followKind();
    setFeeds({&cluster.myJobs()});
}

bool GpusPage::isReady() const
{
    const auto id = shownId();
    return Page::isReady() && (!id || !m_gpus.subject(*id)->isStarting());
}

void GpusPage::reveal(const QString &key)
{
    m_chosen = key;
    presentIfShown();
}

void GpusPage::makeCompact()
{
    m_subjectTitle->show();
    m_subjects->hide();
}

void GpusPage::present()
{
    followKind();
    listSubjects();
    presentSubject();
    m_gpus.setHostInView(shownId() == QString());
}

std::optional<QString> GpusPage::shownId() const
{
    if (m_chosen && m_gpus.subject(*m_chosen))
        return m_chosen;
    if (!m_gpus.jobIds().isEmpty())
        return m_gpus.jobIds().constFirst();
    // A login node's GPUs are not the user's, so they are not shown in a job's place unless asked for.
    const bool hostIsTheirs =
        !cluster().capabilities().hasJobs || !cluster().identity().hasScheduler() || cluster().isOnVisualisationNode();
    return hostIsTheirs && m_gpus.subject({}) ? std::optional(QString()) : std::nullopt;
}

Accelerator::Kind GpusPage::shownKind() const
{
    const auto id = shownId();
    const GpuWatch::Subject *subject = id ? m_gpus.subject(*id) : nullptr;
    if (subject && !subject->history.isEmpty())
        return subject->history.kind();
    return subject && subject->job ? subject->job->acceleratorKind : cluster().inventory().acceleratorKind();
}

GpuHistory GpusPage::shownHistory() const
{
    const auto id = shownId();
    return id ? m_gpus.subject(*id)->history : GpuHistory();
}

void GpusPage::followKind()
{
    setTitle(m_gpus.heading(shownKind()));
}

void GpusPage::listSubjects()
{
    const QSignalBlocker blocker(m_subjects);
    const QStringList ids = m_gpus.jobIds() + QStringList(m_gpus.subject({}) ? 1 : 0);
    if (std::exchange(m_listed, ids) != ids) {
        m_subjects->clear();
        const auto addHeading = [this](const QString &text) { (new QListWidgetItem(text, m_subjects))->setFlags({}); };
        for (const QString &id : ids) {
            const std::optional<Job> &job = m_gpus.subject(id)->job;
            if (!job)
                addHeading(tr("This host, not a job"));
            else if (id == ids.first())
                addHeading(tr("Your jobs"));
            const QString text =
                job ? u"%1\n%2"_s.arg(jobTitle(*job), job->nodeList) : cluster().identity().shortHostName();
            (new QListWidgetItem(text, m_subjects))->setData(KeyRole, id);
        }
    }
    const GpuWatch::Subject *shown = m_gpus.subject(shownId().value_or(QString()));
    m_subjectTitle->setText(shown && shown->job ? tr("Job %1").arg(jobTitle(*shown->job)) : QString());
    m_subjects->setHidden(!m_subjectTitle->isHidden() || ids.isEmpty() || !cluster().capabilities().hasJobs);
    for (int row = 0; row < m_subjects->count(); ++row) {
        const QVariant key = m_subjects->item(row)->data(KeyRole);
        if (key.isValid() && key.toString() == shownId())
            m_subjects->setCurrentRow(row);
    }
}

void GpusPage::presentSubject()
{
    const auto id = shownId();
    // Hiding a notice only to show it again would lay the whole page out with every reading.
    if (shownHistory().isEmpty()) {
        m_notice->hide();
        m_advice->hide();
    }
    if (!id) {
        m_state->follow(cluster().myJobs(), false,
                        {"gpus",
                         shownKind() == Accelerator::Kind::Gpu
                             ? tr("None of your jobs is running on a GPU")
                             : tr("None of your jobs is running on %1").arg(kindPlural(shownKind())),
                         tr("Once one starts, its %1 are charted here.").arg(kindPlural(shownKind())),
                         tr("Start a job")});
        return;
    }
    const GpuWatch::Subject &subject = *m_gpus.subject(*id);
    if (!subject.history.isEmpty()) {
        m_charts->present();
        m_state->showContent();
        QList<Sample> latest;
        for (const QList<Sample> &device : subject.history.devices())
            latest << device.last();
        m_advice->inform(sensorAdvice(latest));
        if (!subject.failure)
            m_notice->warn((subject.history.errors() << (subject.job ? idleGpusText(subject.history) : QString()))
                               .join(u'\n')
                               .trimmed());
        else
            m_notice->warn(cluster().isOnline() ? subject.failure->text() : QString(), m_gpus.watchAgainText(*id));
    } else if (subject.failure) {
        m_state->showFailure(*subject.failure, m_gpus.watchAgainText(*id));
    } else if (subject.isWatched || !subject.job) {
        m_state->showMessage({.icon = "wait", .title = tr("Waiting for the first reading…")});
    } else {
        m_state->showMessage(
            {"gpus", tr("This job is not being watched"),
             tr("Watching a job adds a little load to the cluster, so only %n (is|are) watched unless you ask.",
                nullptr, GpuWatch::jobsWatchedUnasked),
             tr("Watch it too")});
    }
}

} // namespace cloister
