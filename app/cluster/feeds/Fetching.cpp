#include "cluster/feeds/Fetching.h"

namespace cloister {

void afterFetching(const QList<Feed *> &feeds, QObject *context, const std::function<void()> &then)
{
    auto *wait = new QObject(context);
    const auto check = [wait, feeds, then] {
        if (std::ranges::any_of(feeds, &Feed::isLoading))
            return;
        for (const Feed *feed : feeds)
            feed->disconnect(wait);
        wait->deleteLater();
        then();
    };
    for (Feed *feed : feeds) {
        if (!feed->isLoading())
            feed->refresh();
    }
    for (const Feed *feed : feeds)
        QObject::connect(feed, &Feed::changed, wait, check);
    check();
}

} // namespace cloister
