#include "widgets/window/HostPages.h"

#include "base/Text.h"
#include "widgets/apps/AppsPage.h"
#include "widgets/desktop/DesktopPage.h"
#include "widgets/files/FilesPage.h"
#include "widgets/jobs/JobPage.h"
#include "widgets/jobs/JobWizard.h"
#include "widgets/jobs/JobsPage.h"
#include "widgets/software/EnvironmentWizard.h"
#include "widgets/software/EnvironmentsPage.h"
#include "widgets/software/PoplarWizard.h"
#include "widgets/storage/StoragePage.h"
#include "widgets/workshop/ClassPage.h"

namespace cloister {

HostPages::HostPages(JobController &controller, QObject *parent)
    : SitePages(parent)
    , m_controller(controller)
    , m_hasJobs(controller.cluster().capabilities().takesScripts)
{
    connect(&controller, &JobController::formRequested, this, &HostPages::fillJob);
    connect(&controller.apps(), &AppController::desktopRequested, this, [this](RunningApp *app) {
        if (!m_desktops)
            emit pageRequested("desktop");
        m_desktops->open(*app);
    });
}

QList<PagePlan> HostPages::pages()
{
    QList<PagePlan> plans{
        {"storage", tr("Storage"), [this] { return new StoragePage(m_controller.cluster()); }},
        {"files", tr("Files"), [this] { return makeFiles(); }},
        {"environments", tr("Environments"), [this] { return makeEnvironments(); }},
        {"apps", tr("Apps"), [this] { return makeApps(); }},
        {"desktop", tr("Desktop"), [this] { return m_desktops = new DesktopPage(m_controller.apps()); }},
        {"app-wizard", tr("Start an app"), [this] { return m_appWizard = makeJobWizard(true); }},
        {"env-wizard", tr("New environment"), [this] { return environmentWizard(); }},
        {"poplar-wizard", tr("Install a Poplar SDK"), [this] { return makePoplarWizard(); }}};
    if (m_hasJobs) {
        plans << PagePlan{"jobs", tr("Jobs"), [this] { return new JobsPage(m_controller); }}
              << PagePlan{"job-wizard", tr("Start a job"), [this] { return jobWizard(); }}
              << PagePlan{"job", tr("Job"), [this] { return new JobPage(m_controller); }}
              << PagePlan{"class", tr("Class"), [this] { return new ClassPage(m_controller.cluster()); }};
    }
    return plans;
}

QString HostPages::prepare(const QString &name)
{
    if (name == u"env-wizard")
        environmentWizard()->turnToNew();
    // With no scheduler, work starts in a terminal.
    return name == u"job-wizard" && !m_hasJobs ? u"terminal"_s : name;
}

QWidget *HostPages::makeFoot() const
{
    const Identity &identity = m_controller.cluster().identity();
    return new ElidedLabel("muted", identity.user + u'@' + identity.shortHostName());
}

QStringList HostPages::workInProgress() const
{
    QStringList lines = m_files ? m_files->workInProgress() : QStringList();
    if ((m_files && m_files->isTransferring()) || m_controller.projects().isBusy()
        || (m_desktops && m_desktops->activeUploadCount() > 0))
        lines << tr("Files that are being copied will stop. Send them again to continue where they stopped.");
    if (m_poplarWizard && m_poplarWizard->isInstalling())
        lines << tr("A Poplar SDK is being installed, which will stop. Install it again to continue where it stopped.");
    if ((m_jobWizard && m_jobWizard->isSubmitting()) || (m_appWizard && m_appWizard->isSubmitting())
        || m_controller.isSubmitting())
        lines << tr("A job is being submitted, and may or may not reach the queue. Look at your jobs before you submit "
                    "it again.");
    for (const RunningApp *app : m_controller.apps().running().all()) {
        if (!app->origin().place.host.isEmpty() && !app->isOver())
            lines << tr("%1 keeps running on %2. To end it, use the Apps page.")
                         .arg(app->title(), app->origin().place.host);
    }
    return lines;
}

Page *HostPages::makeEnvironments()
{
    auto *page = new EnvironmentsPage(m_controller.cluster());
    connect(page, &EnvironmentsPage::changeWanted, this, &HostPages::changeEnvironment);
    connect(page, &EnvironmentsPage::buildRequested, this, [this](const Environment &environment) {
        emit pageRequested("env-wizard");
        environmentWizard()->join(environment);
    });
    connect(page, &EnvironmentsPage::jobRequested, this, &HostPages::useEnvironment);
    connect(page, &EnvironmentsPage::formRequested, this, &HostPages::fillJob);
    connect(&page->sdks(), &SdkPanel::jobRequested, this, &HostPages::useSdk);
    return page;
}

Page *HostPages::makePoplarWizard()
{
    m_poplarWizard = new PoplarWizard(m_controller.cluster());
    connect(m_poplarWizard, &PoplarWizard::jobRequested, this, &HostPages::useSdk);
    return m_poplarWizard;
}

EnvironmentWizard *HostPages::environmentWizard()
{
    if (!m_environmentWizard) {
        m_environmentWizard = new EnvironmentWizard(m_controller.cluster());
        connect(m_environmentWizard, &EnvironmentWizard::jobRequested, this, [this](const QString &prefix) {
            if (!std::exchange(m_isInstallingApp, false)) {
                useEnvironment(prefix);
                return;
            }
            emit pageRequested("app-wizard");
            m_appWizard->useEnvironment(prefix);
        });
        connect(m_environmentWizard, &EnvironmentWizard::formRequested, this, &HostPages::fillJob);
    }
    return m_environmentWizard;
}

JobWizard *HostPages::jobWizard()
{
    if (!m_jobWizard)
        m_jobWizard = makeJobWizard(false);
    return m_jobWizard;
}

JobWizard *HostPages::makeJobWizard(bool isForApps)
{
    auto *wizard = new JobWizard(m_controller, isForApps ? JobWizard::Purpose::Apps : JobWizard::Purpose::AnyJob);
    connect(wizard, &JobWizard::installWanted, this, [this, isForApps](const EnvironmentForm &install) {
        emit pageRequested("env-wizard");
        environmentWizard()->startInstall(install);
        m_isInstallingApp = isForApps;
    });
    return wizard;
}

Page *HostPages::makeApps()
{
    auto *page = new AppsPage(m_controller.apps());
    connect(page, &AppsPage::formRequested, this, &HostPages::fillJob);
    return page;
}

Page *HostPages::makeFiles()
{
    m_files = new FilesPage(m_controller.cluster(), m_controller.projects());
    connect(m_files, &FilesPage::formRequested, this, &HostPages::fillJob);
    m_controller.setSaveOpenFiles(std::bind_front(&FilesPage::saveAll, m_files));
    return m_files;
}

void HostPages::changeEnvironment(const EnvironmentForm &change)
{
    emit pageRequested("env-wizard");
    environmentWizard()->startChange(change);
}

void HostPages::useEnvironment(const QString &prefix)
{
    if (!m_hasJobs)
        return;
    emit pageRequested("job-wizard");
    jobWizard()->useEnvironment(prefix);
}

void HostPages::useSdk(const QString &path)
{
    if (!m_hasJobs)
        return;
    emit pageRequested("job-wizard");
    jobWizard()->useSdk(path);
}

void HostPages::fillJob(const JobForm &form)
{
    if (!m_hasJobs)
        return;
    jobWizard()->fill(form);
    emit pageRequested("job-wizard");
}

} // namespace cloister
