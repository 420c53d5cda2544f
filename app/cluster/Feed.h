#pragma once

#include "remote/Connection.h"

#include <QSet>

namespace cloister {

// Something that is fetched again and again, and how fresh it is.
class Feed : public QObject
{
    Q_OBJECT

public:
    Feed();

    bool hasData() const { return m_updated.isValid(); }
    bool isLoading() const { return m_loading; }
    bool isSettled() const { return !m_loading && (hasData() || m_failure); }
    QDateTime updated() const { return m_updated; }

    // Of the last try. Earlier data stays.
    std::optional<Failure> failure() const { return m_failure; }

    // Fetches now. If a fetch is under way, its answer may predate the caller's reason, so another follows it.
    void refresh();

    // Says that the data is out of date: it is fetched now if it is wanted, and otherwise when it next is.
    void expire();

    // Says that the data, and any that is on its way, is about something else now.
    void forget();
    // Polls briskly for a short while, after the user did something whose result they are waiting to see.
    void hurry();

    // It is polled only while someone wants it, and only if it has an interval.
    void setWanted(const QObject *viewer, bool wanted);
    void setInterval(Seconds interval);
    void setOnline(bool online);

signals:
    void changed();

protected:
    virtual void fetch() = 0;
    virtual void clear() {}
    void settle(const std::optional<Failure> &failure);

private:
    void schedule();

    QTimer m_timer;
    QSet<const QObject *> m_viewers;
    Seconds m_interval = 0s;
    QDeadlineTimer m_briskUntil{0};
    QDeadlineTimer m_due{0};
    QDateTime m_updated;
    std::optional<Failure> m_failure;
    bool m_online = false;
    bool m_loading = false;
    bool m_again = false;
    bool m_dropsAnswer = false;
};

template<typename T>
class FeedOf : public Feed
{
public:
    using Fetch = std::function<void(QObject *context, const Callback<T> &done)>;

    explicit FeedOf(Fetch fetch)
        : m_fetch(std::move(fetch))
    {
    }

    const T &value() const { return m_value; }

protected:
    void clear() override { m_value = {}; }
    void fetch() override
    {
        m_fetch(this, [this](const Result<T> &result) {
            // Freeing 100,000 jobs takes several frames.
            if (result)
                QThreadPool::globalInstance()->start([old = std::exchange(m_value, *result)] {});
            settle(result ? std::nullopt : std::optional(result.error()));
        });
    }

private:
    Fetch m_fetch;
    T m_value;
};

} // namespace cloister
