#pragma once

#include "cluster/feeds/Feed.h"

#include <QTimer>

namespace cloister {

// Fetches the feeds side by side, sharing any fetch that is under way, and calls back once all have settled.
void afterFetching(const QList<Feed *> &feeds, QObject *context, const std::function<void()> &then);

// For a fetch that has nothing to ask. Its caller does not expect the answer before the call returns.
template<typename T>
void answerSoon(QObject *context, const Callback<T> &done, const std::type_identity_t<Result<T>> &result = T())
{
    QTimer::singleShot(0, context, [done, result] { done(result); });
}

} // namespace cloister
