#include "widgets/window/PreflightBar.h"

#include "model/Workshop.h"
#include "widgets/parts/Controls.h"
#include "widgets/window/OpenSites.h"
#include "widgets/workshop/PreflightDialog.h"

namespace cloister {

PreflightBar::PreflightBar(const OpenSites &open, const Sites &sites)
    : m_words(new ElidedLabel)
{
    setObjectName("preflightOffer");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    QPushButton *check = makeButton(tr("Pre-flight check…"), "offerPreflight", "primary");
    QPushButton *dismiss = makeButton(tr("Dismiss"), "dismissPreflight", "quiet");
    QHBoxLayout *row = makeRow({stretched(m_words), check, dismiss});
    row->setContentsMargins(gap, 6, gap, 6);
    QWidget *panel = makePanel(row);
    panel->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(panel);
    hide();

    connect(&open, &OpenSites::signInRefused, this, &PreflightBar::offer);
    connect(&open, &OpenSites::opened, this, &QWidget::hide);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(check, &QPushButton::clicked, this,
            [this, &sites] { (new PreflightDialog(m_site, sites, window()))->open(); });
}

void PreflightBar::offer(const Site &site)
{
    if (!site.workshop)
        return;
    m_site = site;
    m_words->setText(tr("Can't log in for %1? The check finds out why, and gives you a result for your trainer.")
                         .arg(site.workshop->title));
    show();
}

} // namespace cloister
