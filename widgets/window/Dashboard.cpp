#include "widgets/window/Dashboard.h"

#include "base/Text.h"
#include "widgets/forms/WizardPage.h"
#include "widgets/gpus/GpusPage.h"
#include "widgets/nodes/NodesPage.h"
#include "widgets/overview/OverviewPage.h"
#include "widgets/parts/StackScrollArea.h"
#include "widgets/terminal/TerminalPage.h"
#include "widgets/tour/HelpButton.h"
#include "widgets/tour/LearnPage.h"
#include "widgets/window/ActivityPanel.h"
#include "widgets/window/HostPages.h"
#include "widgets/window/Sidebar.h"
#include "widgets/workbenches/WorkbenchPages.h"
#include "widgets/workshop/PreflightPage.h"

#include <QSplitter>
#include <QStackedWidget>

namespace cloister {

Dashboard::Dashboard(std::unique_ptr<Cluster> cluster, QString typed, const Site &asTyped)
    : m_cluster(std::move(cluster))
    , m_typed(std::move(typed))
    , m_reconnection(*m_cluster)
    , m_snapshots(*m_cluster, asTyped)
    , m_controller(*m_cluster, this)
    , m_classLink(hasClassFolder(m_cluster->site()) ? std::make_unique<ClassLink>(*m_cluster) : nullptr)
    , m_pages(new QStackedWidget)
    , m_guide({*m_cluster, m_controller.gpus(), m_controller.apps().running()}, *this, *m_pages)
    , m_title(makeLabel({}, "title"))
    , m_age(new ElidedLabel("muted"))
    , m_refresh(makeRefreshButton())
    , m_notices(*m_cluster, m_reconnection)
    , m_activity(new ActivityPanel(m_cluster->activity()))
{
    planPages();
    makeSidebar();
    QVBoxLayout *content = makeColumn({makeHeader()}, 10);
    m_notices.addTo(*content);
    if (m_classLink)
        content->addWidget(makeClassNotice(*m_classLink));
    m_guide.dock()->addWidget(new StackScrollArea(m_pages));
    content->addWidget(m_guide.dock(), 1);
    content->addWidget(m_activity);
    content->setContentsMargins(20, 14, 20, 6);
    setLayout(makeRow({m_sidebar, content}, 0));

    // The user's own jobs are followed on every page, for their GPUs' sake.
    m_cluster->myJobs().setFollowed(true);
    m_demoWatch.keepFresh();
    m_demoWatch.keepInStep(m_controller.gpus());
    // The walkthrough's job is gone, and another may get its number.
    connect(&m_demoWatch, &DemoWatch::wasReset, &m_guide, &TourGuide::leave);
    m_ageTick.callOnTimeout(this, &Dashboard::presentAge);
    connect(&m_notices, &SiteNotices::signInRequested, this, &Dashboard::signInRequested);
    connect(&m_reconnection, &Reconnection::changed, this, [this] { m_refresh->setEnabled(m_cluster->isOnline()); });
    showPage("overview");
}

// The pages refer to the cluster, so they must go before it does.
Dashboard::~Dashboard()
{
    delete m_pages;
    delete m_activity;
}

QStringList Dashboard::sidebarNames()
{
    return {"overview", "nodes", "jobs", "gpus", "storage", "environments", "terminal", "apps", "files", "learn"};
}

QStringList Dashboard::pageNames()
{
    return sidebarNames() << "job-wizard" << "app-wizard" << "env-wizard" << "poplar-wizard" << "readiness"
                          << "profiles" << "class"
                          << "preflight";
}

Page *Dashboard::currentPage() const
{
    return static_cast<Page *>(m_pages->currentWidget());
}

QString Dashboard::titleOf(const QString &name) const
{
    if (const Page *page = builtPage(name))
        return page->title();
    if (name == u"gpus")
        return m_controller.gpus().heading();
    const auto plan = std::ranges::find(m_plans, name, &PagePlan::name);
    return plan != m_plans.end() ? plan->title : QString();
}

void Dashboard::showPage(const QString &name, const QString &key)
{
    Page *page = findPage(m_sitePages->prepare(name));
    if (!page)
        page = findPage("overview");
    m_pages->setCurrentWidget(page);
    presentTitles();
    if (qobject_cast<WizardPage *>(page))
        page->setFocus();
    if (!key.isEmpty())
        page->reveal(key);
    presentAge();
}

void Dashboard::refresh() const
{
    currentPage()->refresh();
    for (Feed *feed : currentPage()->feeds()) {
        if (feed->isLoading())
            continue;
        m_notices.explainWait(*feed);
        feed->expire();
    }
}

void Dashboard::toggleActivity()
{
    m_activity->toggle();
}

QString Dashboard::workInProgress() const
{
    QStringList lines;
    if (const int jobs = m_terminals ? m_terminals->openJobCount() : 0; jobs > 0)
        lines << tr("%n interactive job(s) will end with (its|their) terminal(s).", nullptr, jobs);
    return (lines + m_sitePages->workInProgress()).join(u'\n');
}

void Dashboard::showEvent(QShowEvent * /*event*/)
{
    m_ageTick.start(1s);
    presentAge();
}

void Dashboard::hideEvent(QHideEvent * /*event*/)
{
    m_ageTick.stop();
}

Page *Dashboard::builtPage(const QString &name) const
{
    return m_pages->findChild<Page *>(name, Qt::FindDirectChildrenOnly);
}

Page *Dashboard::findPage(const QString &name)
{
    const auto plan = std::ranges::find(m_plans, name, &PagePlan::name);
    if (plan == m_plans.end())
        return nullptr;
    if (Page *built = builtPage(name))
        return built;
    Page *page = plan->make();
    page->setObjectName(name);
    m_pages->addWidget(page);
    connect(page, &Page::pageRequested, this, &Dashboard::showPage);
    connect(page, &Page::terminalRequested, this, &Dashboard::openTerminal);
    connect(page, &Page::feedsChanged, this, &Dashboard::presentAge);
    connect(page, &Page::titleChanged, this, &Dashboard::presentTitles);
    return page;
}

void Dashboard::planPages()
{
    if (m_cluster->workbenches())
        m_sitePages = new WorkbenchPages(m_controller.apps(), this);
    else
        m_sitePages = new HostPages(m_controller, this);
    m_plans = {{"overview", tr("Overview"), [this] { return new OverviewPage(m_controller); }},
               {"nodes", tr("Nodes"), [this] { return new NodesPage(*m_cluster); }},
               {"gpus", {}, [this] { return new GpusPage(*m_cluster, m_controller.gpus()); }},
               {"terminal", tr("Terminal"),
                [this] { return m_terminals = new TerminalPage(*m_cluster, m_controller.gpus()); }},
               {"learn", tr("Learn"), [this] { return new LearnPage(*m_cluster, m_guide, m_classLink.get()); }},
               {"preflight", tr("Pre-flight check"), [this] { return new PreflightPage(*m_cluster); }}};
    m_plans << m_sitePages->pages();
    connect(&m_controller.gpus(), &GpuWatch::subjectsChanged, this, &Dashboard::presentTitles);
    connect(&m_cluster->nodes(), &Feed::changed, this, &Dashboard::presentTitles);
    connect(&m_controller, &JobController::pageRequested, this, &Dashboard::showPage);
    connect(&m_guide, &TourGuide::pageRequested, this, &Dashboard::showPage);
    connect(&m_guide, &TourGuide::terminalRequested, this, &Dashboard::openTerminal);
    connect(&m_controller, &JobController::terminalRequested, this, &Dashboard::openTerminal);
    connect(m_sitePages, &SitePages::pageRequested, this, [this](const QString &name) { showPage(name); });
}

void Dashboard::openTerminal(const TerminalPlace &place)
{
    showPage("terminal");
    m_terminals->openTerminal(place);
}

void Dashboard::makeSidebar()
{
    m_sidebar = new Sidebar(m_cluster->site().name, m_sitePages->makeFoot());
    for (const QString &name : sidebarNames()) {
        if (const QString title = titleOf(name); !title.isEmpty())
            m_sidebar->addPage(name, m_sitePages->iconOf(name), title);
    }
    connect(m_cluster.get(), &Cluster::siteAdopted, this, [this] { m_sidebar->setSiteName(m_cluster->site().name); });
    connect(m_sidebar, &Sidebar::siteMenuOpening, this, &Dashboard::siteMenuOpening);
    connect(m_sidebar, &Sidebar::pageChosen, this, [this](const QString &name) { showPage(name); });
    connect(m_sidebar, &Sidebar::clicked, this, [this] { currentPage()->setFocus(); });
}

QLayout *Dashboard::makeHeader()
{
    QLabel *simulated = makeLabel(tr("Simulated"), "badge");
    simulated->setObjectName("simulated");
    simulated->setToolTip(tr("This cluster, its jobs and its readings are made up."));
    simulated->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (!m_cluster->site().isSimulated())
        simulated->hide();
    QPushButton *newEnvironment = makeButton(titleOf("env-wizard"), "newEnvironment");
    const bool hasJobs = !titleOf("job-wizard").isEmpty();
    QPushButton *startJob = makeButton(hasJobs ? titleOf("job-wizard") : tr("Open a terminal"), "startJob", "primary");
    connect(m_refresh, &QPushButton::clicked, this, &Dashboard::refresh);
    connect(newEnvironment, &QPushButton::clicked, this, [this] { showPage("env-wizard"); });
    connect(startJob, &QPushButton::clicked, this, [this, hasJobs] {
        if (hasJobs)
            showPage("job-wizard");
        else
            openTerminal(loginTerminal(*m_cluster));
    });
    // In a wizard, and on a workshop's first screen, the one prominent button is the page's own.
    connect(m_pages, &QStackedWidget::currentChanged, this, [this, startJob] {
        const bool isWorkshopHome = m_cluster->site().workshop && qobject_cast<LearnPage *>(currentPage());
        setRole(startJob, isWorkshopHome || qobject_cast<WizardPage *>(currentPage()) ? "" : "primary");
    });
    QHBoxLayout *header = makeRow({m_title, simulated, nullptr, m_age, m_refresh, newEnvironment, startJob}, 10);
    if (m_classLink)
        header->addWidget(new HelpButton(*m_classLink, m_guide));
    return header;
}

void Dashboard::presentTitles()
{
    m_title->setText(currentPage()->title());
    m_sidebar->present(currentPage()->objectName(), std::bind_front(&Dashboard::titleOf, this));
}

void Dashboard::presentAge()
{
    // A terminal's feed only fills its menu.
    const Feed *main = currentPage() == m_terminals ? nullptr : currentPage()->feeds().value(0);
    m_refresh->setVisible(main != nullptr);
    const QDateTime updated = currentPage()->updated();
    if (!main || !updated.isValid()) {
        m_age->clear();
        return;
    }
    const Seconds age(updated.secsTo(QDateTime::currentDateTimeUtc()));
    QStringList facts{age < 5s ? tr("updated just now") : tr("updated %1 ago").arg(formatDuration(age - age % 5))};
    if (m_cluster->budget().isBackingOff())
        facts << tr("the scheduler is busy, so updates are slower");
    m_age->setText(facts.join(u" · "_s));
    setRole(m_age, main->failure() || !m_cluster->isOnline() ? "warning" : "muted");
}

} // namespace cloister
