#include "widgets/kubernetes/KubernetesPages.h"

#include "model/Text.h"
#include "widgets/kubernetes/ManifestWizard.h"
#include "widgets/kubernetes/ProjectChooser.h"
#include "widgets/kubernetes/QuotasPage.h"
#include "widgets/kubernetes/ReadinessPage.h"
#include "widgets/kubernetes/WorkloadsPage.h"

namespace cloister {

KubernetesPages::KubernetesPages(Cluster &cluster, QObject *parent)
    : SitePages(parent)
    , m_session(*cluster.kubernetes())
    , m_readiness(new ReadinessPage(cluster))
{
    auto *workloads = new WorkloadsPage(cluster);
    connect(workloads, &WorkloadsPage::terminalRequested, this, &SitePages::terminalRequested);
    m_pages = {{"jobs", workloads},
               {"storage", new QuotasPage(cluster)},
               {"environments", m_readiness},
               {"job-wizard", new ManifestWizard(cluster, kube::Making::Workbench)},
               {"env-wizard", new ManifestWizard(cluster, kube::Making::Profile)}};
}

QString KubernetesPages::prepare(const QString &name)
{
    if (name == u"readiness" || name == u"profiles") {
        m_readiness->showProfiles(name == u"profiles");
        return "environments";
    }
    return name == u"job" ? u"jobs"_s : name;
}

QString KubernetesPages::iconOf(const QString &name) const
{
    return name == u"environments" ? u"check"_s : name;
}

QWidget *KubernetesPages::makeFoot() const
{
    auto *user = new ElidedLabel("muted");
    user->setText(m_session.login().user);
    return makePanel(makeColumn({makeLabel(tr("Project"), "muted"), new ProjectChooser(m_session), user}, 4));
}

} // namespace cloister
