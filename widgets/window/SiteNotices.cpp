#include "widgets/window/SiteNotices.h"

#include "widgets/parts/Notice.h"

namespace cloister {

SiteNotices::SiteNotices(SiteSession &session, Reconnection &reconnection)
    : m_session(session)
    , m_reconnection(reconnection)
    , m_connection(new Notice)
    , m_policy(new Notice)
    , m_storedFile(new Notice)
{
    m_storedFile->setObjectName("storedFile");
    connect(&session, &SiteSession::storedFileFailed, this,
            [this](const Failure &why) { m_storedFile->warn(why.text(), tr("Dismiss")); });
    connect(m_storedFile, &Notice::actionClicked, m_storedFile, &QWidget::hide);

    connect(&session, &SiteSession::stateChanged, this, &SiteNotices::presentPolicy);
    connect(m_policy, &Notice::actionClicked, m_policy, &QWidget::hide);

    connect(&reconnection, &Reconnection::changed, this, &SiteNotices::presentConnection);
    connect(&reconnection, &Reconnection::hostChanged, this,
            [this](const QString &words) { m_connection->inform(words, tr("Dismiss")); });
    connect(m_connection, &Notice::actionClicked, this, [this] {
        if (m_session.isOnline())
            m_connection->hide();
        else
            emit signInRequested();
    });
}

void SiteNotices::addTo(QBoxLayout &layout) const
{
    for (Notice *notice : {m_connection, m_policy, m_storedFile})
        layout.addWidget(notice);
    presentPolicy();
}

void SiteNotices::explainWait(const Feed &feed) const
{
    const auto rest = std::chrono::ceil<Seconds>(feed.restLeft());
    if (rest <= 0s)
        return;
    const Failure why = m_session.policy().refusal(Policy::Rule::Polling);
    m_policy->inform(tr("%1 This page will be refreshed in %2. %3").arg(why.message, formatDuration(rest), why.advice),
                     tr("Dismiss"));
    connect(&feed, &Feed::changed, this, &SiteNotices::presentPolicy, Qt::SingleShotConnection);
}

void SiteNotices::presentPolicy() const
{
    if (const auto warning = m_session.policy().warning())
        m_policy->warn(tr("This site's rules for Cloister cannot be read. %1").arg(warning->text()), tr("Dismiss"));
    else
        m_policy->hide();
}

void SiteNotices::presentConnection() const
{
    const QString cause = m_reconnection.failure().value_or(Failure()).text() + u'\n';
    if (m_reconnection.isTrying())
        m_connection->warn(cause + tr("What you see is no longer being updated. Cloister keeps trying to connect."),
                           m_session.failure() ? tr("Try now") : QString());
    else if (m_session.failure())
        m_connection->warn(cause + tr("What you see is no longer being updated."), tr("Log in again"));
    else if (m_session.isOnline())
        m_connection->hide();
    else
        m_connection->inform(tr("Connecting…"));
}

} // namespace cloister
