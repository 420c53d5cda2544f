#include "widgets/window/HostPages.h"

#include "model/Text.h"
#include "widgets/pages/EnvironmentsPage.h"
#include "widgets/pages/JobPage.h"
#include "widgets/pages/JobsPage.h"
#include "widgets/pages/StoragePage.h"
#include "widgets/wizards/EnvironmentWizard.h"
#include "widgets/wizards/JobWizard.h"
#include "widgets/wizards/PoplarWizard.h"

namespace cloister {

HostPages::HostPages(JobDesk &desk, StorageWatch &storage, QObject *parent)
    : SitePages(parent)
    , m_desk(desk)
    , m_storage(new StoragePage(desk.cluster(), storage))
    , m_environments(new EnvironmentsPage(desk.cluster()))
    , m_environmentWizard(new EnvironmentWizard(desk.cluster()))
    , m_poplarWizard(new PoplarWizard(desk.cluster()))
    , m_pages{{"storage", m_storage},
              {"environments", m_environments},
              {"env-wizard", m_environmentWizard},
              {"poplar-wizard", m_poplarWizard}}
{
    connect(m_environments, &EnvironmentsPage::packagesWanted, this, &HostPages::addPackages);
    connect(m_environments, &EnvironmentsPage::buildRequested, this, [this](const Environment &environment) {
        emit pageRequested("env-wizard");
        m_environmentWizard->join(environment);
    });
    connect(&m_environments->sdks(), &SdkPanel::terminalRequested, this, &SitePages::terminalRequested);
    connect(m_poplarWizard, &PoplarWizard::terminalRequested, this, &SitePages::terminalRequested);
    if (desk.cluster().scheduler() == Site::Scheduler::Slurm)
        addJobPages();
}

QString HostPages::prepare(const QString &name)
{
    if (name == u"env-wizard")
        m_environmentWizard->turnToNew();
    // With no scheduler, work starts in a terminal.
    return name == u"job-wizard" && !m_jobWizard ? u"terminal"_s : name;
}

QWidget *HostPages::makeFoot() const
{
    auto *login = new ElidedLabel("muted");
    login->setText(m_desk.cluster().identity().user + u'@' + m_desk.cluster().identity().shortHostName());
    return login;
}

QStringList HostPages::workInProgress() const
{
    QStringList lines;
    if (m_storage->activeTransferCount() > 0)
        lines << tr("Files that are being copied will stop. Sending them again goes on from there.");
    if (m_poplarWizard->isInstalling())
        lines << tr("A Poplar SDK is being installed, which will stop. Installing it again goes on from there.");
    if ((m_jobWizard && m_jobWizard->isSubmitting()) || m_desk.isSubmitting())
        lines << tr("A job is being submitted, and may or may not reach the queue. Look at your jobs before you submit "
                    "it again.");
    return lines;
}

void HostPages::addJobPages()
{
    m_jobWizard = new JobWizard(m_desk);
    m_pages << Named{{"jobs", new JobsPage(m_desk)}, {"job-wizard", m_jobWizard}, {"job", new JobPage(m_desk)}};

    const auto useInJob = [this](const QString &prefix) {
        emit pageRequested("job-wizard");
        m_jobWizard->useEnvironment(prefix);
    };
    const auto useSdk = [this](const QString &path) {
        emit pageRequested("job-wizard");
        m_jobWizard->useSdk(path);
    };
    const auto fillJob = [this](const JobForm &form) {
        m_jobWizard->fill(form);
        emit pageRequested("job-wizard");
    };
    connect(m_environments, &EnvironmentsPage::jobRequested, this, useInJob);
    connect(m_environments, &EnvironmentsPage::formRequested, this, fillJob);
    connect(m_environmentWizard, &EnvironmentWizard::jobRequested, this, useInJob);
    connect(m_environmentWizard, &EnvironmentWizard::formRequested, this, fillJob);
    connect(&m_environments->sdks(), &SdkPanel::jobRequested, this, useSdk);
    connect(m_poplarWizard, &PoplarWizard::jobRequested, this, useSdk);
    connect(&m_desk, &JobDesk::formRequested, this, fillJob);
    connect(m_jobWizard, &JobWizard::jupyterWanted, this,
            [this](const QString &prefix) { addPackages(prefix, {"jupyterlab"}); });
}

void HostPages::addPackages(const QString &prefix, const QStringList &packages)
{
    emit pageRequested("env-wizard");
    m_environmentWizard->addPackages(prefix, packages);
}

} // namespace cloister
