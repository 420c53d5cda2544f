#include "widgets/parts/Page.h"

#include <utility>

namespace cloister {

Page::Page(Cluster &cluster, QString title)
    : m_cluster(cluster)
    , m_title(std::move(title))
    , m_staleNotice(new Notice)
{
    setLayout(makeColumn({m_staleNotice}, gap));
    connect(&cluster, &Cluster::stateChanged, this, &Page::presentIfShown);
    connect(&m_visibility, &VisibilityWatch::changed, this, [this](bool isSeen) {
        for (Feed *feed : std::as_const(m_feeds))
            feed->setWanted(this, isSeen);
    });
}

bool Page::isReady() const
{
    return std::ranges::all_of(m_feeds, [](const Feed *feed) { return feed->hasData() || feed->failure(); });
}

void Page::setTitle(const QString &title)
{
    if (std::exchange(m_title, title) != title)
        emit titleChanged();
}

void Page::setContent(QLayout *content)
{
    static_cast<QBoxLayout *>(layout())->addLayout(content, 1);
}

void Page::setFeeds(const QList<Feed *> &feeds)
{
    for (Feed *feed : std::as_const(m_feeds)) {
        feed->setWanted(this, false);
        disconnect(feed, &Feed::changed, this, &Page::presentIfShown);
    }
    m_feeds = feeds;
    for (Feed *feed : feeds) {
        feed->setWanted(this, m_visibility.isSeen());
        connect(feed, &Feed::changed, this, &Page::presentIfShown);
    }
    presentIfShown();
}

void Page::presentIfShown()
{
    if (!m_onScreen)
        return;
    // Offline, the dashboard says so itself.
    const auto stale =
        std::ranges::find_if(m_feeds, [](const Feed *feed) { return feed->hasData() && feed->failure(); });
    if (stale == m_feeds.end() || !m_cluster.isOnline()) {
        m_staleNotice->hide();
    } else {
        m_staleNotice->warn(
            tr("Some of these figures are from %1. %2")
                .arg(formatMoment((*stale)->updated()), (*stale)->failure().value_or(Failure()).text()));
    }
    present();
    emit feedsChanged();
}

void Page::focusInEvent(QFocusEvent * /*event*/)
{
    if (QWidget *view = mainView())
        view->setFocus();
}

void Page::showEvent(QShowEvent * /*event*/)
{
    m_onScreen = true;
    presentIfShown();
    emit shownChanged(true);
}

void Page::hideEvent(QHideEvent * /*event*/)
{
    m_onScreen = false;
    emit shownChanged(false);
}

} // namespace cloister
