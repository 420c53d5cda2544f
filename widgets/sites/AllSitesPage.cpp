#include "widgets/sites/AllSitesPage.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"
#include "widgets/sites/FreeGrid.h"

namespace cloister {

namespace {

QList<KeyedModel<SiteJob>::Column> siteJobColumns()
{
    const auto progress = [](const SiteJob &job) {
        return job.staleSince.isValid() ? Tr::tr("at %1: %2").arg(formatMoment(job.staleSince), progressText(job))
                                        : progressText(job);
    };
    const auto staleness = [](const SiteJob &job) {
        return job.staleSince.isValid() ? themedIcon("warning", &Colours::warning) : QIcon();
    };
    return {{Tr::tr("Site"), &SiteJob::site, &SiteJob::place},
            {Tr::tr("Job"), &Job::id},
            {Tr::tr("Name"), &Job::name},
            {Tr::tr("State"), qOverload<const Job &>(stateText), {}, stateIcon},
            {Tr::tr("Accelerators"), gpusText, &Job::acceleratorCount},
            {Tr::tr("Progress"), progress,
             [](const SiteJob &job) { return job.timeLeft().value_or(Seconds::max()).count(); }, staleness}};
}

} // namespace

// A site's name, state and age.
class AllSitesPage::SiteRow : public PanelButton
{
public:
    explicit SiteRow(AllSitesPage &page)
        : PanelButton("siteRow", "quiet")
    {
        m_name->setWordWrap(true);
        m_name->setMinimumWidth(40); // A long host name must not widen the sidebar
        QHBoxLayout *row = makeRow({m_icon, makeColumn({m_name, m_login, m_state}, 0)});
        row->setAlignment(m_icon, Qt::AlignTop);
        setFace(row, {8, 7, 2, 7});
        connect(this, &QPushButton::clicked, this, [this, &page] { emit page.pageRequested(m_key); });
    }

    void present(const SiteSummary &site)
    {
        const bool isWell = site.failures.isEmpty();
        m_key = site.key;
        m_icon->setIcon(isWell ? themedIcon("nodes") : themedIcon("warning", &Colours::warning));
        m_name->setText(site.label);
        setToolTip(plainToolTip(site.label));
        m_login->setText(site.isSimulated ? AllSitesPage::tr("Simulated") : site.login);
        m_state->setText(stateText(site, QDateTime::currentDateTimeUtc()));
        setRole(m_state, isWell ? "muted" : "warning");
        setAccessibleName(markedLabel(site.label, site.isSimulated));
        setAccessibleDescription(m_state->text());
    }

private:
    int m_key = 0;
    IconView *m_icon = new IconView(18);
    QLabel *m_name = makeLabel({}, "strong");
    ElidedLabel *m_login = new ElidedLabel("muted");
    ElidedLabel *m_state = new ElidedLabel("muted");
};

// What is wrong with one site, and the way on from there.
class AllSitesPage::SiteTrouble : public Notice
{
public:
    explicit SiteTrouble(AllSitesPage &page)
    {
        connect(this, &Notice::actionClicked, this, [this, &page] {
            if (m_isLost)
                emit page.signInRequested(m_key);
            else
                emit page.pageRequested(m_key, "overview");
        });
    }

    void present(const SiteSummary &site)
    {
        m_key = site.key;
        m_isLost = site.state == Cluster::State::Offline;
        warn(troubleText(site), m_isLost ? AllSitesPage::tr("Log in again") : AllSitesPage::tr("Open"));
    }

private:
    int m_key = 0;
    bool m_isLost = false;
};

AllSitesPage::AllSitesPage(AllSites &sites)
    : m_sites(sites)
    , m_siteRows(makeColumn({nullptr}, 2), [this] { return new SiteRow(*this); })
    , m_troubles(makeColumn({}, 4), [this] { return new SiteTrouble(*this); })
    , m_simulated(makeLabel(tr("Simulated"), "badge"))
    , m_connect(makeButton({}, "connectAnother"))
    , m_demoNotice(new Notice)
    , m_realFree(new FreeGrid(false))
    , m_simulatedFree(new FreeGrid(true))
    , m_noneFree(makeLabel({}, "muted"))
    , m_jobs(new KeyedModel<SiteJob>(&SiteJob::key, siteJobColumns(), this))
    , m_jobsState(new StateView(makeJobTable()))
{
    setObjectName(pageName);
    m_jobs->allowBackgroundWork();
    QVBoxLayout *jobs = makeColumn({makeLabel(tr("My jobs"), "heading"), stretched(m_jobsState)}, 6);
    QVBoxLayout *body =
        makeColumn({m_demoNotice, m_troubles.layout(), m_noneFree, m_realFree, m_simulatedFree, stretched(jobs)}, 10);
    QVBoxLayout *content = makeColumn({makeHeader(), makeScrolling(body)}, 10);
    content->setContentsMargins(20, 14, 20, 14);
    setLayout(makeRow({makeSidebar(), content}, 0));

    for (const FreeGrid *grid : {m_realFree, m_simulatedFree})
        connect(grid, &FreeGrid::siteChosen, this, [this](int key) { emit pageRequested(key, "nodes"); });
    // Later, since a notice's own button may be what takes it away, and a refresh brings several changes at once.
    m_presentSoon.setSingleShot(true);
    m_presentSoon.callOnTimeout(this, &AllSitesPage::present);
    connect(&sites, &AllSites::changed, &m_presentSoon, qOverload<>(&QTimer::start));
    connect(&m_visibility, &VisibilityWatch::changed, &sites, &AllSites::setWanted);
    m_ageTick.callOnTimeout(this, [this] { m_siteRows.show(m_summaries, &SiteRow::present); });
}

bool AllSitesPage::isReady() const
{
    return !m_summaries.isEmpty() && std::ranges::none_of(m_summaries, &SiteSummary::isLoading);
}

void AllSitesPage::showEvent(QShowEvent * /*event*/)
{
    m_ageTick.start(1s);
    present();
}

void AllSitesPage::hideEvent(QHideEvent * /*event*/)
{
    m_ageTick.stop();
}

QWidget *AllSitesPage::makeSidebar()
{
    QPushButton *button = makeButton(tr("All sites"), "site", "site");
    button->setIcon(themedIcon("cloister"));
    auto *menu = new QMenu(button);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { emit siteMenuOpening(menu); });
    connect(button, &QPushButton::clicked, menu,
            [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });

    auto *sidebar = new QFrame;
    setRole(sidebar, "sidebar");
    setWidthInCharacters(sidebar, 28);
    sidebar->setLayout(makeColumn({button, makeScrolling(m_siteRows.layout())}, 10));
    sidebar->layout()->setContentsMargins(gap, 14, gap, gap);
    return sidebar;
}

QLayout *AllSitesPage::makeHeader()
{
    m_simulated->setObjectName("simulated");
    m_simulated->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QPushButton *refresh = makeRefreshButton();
    connect(refresh, &QPushButton::clicked, &m_sites, &AllSites::refresh);
    connect(m_connect, &QPushButton::clicked, this, &AllSitesPage::connectRequested);
    return makeRow({makeLabel(tr("All sites"), "title"), m_simulated, nullptr, refresh, m_connect}, 10);
}

QWidget *AllSitesPage::makeJobTable()
{
    auto *table = new Table(m_jobs, tr("My jobs on all sites"));
    followZoom(table, [table] { table->setMinimumHeight(Theme::lines(10)); });
    table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    table->setColumnWidth(0, fontMetrics().averageCharWidth() * 42); // Room for the mark after a demo's name
    // Unsorted, rows would stay in the order in which the sites answered.
    table->sortByColumn(0, Qt::AscendingOrder);
    table->viewport()->setCursor(Qt::PointingHandCursor);
    const auto openJob = [this](const QString &key) {
        if (const auto job = m_jobs->find(key))
            emit pageRequested(job->siteKey, "job", job->id);
    };
    connect(table, &Table::keyActivated, this, openJob);
    connect(table, &Table::menuOpening, this, [this, table, openJob](QMenu *menu) {
        for (const QString &key : table->selectedKeys())
            menu->addAction(tr("Open this job"), this, [openJob, key] { openJob(key); });
    });
    connect(table, &Table::clicked, this,
            [openJob](const QModelIndex &index) { openJob(index.data(KeyRole).toString()); });
    return table;
}

void AllSitesPage::present()
{
    if (!isVisible())
        return;
    m_summaries = m_sites.summaries();
    m_siteRows.show(m_summaries, &SiteRow::present);
    QList<SiteSummary> troubled = m_summaries;
    troubled.removeIf([](const SiteSummary &site) { return site.failures.isEmpty(); });
    m_troubles.show(troubled, &SiteTrouble::present);

    const bool isDemo = m_sites.areAllSimulated();
    m_simulated->setVisible(isDemo);
    m_demoNotice->inform(isDemo ? tr("Everything here is simulated, and nothing leaves this computer. Choose a site on "
                                     "the left to try it, or connect to your own cluster.")
                                : QString());
    m_connect->setText(isDemo ? tr("Connect to your cluster") : tr("Connect to another site"));
    setRole(m_connect, isDemo ? "primary" : "");

    m_realFree->present(freeByModel(m_summaries, false));
    m_simulatedFree->present(freeByModel(m_summaries, true));
    m_noneFree->setText(isReady() ? tr("No site has listed any accelerators.") : tr("Counting accelerators…"));
    m_noneFree->setVisible(m_realFree->isHidden() && m_simulatedFree->isHidden());
    presentJobs();
}

void AllSitesPage::presentJobs()
{
    qsizetype count = 0;
    for (const SiteSummary &site : std::as_const(m_summaries))
        count += site.jobs.items.size();
    m_jobs->makeRows(std::bind_front(jobsAcross, m_summaries), count);
    const auto isSilent = [](const SiteSummary &site) { return site.jobs.isStale; };
    if (count > 0)
        m_jobsState->showContent();
    else if (!isReady())
        m_jobsState->showMessage({.icon = "wait", .title = tr("Loading…")});
    else if (std::ranges::any_of(m_summaries, isSilent))
        m_jobsState->showMessage({"warning", tr("No jobs to show"), tr("Not every site has answered.")});
    else
        m_jobsState->showMessage({"jobs", tr("You have no jobs"), tr("Choose a site to start one.")});
}

} // namespace cloister
