#include "widgets/sites/SiteRows.h"

namespace cloister {

SiteRow::SiteRow()
    : PanelButton("siteRow", "quiet")
    , m_icon(new IconView(18))
    , m_name(makeLabel({}, "strong"))
    , m_login(new ElidedLabel("muted"))
    , m_state(new ElidedLabel("muted"))
{
    m_name->setWordWrap(true);
    m_name->setMinimumWidth(40); // A long host name must not widen the sidebar
    QHBoxLayout *row = makeRow({m_icon, makeColumn({m_name, m_login, m_state}, 0)});
    row->setAlignment(m_icon, Qt::AlignTop);
    setFace(row, {8, 7, 2, 7});
    connect(this, &QPushButton::clicked, this, [this] { emit chosen(m_key); });
}

void SiteRow::present(const SiteSummary &site)
{
    const bool isWell = site.failures.isEmpty();
    m_key = site.key;
    m_icon->setIcon(isWell ? themedIcon("nodes") : themedIcon("warning", &Colours::warning));
    m_name->setText(site.label);
    setToolTip(plainToolTip(site.label));
    m_login->setText(site.isSimulated ? tr("Simulated") : site.login);
    m_state->setText(stateText(site, QDateTime::currentDateTimeUtc()));
    setRole(m_state, isWell ? "muted" : "warning");
    setAccessibleName(markedLabel(site.label, site.isSimulated));
    setAccessibleDescription(m_state->text());
}

SiteTrouble::SiteTrouble()
{
    connect(this, &Notice::actionClicked, this, [this] {
        if (m_isLost)
            emit signInRequested(m_key);
        else
            emit chosen(m_key);
    });
}

void SiteTrouble::present(const SiteSummary &site)
{
    m_key = site.key;
    m_isLost = site.state == Cluster::State::Offline;
    warn(troubleText(site), m_isLost ? tr("Sign in again") : tr("Open"));
}

} // namespace cloister
