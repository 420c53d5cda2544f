#include "widgets/pages/JobsPage.h"

#include "cluster/Inventory.h"
#include "cluster/JobActions.h"
#include "cluster/Wording.h"
#include "model/Text.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QLineEdit>
#include <QTabBar>

namespace cloister {

namespace {

QList<KeyedModel<Job>::Column> jobColumns()
{
    return {{Tr::tr("Job"), &Job::id},
            {Tr::tr("Name"), &Job::name},
            {Tr::tr("User"), &Job::user},
            {Tr::tr("State"), qOverload<const Job &>(stateText)},
            {Tr::tr("Partition"), [](const Job &job) { return job.partitions.join(", "_L1); }},
            {Tr::tr("GPUs"), &Job::gpuText, &Job::gpus},
            {Tr::tr("Nodes"), &Job::nodeList},
            {Tr::tr("Progress"), progressText,
             [](const Job &job) { return job.timeLeft().value_or(Seconds::max()).count(); }}};
}

} // namespace

JobsPage::JobsPage(Cluster &cluster)
    : Page(cluster, tr("Jobs"))
    , m_model(new KeyedModel<Job>(&Job::id, jobColumns(), this))
    , m_table(new Table(m_model, tr("Jobs")))
    , m_scope(new QTabBar)
    , m_filter(m_table->makeFilterBox(tr("Filter by name, user or state")))
    , m_cancel(makeButton(tr("Cancel job…"), "cancelJob"))
    , m_notice(new Notice)
    , m_state(new StateView(m_table))
{
    m_scope->setObjectName("jobScope");
    m_scope->addTab(tr("Mine"));
    m_scope->addTab(tr("Everyone's"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    QVBoxLayout *column = makeColumn({makeRow({m_scope, nullptr, m_filter, m_cancel}), m_notice, m_state});
    column->setStretchFactor(m_state, 1);
    setContent(column);

    connect(m_scope, &QTabBar::currentChanged, this, [this] { setFeeds({&shownFeed(), &this->cluster().nodes()}); });
    connect(m_table, &Table::selectedKeysChanged, this, &JobsPage::updateActions);
    connect(m_table, &Table::filtered, this, &JobsPage::present);
    connect(m_cancel, &QPushButton::clicked, this, &JobsPage::cancelSelected);
    connect(m_state, &StateView::actionClicked, this, [this] { emit pageRequested("job-wizard"); });
    setFeeds({&shownFeed(), &cluster.nodes()});
}

void JobsPage::reveal(const QString &key)
{
    m_scope->setCurrentIndex(0);
    m_filter->clear();
    m_table->selectKey(key);
}

void JobsPage::present()
{
    QList<Job> jobs = shownFeed().value();
    // The user's jobs often arrive before the nodes that say which GPUs they have.
    if (m_scope->currentIndex() == 0)
        nameJobGpus(jobs, cluster().nodes().value());
    m_model->setRows(jobs);
    StateView::Message empty{"jobs", tr("No jobs"), tr("Nothing is running or waiting."), tr("Start a job")};
    if (!m_model->rows().isEmpty())
        empty = {.icon = "jobs", .title = tr("No job matches the filter")};
    m_state->follow(shownFeed(), m_table->model()->rowCount() > 0, empty);
    updateActions();
}

FeedOf<QList<Job>> &JobsPage::shownFeed() const
{
    return m_scope->currentIndex() == 0 ? cluster().myJobs() : cluster().allJobs();
}

QList<Job> JobsPage::selectedJobs() const
{
    QList<Job> jobs;
    for (const QString &id : m_table->selectedKeys())
        jobs << m_model->find(id).value_or(Job());
    return jobs;
}

void JobsPage::updateActions()
{
    const QList<Job> jobs = selectedJobs();
    const bool allMine =
        std::ranges::all_of(jobs, [this](const Job &job) { return job.user == cluster().identity().user; });
    m_cancel->setEnabled(cluster().isOnline() && !jobs.isEmpty() && allMine);
    m_cancel->setToolTip(m_cancel->isEnabled() ? QString() : tr("Select one of your own jobs first."));
}

void JobsPage::cancelSelected()
{
    const QList<Job> jobs = selectedJobs();
    const QStringList ids = m_table->selectedKeys();
    const QString question = jobs.size() == 1 ? tr("Cancel job %1, “%2”?").arg(ids.first(), jobs.first().name)
                                              : tr("Cancel %1 jobs?").arg(jobs.size());
    confirm(this, question, tr("Work that is not saved is lost. This runs:\n%1").arg(excerpt(cancelCommandText(ids))),
            tr("Cancel job"), tr("Keep it"), [this, ids] {
                cancelJobs(cluster(), ids, this, [this](const Result<void> &result) {
                    m_notice->showFailure(result ? std::nullopt : std::optional(result.error()));
                });
            });
}

} // namespace cloister
