#include "widgets/jobs/JobsPage.h"

#include "model/Inventory.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/usage/ProjectView.h"

namespace cloister {

JobsPage::JobsPage(JobController &controller)
    : Page(controller.cluster(), tr("Jobs"))
    , m_queue(new KeyedModel<Job>(&Job::id, queueColumns(controller.gpus()), this))
    , m_history(new KeyedModel<Job>(&Job::id, historyColumns(), this))
    , m_usage(new KeyedModel<AccountUse>(&AccountUse::account, usageColumns(), this))
    , m_tabs(new QTabBar)
    , m_period(new QComboBox)
    , m_states(new QStackedWidget)
    , m_notice(new Notice)
    , m_gap(new Notice)
    , m_open(makeButton(tr("Open"), "openJob"))
    , m_buttons(new JobButtons(controller, *m_notice))
    , m_project(new ProjectView(controller.usage()))
{
    m_queue->allowBackgroundWork();
    m_history->allowBackgroundWork();
    m_queueView = makeView(m_queue, tr("Jobs"));
    m_historyView = makeView(m_history, tr("Job history"));
    m_usageView = makeView(m_usage, tr("Usage"));
    m_usageView.table->sortByColumn(0, Qt::AscendingOrder);
    m_tabs->setObjectName("jobScope");
    m_tabs->setAccessibleName(tr("Which jobs to show"));
    for (const QString &title : {tr("Mine"), tr("Everyone's"), tr("History"), tr("My usage"), tr("Project")})
        m_tabs->addTab(title);
    m_period->setAccessibleName(tr("Period"));
    for (const int days : {7, 30, 90})
        m_period->addItem(tr("Last %n day(s)", nullptr, days), days);
    QPushButton *save = makeButton(tr("Export CSV…"), "exportTable");

    m_states->addWidget(m_project);
    m_foot = makePanel(makeRow({save, nullptr, m_open, m_buttons}));
    setContent(
        makeColumn({makeRow({m_tabs, nullptr, m_period, m_queueView.filter, m_historyView.filter, m_usageView.filter}),
                    m_notice, m_gap, stretched(m_states), m_foot}));

    connect(m_tabs, &QTabBar::currentChanged, this, &JobsPage::followTab);
    connect(m_period, &QComboBox::currentIndexChanged, this,
            [this] { cluster().jobs().setHistoryDays(m_period->currentData().toInt()); });
    connect(m_open, &QPushButton::clicked, this, [this] { emit pageRequested("job", selectedJobs().value(0).id); });
    connect(save, &QPushButton::clicked, this, [this] { shownView().table->exportCsv(m_notice); });
    connect(&controller.gpus(), &GpuWatch::sampled, m_queueView.table->viewport(), qOverload<>(&QWidget::update));
    connect(this, &Page::shownChanged, &controller,
            [this, &controller](bool isShown) { controller.gpus().setJobsInView(this, isShown); });
    followTab();
}

void JobsPage::reveal(const QString &key)
{
    if (shownView().model->shownRow(key) < 0 || m_tabs->currentIndex() == Project)
        m_tabs->setCurrentIndex(Mine);
    shownView().table->selectKey(key);
}

void JobsPage::present()
{
    if (m_tabs->currentIndex() == Usage) {
        const QDateTime since = cluster().identity().clusterTime().addDays(-cluster().jobs().historyDays());
        m_usage->setRows(useByAccount(cluster().history().value(), cluster().fairShares().value(), since));
    } else if (m_tabs->currentIndex() == History) {
        presentJobs(*m_history, cluster().history().value());
    } else if (m_tabs->currentIndex() == Mine) {
        presentJobs(*m_queue, cluster().jobs().endedTasks().addedTo(cluster().myJobs().value()));
    } else if (m_tabs->currentIndex() == Everyone) {
        presentJobs(*m_queue, cluster().allJobs().value());
    }
    m_gap->showFailure(m_tabs->currentIndex() == Mine ? cluster().scheduler().jobsGap() : std::nullopt);
    presentState();
}

JobsPage::View JobsPage::makeView(SortFilterModel *model, const QString &name)
{
    auto *table = new Table(model, name);
    const View view{model, table, table->makeFilterBox(tr("Filter by any column")), new StateView(table)};
    table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table->sortByColumn(0, Qt::DescendingOrder);
    table->offerInMenu({m_open, m_buttons});
    m_states->addWidget(view.state);
    connect(table, &Table::selectedKeysChanged, this, &JobsPage::updateActions);
    connect(model, &SortFilterModel::arranged, this, &JobsPage::presentState);
    connect(table, &Table::keyActivated, m_open, &QPushButton::click);
    connect(view.state, &StateView::actionClicked, this, [this] { emit pageRequested("job-wizard"); });
    return view;
}

const JobsPage::View &JobsPage::shownView() const
{
    if (m_tabs->currentIndex() == Usage)
        return m_usageView;
    return m_tabs->currentIndex() == History ? m_historyView : m_queueView;
}

void JobsPage::followTab()
{
    const int tab = m_tabs->currentIndex();
    for (const View *view : {&m_queueView, &m_historyView, &m_usageView})
        view->filter->setVisible(view == &shownView() && tab != Project);
    m_states->setCurrentWidget(tab == Project ? static_cast<QWidget *>(m_project) : shownView().state);
    m_foot->setHidden(tab == Project);
    m_queueView.table->setColumnHidden(userColumn, tab == Mine);
    m_period->setVisible(tab == History || tab == Usage);
    m_open->setHidden(tab == Usage);
    m_buttons->setHidden(tab == Usage);
    m_notice->hide();
    Cluster &site = cluster();
    const QList<QList<Feed *>> feeds{{&site.myJobs(), &site.nodes()},
                                     {&site.allJobs(), &site.nodes()},
                                     {&site.history()},
                                     {&site.history(), &site.fairShares()},
                                     {}};
    setFeeds(feeds[tab]);
}

void JobsPage::presentJobs(KeyedModel<Job> &model, const QList<Job> &jobs)
{
    const int tab = m_tabs->currentIndex();
    if (tab == Everyone && jobs.isSharedWith(model.rows()))
        return;
    // The user's jobs often arrive before the nodes that say which GPUs they have.
    const QList<Node> nodes = tab == Everyone ? QList<Node>() : cluster().nodes().value();
    model.setRows(jobs, [tab, nodes](const QList<Job> &given) {
        QList<Job> rows = foldArrays(given);
        if (tab == History)
            rows.removeIf([](const Job &job) { return !job.hasEnded(); });
        nameJobGpus(rows, nodes);
        return rows;
    });
}

void JobsPage::presentState()
{
    if (feeds().isEmpty())
        return;
    const View &view = shownView();
    const Feed &feed = *feeds().constFirst();
    StateView::Message empty{"jobs", tr("No jobs"),
                             tr("Nothing is running or waiting. Those that have ended are under History."),
                             tr("Start a job")};
    if (view.model->isBusy())
        empty = {.icon = "wait", .title = tr("Loading…")};
    else if (!view.filter->text().trimmed().isEmpty())
        empty = {.icon = "jobs", .title = tr("No job matches the filter")};
    else if (m_tabs->currentIndex() >= History)
        empty = {"jobs",
                 tr("No jobs in the last %n day(s)", nullptr, cluster().jobs().historyDays()),
                 {},
                 tr("Start a job")};
    view.state->follow(feed, feed.hasData() && view.model->rowCount() > 0, empty);
    updateActions();
}

QList<Job> JobsPage::selectedJobs() const
{
    QList<Job> jobs;
    if (m_tabs->currentIndex() == Usage)
        return jobs;
    for (const QString &id : shownView().table->selectedKeys()) {
        jobs << (m_tabs->currentIndex() == History ? m_history : m_queue)->find(id).value_or(Job());
        // Nothing can be done to several jobs of which one is another's, so the rest need not be copied.
        if (jobs.size() > 1 && jobs.last().user != cluster().identity().user)
            break;
    }
    return jobs;
}

void JobsPage::updateActions()
{
    const QList<Job> jobs = selectedJobs();
    m_open->setEnabled(jobs.size() == 1);
    m_buttons->setJobs(jobs);
    m_buttons->setCancellable(m_tabs->currentIndex() != History);
}

} // namespace cloister
