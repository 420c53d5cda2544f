#include "widgets/workshop/PreflightDialog.h"

#include "cluster/workshop/Packs.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/workshop/PreflightView.h"

#include <QLineEdit>

namespace cloister {

PreflightDialog::PreflightDialog(Site site, const Sites &sites, QWidget *parent)
    : QDialog(parent)
    , m_site(std::move(site))
    , m_sites(sites)
    , m_user(new QLineEdit(namedUser(m_site)))
    , m_notice(new Notice)
    , m_view(new PreflightView)
{
    resizeDialog(*this, {820, 580});
    m_user->setObjectName("preflightUser");
    m_user->setEnabled(m_site.access == Site::Access::Ssh);
    QLabel *label = makeLabel(tr("Your user name on %1").arg(withoutMnemonics(m_site.name)));
    label->setBuddy(m_user);
    QPushButton *close = makeCloseButton(*this, tr("Close"), "closePreflight");
    QVBoxLayout *column = makeColumn({makeRow({label, m_user, nullptr, close}), m_notice, stretched(m_view)}, gap);
    setUpDialog(*this, tr("Pre-flight check"), column);
    // Enter after mending the name checks again.
    m_view->findChild<QPushButton *>("checkAgain")->setDefault(true);

    connect(m_view, &PreflightView::checkRequested, this, &PreflightDialog::check);
    connect(m_view, &PreflightView::finished, this, [this] {
        if (m_cluster->isOnline() && m_cluster->site().destination != m_site.destination)
            m_notice->inform(tr("This name works. Open the pack again, and give it as your user name."));
    });
    check();
}

// The check refers to the cluster, and children outlive members.
PreflightDialog::~PreflightDialog()
{
    m_view->stop();
}

void PreflightDialog::check()
{
    m_view->stop();
    m_notice->hide();
    const auto site = asLearner(m_site, m_user->text().trimmed());
    if (!site) {
        m_notice->showFailure(site.error());
        return;
    }
    m_cluster = std::make_unique<Cluster>(*site, m_sites);
    m_view->check(*m_cluster);
}

} // namespace cloister
