#include "widgets/window/Dashboard.h"

#include "model/Text.h"
#include "widgets/Launch.h"
#include "widgets/pages/EnvironmentsPage.h"
#include "widgets/pages/GpusPage.h"
#include "widgets/pages/JobPage.h"
#include "widgets/pages/JobsPage.h"
#include "widgets/pages/LearnPage.h"
#include "widgets/pages/NodesPage.h"
#include "widgets/pages/OverviewPage.h"
#include "widgets/pages/StoragePage.h"
#include "widgets/pages/TerminalPage.h"
#include "widgets/window/ActivityPanel.h"
#include "widgets/wizards/EnvironmentWizard.h"
#include "widgets/wizards/JobWizard.h"
#include "widgets/wizards/PoplarWizard.h"

#include <QListWidget>
#include <QMenu>

#include <QSizePolicy>
#include <QStackedWidget>

namespace cloister {

namespace {

// A job's page needs a job, so it cannot be asked for by name alone.
QStringList allPageNames()
{
    return Dashboard::pageNames() << "job";
}

} // namespace

Dashboard::Dashboard(std::unique_ptr<Cluster> cluster)
    : m_cluster(std::move(cluster))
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
    QVBoxLayout *content = makeColumn({makeHeader(), m_connectionNotice, m_pages, m_activity}, 10);
    content->setStretchFactor(m_pages, 1);
    content->setContentsMargins(20, 14, 20, 6);
    setLayout(makeRow({makeSidebar(), content}, 0));

    // The user's own jobs are followed on every page, for their GPUs' sake.
    m_cluster->myJobs().setWanted(this, true);
    m_ageTick.callOnTimeout(this, &Dashboard::presentAge);
    m_ageTick.start(1s);
    connect(m_cluster.get(), &Cluster::stateChanged, this, &Dashboard::presentConnection);
    connect(m_connectionNotice, &Notice::actionClicked, this, &Dashboard::signInRequested);
    showPage("overview");
}

// The pages refer to the cluster, so they must go before it does.
Dashboard::~Dashboard()
{
    delete m_pages;
    delete m_activity;
}

QStringList Dashboard::pageNames()
{
    return {"overview", "nodes", "jobs",       "gpus",       "storage",      "environments",
            "terminal", "learn", "job-wizard", "env-wizard", "poplar-wizard"};
}

Page *Dashboard::currentPage() const
{
    return static_cast<Page *>(m_pages->currentWidget());
}

void Dashboard::showPage(const QString &name, const QString &key)
{
    const int index = int(allPageNames().indexOf(name));
    if (name == u"env-wizard")
        m_environmentWizard->turnToNew();
    m_pages->setCurrentIndex(index);
    const QSignalBlocker blocker(m_navigation);
    m_navigation->setCurrentRow(index < m_navigation->count() ? index : -1);
    m_title->setText(currentPage()->title());
    if (qobject_cast<WizardPage *>(currentPage()))
        currentPage()->setFocus();
    if (!key.isEmpty())
        currentPage()->reveal(key);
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
    if (m_storagePage->activeTransferCount() > 0)
        lines << tr("Files that are being copied will stop. Sending them again goes on from there.");
    if (m_poplarWizard->isInstalling())
        lines << tr("A Poplar SDK is being installed, which will stop. Installing it again goes on from there.");
    if (m_jobWizard->isSubmitting() || m_desk.isSubmitting())
        lines << tr("A job is being submitted, and may or may not reach the queue. Look at your jobs before you submit "
                    "it again.");
    return lines.join(u'\n');
}

void Dashboard::addPages()
{
    Cluster &cluster = *m_cluster;
    auto *environments = new EnvironmentsPage(cluster);
    m_jobWizard = new JobWizard(m_desk);
    m_storagePage = new StoragePage(cluster, m_storage);
    m_terminals = new TerminalPage(cluster);
    m_environmentWizard = new EnvironmentWizard(cluster);
    m_poplarWizard = new PoplarWizard(cluster);
    const QList<Page *> pages{new OverviewPage(m_desk, m_storage),
                              new NodesPage(cluster),
                              new JobsPage(m_desk),
                              new GpusPage(cluster, m_desk.gpus()),
                              m_storagePage,
                              environments,
                              m_terminals,
                              new LearnPage(cluster),
                              m_jobWizard,
                              m_environmentWizard,
                              m_poplarWizard,
                              new JobPage(m_desk)};
    for (Page *page : pages) {
        page->setObjectName(allPageNames().at(m_pages->addWidget(page)));
        connect(page, &Page::pageRequested, this, &Dashboard::showPage);
        connect(page, &Page::feedsChanged, this, &Dashboard::presentAge);
        connect(page, &Page::titleChanged, this, [this] { m_title->setText(currentPage()->title()); });
    }
    connectPages(*environments);
}

void Dashboard::connectPages(const EnvironmentsPage &environments)
{
    const auto useInJob = [this](const QString &prefix) {
        showPage("job-wizard");
        m_jobWizard->useEnvironment(prefix);
    };
    const auto fillJob = [this](const JobForm &form) {
        m_jobWizard->fill(form);
        showPage("job-wizard");
    };
    const auto addPackages = [this](const QString &prefix, const QStringList &packages) {
        showPage("env-wizard");
        m_environmentWizard->addPackages(prefix, packages);
    };
    const auto useSdk = [this](const QString &path) {
        showPage("job-wizard");
        m_jobWizard->useSdk(path);
    };
    const auto openTerminal = [this](const TerminalPlace &place) {
        showPage("terminal");
        m_terminals->openTerminal(place);
    };
    connect(&environments, &EnvironmentsPage::jobRequested, this, useInJob);
    connect(&environments, &EnvironmentsPage::formRequested, this, fillJob);
    connect(&environments, &EnvironmentsPage::packagesWanted, this, addPackages);
    connect(&environments, &EnvironmentsPage::buildRequested, this, [this](const Environment &environment) {
        showPage("env-wizard");
        m_environmentWizard->join(environment);
    });
    connect(m_environmentWizard, &EnvironmentWizard::jobRequested, this, useInJob);
    connect(m_environmentWizard, &EnvironmentWizard::formRequested, this, fillJob);
    connect(m_jobWizard, &JobWizard::jupyterWanted, this,
            [addPackages](const QString &prefix) { addPackages(prefix, {"jupyterlab"}); });
    connect(&m_desk, &JobDesk::pageRequested, this, &Dashboard::showPage);
    connect(&m_desk, &JobDesk::formRequested, this, fillJob);
    connect(&m_desk, &JobDesk::terminalRequested, this, openTerminal);
    connect(&environments.sdks(), &SdkPanel::terminalRequested, this, openTerminal);
    connect(&environments.sdks(), &SdkPanel::jobRequested, this, useSdk);
    connect(m_poplarWizard, &PoplarWizard::terminalRequested, this, openTerminal);
    connect(m_poplarWizard, &PoplarWizard::jobRequested, this, useSdk);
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
    for (int index = 0; !pageNames().at(index).endsWith("-wizard"_L1); ++index)
        new QListWidgetItem(themedIcon(pageNames().at(index)), static_cast<Page *>(m_pages->widget(index))->title(),
                            m_navigation);
    connect(m_navigation, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_navigation->selectedItems().isEmpty())
            showPage(pageNames().at(m_navigation->row(m_navigation->selectedItems().constFirst())));
    });
    connect(m_navigation, &QListWidget::itemClicked, this, [this] { currentPage()->setFocus(); });

    auto *login = new ElidedLabel("muted");
    login->setText(m_cluster->identity().user + u'@' + m_cluster->identity().shortHostName());
    auto *sidebar = new QFrame;
    setRole(sidebar, "sidebar");
    sidebar->setFixedWidth(width);
    sidebar->setLayout(makeColumn({siteButton, m_navigation, login}, 10));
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
    QPushButton *newEnvironment = makeButton(tr("New environment"), "newEnvironment");
    QPushButton *startJob = makeButton(tr("Start a job"), "startJob", "primary");
    connect(m_refresh, &QPushButton::clicked, this, &Dashboard::refresh);
    connect(newEnvironment, &QPushButton::clicked, this, [this] { showPage("env-wizard"); });
    connect(startJob, &QPushButton::clicked, this, [this] { showPage("job-wizard"); });
    // In a wizard, the one prominent button is its own.
    connect(m_pages, &QStackedWidget::currentChanged, this,
            [this, startJob] { setRole(startJob, qobject_cast<WizardPage *>(currentPage()) ? "" : "primary"); });
    return makeRow({m_title, simulated, nullptr, m_age, m_refresh, newEnvironment, startJob}, 10);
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
    if (const auto failure = m_cluster->failure())
        m_connectionNotice->warn(failure->text() + u'\n' + tr("What you see is no longer being updated."),
                                 tr("Sign in again"));
    else if (m_cluster->isOnline())
        m_connectionNotice->hide();
    else
        m_connectionNotice->inform(tr("Connecting…"));
    m_refresh->setEnabled(m_cluster->isOnline());
}

} // namespace cloister
