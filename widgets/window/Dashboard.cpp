#include "widgets/window/Dashboard.h"

#include "model/Text.h"
#include "widgets/kubernetes/KubernetesPages.h"
#include "widgets/pages/GpusPage.h"
#include "widgets/pages/LearnPage.h"
#include "widgets/pages/NodesPage.h"
#include "widgets/pages/OverviewPage.h"
#include "widgets/pages/TerminalPage.h"
#include "widgets/window/ActivityPanel.h"
#include "widgets/window/HostPages.h"
#include "widgets/wizards/WizardPage.h"

#include <QListWidget>
#include <QMenu>
#include <QSizePolicy>
#include <QStackedWidget>

namespace cloister {

namespace {

Notice *makeStoredFileNotice(const Cluster &cluster)
{
    auto *notice = new Notice;
    notice->setObjectName("storedFile");
    QObject::connect(&cluster, &Cluster::storedFileFailed, notice,
                     [notice](const Failure &why) { notice->warn(why.text(), Dashboard::tr("Dismiss")); });
    QObject::connect(notice, &Notice::actionClicked, notice, &QWidget::hide);
    return notice;
}

} // namespace

Dashboard::Dashboard(std::unique_ptr<Cluster> cluster)
    : m_cluster(std::move(cluster))
    , m_reconnection(*m_cluster)
    , m_storage(*m_cluster)
    , m_desk(*m_cluster, this)
    , m_pages(new QStackedWidget)
    , m_navigation(new QListWidget)
    , m_title(makeLabel({}, "title"))
    , m_age(makeLabel({}, "muted"))
    , m_refresh(makeButton({}, "refresh", "quiet"))
    , m_connectionNotice(new Notice)
    , m_activity(new ActivityPanel(m_cluster->activity()))
{
    addPages();
    QVBoxLayout *content =
        makeColumn({makeHeader(), m_connectionNotice, makeStoredFileNotice(*m_cluster), m_pages, m_activity}, 10);
    content->setStretchFactor(m_pages, 1);
    content->setContentsMargins(20, 14, 20, 6);
    setLayout(makeRow({makeSidebar(), content}, 0));

    // The user's own jobs are followed on every page, for their GPUs' sake.
    m_cluster->myJobs().setWanted(this, true);
    m_ageTick.callOnTimeout(this, &Dashboard::presentAge);
    m_ageTick.start(1s);
    connect(&m_reconnection, &Reconnection::changed, this, &Dashboard::presentConnection);
    connect(&m_reconnection, &Reconnection::hostChanged, this,
            [this](const QString &words) { m_connectionNotice->inform(words, tr("Dismiss")); });
    connect(m_connectionNotice, &Notice::actionClicked, this, [this] {
        if (m_cluster->isOnline())
            m_connectionNotice->hide();
        else
            emit signInRequested();
    });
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
    return {"overview", "nodes", "jobs", "gpus", "storage", "environments", "terminal", "learn"};
}

QStringList Dashboard::pageNames()
{
    return sidebarNames() << "job-wizard" << "env-wizard" << "poplar-wizard" << "readiness" << "profiles";
}

Page *Dashboard::currentPage() const
{
    return static_cast<Page *>(m_pages->currentWidget());
}

QString Dashboard::titleOf(const QString &name) const
{
    const Page *page = findPage(name);
    return page ? page->title() : QString();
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
    for (Feed *feed : currentPage()->feeds()) {
        if (!feed->isLoading())
            feed->refresh();
    }
}

void Dashboard::toggleActivity()
{
    m_activity->toggle();
}

QString Dashboard::workInProgress() const
{
    QStringList lines;
    if (const int jobs = m_terminals->openJobCount(); jobs > 0)
        lines << counted(jobs, tr("%1 interactive job will end with its terminal."),
                         tr("%1 interactive jobs will end with their terminals."));
    return (lines + m_sitePages->workInProgress()).join(u'\n');
}

Page *Dashboard::findPage(const QString &name) const
{
    return m_pages->findChild<Page *>(name, Qt::FindDirectChildrenOnly);
}

void Dashboard::addPages()
{
    Cluster &cluster = *m_cluster;
    if (cluster.kubernetes())
        m_sitePages = new KubernetesPages(cluster, this);
    else
        m_sitePages = new HostPages(m_desk, m_storage, this);
    m_terminals = new TerminalPage(cluster);
    const SitePages::Named common{{"overview", new OverviewPage(m_desk, m_storage)},
                                  {"nodes", new NodesPage(cluster)},
                                  {"gpus", new GpusPage(cluster, m_desk.gpus())},
                                  {"terminal", m_terminals},
                                  {"learn", new LearnPage(cluster)}};
    for (const auto &[name, page] : common + m_sitePages->pages()) {
        page->setObjectName(name);
        m_pages->addWidget(page);
        connect(page, &Page::pageRequested, this, &Dashboard::showPage);
        connect(page, &Page::feedsChanged, this, &Dashboard::presentAge);
        connect(page, &Page::titleChanged, this, &Dashboard::presentTitles);
    }
    connect(&m_desk, &JobDesk::pageRequested, this, &Dashboard::showPage);
    connect(&m_desk, &JobDesk::terminalRequested, m_sitePages, &SitePages::terminalRequested);
    connect(m_sitePages, &SitePages::pageRequested, this, [this](const QString &name) { showPage(name); });
    connect(m_sitePages, &SitePages::terminalRequested, this, [this](const TerminalPlace &place) {
        showPage("terminal");
        m_terminals->openTerminal(place);
    });
}

QWidget *Dashboard::makeSidebar()
{
    const int width = fontMetrics().averageCharWidth() * 28;
    const Site &site = m_cluster->site();
    QPushButton *siteButton =
        makeButton(withoutMnemonics(fontMetrics().elidedText(site.name, Qt::ElideRight, width - 84)), "site", "site");
    siteButton->setIcon(themedIcon("cloister"));
    siteButton->setIconSize({22, 18});
    // A menu and no direct click, since leaving a site may cost a one-time code.
    auto *siteMenu = new QMenu(siteButton);
    connect(siteMenu, &QMenu::aboutToShow, this, [this, siteMenu] {
        siteMenu->clear();
        emit siteMenuOpening(siteMenu);
    });
    connect(siteButton, &QPushButton::clicked, siteMenu,
            [siteButton, siteMenu] { siteMenu->popup(siteButton->mapToGlobal(siteButton->rect().bottomLeft())); });

    setRole(m_navigation, "navigation");
    m_navigation->setObjectName("navigation");
    m_navigation->setAccessibleName(tr("Pages"));
    m_navigation->setIconSize({18, 18});
    // Rows that are added before the style sheet applies keep a height without its padding.
    m_navigation->ensurePolished();
    for (const QString &name : sidebarNames()) {
        if (findPage(name))
            (new QListWidgetItem(themedIcon(m_sitePages->iconOf(name)), titleOf(name), m_navigation))
                ->setData(KeyRole, name);
    }
    connect(m_navigation, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_navigation->selectedItems().isEmpty())
            showPage(m_navigation->selectedItems().constFirst()->data(KeyRole).toString());
    });
    connect(m_navigation, &QListWidget::itemClicked, this, [this] { currentPage()->setFocus(); });

    auto *sidebar = new QFrame;
    setRole(sidebar, "sidebar");
    sidebar->setFixedWidth(width);
    sidebar->setLayout(makeColumn({siteButton, m_navigation, m_sitePages->makeFoot()}, 10));
    sidebar->layout()->setContentsMargins(gap, 14, gap, gap);
    return sidebar;
}

QLayout *Dashboard::makeHeader()
{
    QLabel *simulated = makeLabel(tr("Simulated"), "badge");
    simulated->setObjectName("simulated");
    simulated->setToolTip(tr("This cluster, its jobs and its readings are made up."));
    simulated->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (!m_cluster->site().isSimulated())
        simulated->hide();
    m_refresh->setIcon(themedIcon("refresh"));
    m_refresh->setAccessibleName(tr("Refresh"));
    m_refresh->setToolTip(tr("Refresh (F5)"));
    QPushButton *newEnvironment = makeButton(titleOf("env-wizard"), "newEnvironment");
    QPushButton *startJob =
        makeButton(findPage("job-wizard") ? titleOf("job-wizard") : tr("Open a terminal"), "startJob", "primary");
    connect(m_refresh, &QPushButton::clicked, this, &Dashboard::refresh);
    connect(newEnvironment, &QPushButton::clicked, this, [this] { showPage("env-wizard"); });
    connect(startJob, &QPushButton::clicked, this, [this] {
        if (findPage("job-wizard"))
            showPage("job-wizard");
        else
            emit m_sitePages->terminalRequested(loginTerminal(*m_cluster));
    });
    // In a wizard, the one prominent button is its own.
    connect(m_pages, &QStackedWidget::currentChanged, this,
            [this, startJob] { setRole(startJob, qobject_cast<WizardPage *>(currentPage()) ? "" : "primary"); });
    return makeRow({m_title, simulated, nullptr, m_age, m_refresh, newEnvironment, startJob}, 10);
}

void Dashboard::presentTitles()
{
    m_title->setText(currentPage()->title());
    const QSignalBlocker blocker(m_navigation);
    int current = -1;
    for (int row = 0; row < m_navigation->count(); ++row) {
        const QString name = m_navigation->item(row)->data(KeyRole).toString();
        m_navigation->item(row)->setText(titleOf(name));
        current = name == currentPage()->objectName() ? row : current;
    }
    m_navigation->setCurrentRow(current);
}

void Dashboard::presentAge()
{
    const Feed *main = currentPage()->feeds().value(0);
    m_refresh->setVisible(main != nullptr);
    if (!main || !main->hasData()) {
        m_age->clear();
        return;
    }
    const Seconds age(main->updated().secsTo(QDateTime::currentDateTimeUtc()));
    m_age->setText(age < 5s ? tr("updated just now") : tr("updated %1 ago").arg(formatDuration(age - age % 5)));
    setRole(m_age, main->failure() || !m_cluster->isOnline() ? "warning" : "muted");
}

void Dashboard::presentConnection()
{
    const QString loss =
        m_reconnection.failure().value_or(Failure()).text() + u'\n' + tr("What you see is no longer being updated.");
    if (m_reconnection.isTrying())
        m_connectionNotice->warn(loss + u' ' + tr("Cloister keeps trying to connect."),
                                 m_cluster->failure() ? tr("Try now") : QString());
    else if (m_cluster->failure())
        m_connectionNotice->warn(loss, tr("Sign in again"));
    else if (m_cluster->isOnline())
        m_connectionNotice->hide();
    else
        m_connectionNotice->inform(tr("Connecting…"));
    m_refresh->setEnabled(m_cluster->isOnline());
}

} // namespace cloister
