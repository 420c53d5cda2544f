#include "widgets/pages/JobsPage.h"

#include "cluster/Cluster.h"
#include "cluster/Inventory.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/parts/Controls.h"

namespace cloister {

JobsPage::JobsPage(JobDesk &desk)
    : Page(desk.cluster(), tr("Jobs"))
    , m_queue(new KeyedModel<Job>(&Job::id, queueColumns(), this))
    , m_history(new KeyedModel<Job>(&Job::id, historyColumns(), this))
    , m_usage(new KeyedModel<AccountUse>(&AccountUse::account, usageColumns(), this))
    , m_tabs(new QTabBar)
    , m_period(new QComboBox)
    , m_states(new QStackedWidget)
    , m_notice(new Notice)
    , m_open(makeButton(tr("Open"), "openJob"))
    , m_buttons(new JobButtons(desk, *m_notice))
{
    m_queueView = makeView(m_queue, tr("Jobs"));
    m_historyView = makeView(m_history, tr("Job history"));
    m_usageView = makeView(m_usage, tr("Usage"));
    m_usageView.table->sortByColumn(0, Qt::AscendingOrder);
    m_tabs->setObjectName("jobScope");
    for (const QString &title : {tr("Mine"), tr("Everyone's"), tr("History"), tr("Usage")})
        m_tabs->addTab(title);
    m_period->setAccessibleName(tr("Period"));
    for (const int days : {7, 30, 90})
        m_period->addItem(tr("Last %1 days").arg(days), days);
    QPushButton *save = makeButton(tr("Export CSV…"), "exportTable");

    QVBoxLayout *column =
        makeColumn({makeRow({m_tabs, nullptr, m_period, m_queueView.filter, m_historyView.filter, m_usageView.filter}),
                    m_notice, m_states, makeRow({save, nullptr, m_open, m_buttons})});
    column->setStretchFactor(m_states, 1);
    setContent(column);

    connect(m_tabs, &QTabBar::currentChanged, this, &JobsPage::followTab);
    connect(m_period, &QComboBox::currentIndexChanged, this,
            [this] { cluster().setHistoryDays(m_period->currentData().toInt()); });
    connect(m_open, &QPushButton::clicked, this, [this] { emit pageRequested("job", selectedJobs().value(0).id); });
    connect(save, &QPushButton::clicked, this, [this] { shownView().table->exportCsv(m_notice); });
    followTab();
}

void JobsPage::reveal(const QString &key)
{
    if (!shownView().table->shownKeys().contains(key))
        m_tabs->setCurrentIndex(Mine);
    shownView().table->selectKey(key);
}

void JobsPage::present()
{
    const StateView::Message noHistory{
        "jobs", tr("No jobs in the last %1 days").arg(cluster().historyDays()), {}, tr("Start a job")};
    if (m_tabs->currentIndex() == Usage) {
        const QDateTime since = QDateTime::currentDateTimeUtc().addDays(-cluster().historyDays());
        m_usage->setRows(useByAccount(cluster().history().value(), cluster().fairShares().value(), since));
        m_usageView.state->follow(cluster().history(), cluster().history().hasData() && !m_usage->rows().isEmpty(),
                                  noHistory);
    } else if (m_tabs->currentIndex() == History) {
        QList<Job> ended = foldArrays(cluster().history().value());
        ended.removeIf([](const Job &job) { return !job.hasEnded(); });
        presentJobs(*m_history, cluster().history(), ended, noHistory);
    } else {
        const auto &feed = m_tabs->currentIndex() == Mine ? cluster().myJobs() : cluster().allJobs();
        presentJobs(*m_queue, feed, feed.value(),
                    {"jobs", tr("No jobs"),
                     tr("Nothing is running or waiting. Those that have ended are under History."), tr("Start a job")});
    }
    updateActions();
}

JobsPage::View JobsPage::makeView(QAbstractItemModel *model, const QString &name)
{
    auto *table = new Table(model, name);
    const View view{table, table->makeFilterBox(tr("Filter by any column")), new StateView(table)};
    table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table->sortByColumn(0, Qt::DescendingOrder);
    m_states->addWidget(view.state);
    connect(table, &Table::selectedKeysChanged, this, &JobsPage::updateActions);
    connect(table, &Table::filtered, this, &JobsPage::present);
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
        view->filter->setVisible(view == &shownView());
    m_states->setCurrentWidget(shownView().state);
    m_queueView.table->setColumnHidden(userColumn, tab == Mine);
    m_period->setVisible(tab >= History);
    m_open->setHidden(tab == Usage);
    m_buttons->setHidden(tab == Usage);
    m_notice->hide();
    Cluster &site = cluster();
    const QList<QList<Feed *>> feeds{{&site.myJobs(), &site.nodes()},
                                     {&site.allJobs(), &site.nodes()},
                                     {&site.history()},
                                     {&site.history(), &site.fairShares()}};
    setFeeds(feeds[tab]);
}

void JobsPage::presentJobs(KeyedModel<Job> &model, const Feed &feed, const QList<Job> &jobs,
                           const StateView::Message &empty)
{
    QList<Job> rows = foldArrays(jobs);
    // The user's jobs often arrive before the nodes that say which GPUs they have.
    if (m_tabs->currentIndex() != Everyone)
        nameJobGpus(rows, cluster().nodes().value());
    model.setRows(rows);
    shownView().state->follow(
        feed, shownView().table->model()->rowCount() > 0,
        rows.isEmpty() ? empty : StateView::Message{.icon = "jobs", .title = tr("No job matches the filter")});
}

QList<Job> JobsPage::selectedJobs() const
{
    QList<Job> jobs;
    if (m_tabs->currentIndex() == Usage)
        return jobs;
    for (const QString &id : shownView().table->selectedKeys())
        jobs << (m_tabs->currentIndex() == History ? m_history : m_queue)->find(id).value_or(Job());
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
