#pragma once

#include "cluster/feeds/PollBudget.h"
#include "remote/Connection.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QSet>

namespace cloister {

// Something that is fetched again and again, and how fresh it is.
class Feed : public QObject
{
    Q_OBJECT

public:
    Feed();
    ~Feed() override;

    bool hasData() const { return m_updated.isValid(); }
    bool isLoading() const { return m_loading; }
    bool isExpired() const { return m_isExpired; }
    bool isSettled() const { return !m_loading && (hasData() || m_failure); }
    QDateTime updated() const { return m_updated; }

    // Of the last try. Earlier data stays.
    std::optional<Failure> failure() const { return m_failure; }

    // Fetches now. If a fetch is under way, its answer may predate the caller's reason, so another follows it.
    void refresh();
    // What its timer does.
    void poll();
    // Whether the fetch that is under way has no other reason than that time has passed.
    bool isRoutine() const { return m_isRoutine; }

    // Says that the data is out of date: it is fetched as soon as it is wanted and its rest is over.
    void expire();

    // Says that the data, and any that is on its way, is about something else now.
    void forget();
    // Polls briskly for a short while, after the user did something whose result they are waiting to see.
    void hurry();
    bool isHurried() const { return !m_briskUntil.hasExpired(); }

    // It is polled only while someone wants it, and only if it has an interval.
    void setWanted(const QObject *viewer, bool wanted);
    // Wants it though nothing on screen does, for the sake of alerts.
    void setFollowed(bool followed);
    bool isInView() const { return !m_viewers.isEmpty(); }
    bool isWanted() const { return m_isFollowed || isInView(); }

    // `rest` must pass after an answer before anything but refresh() fetches again.
    void setInterval(Seconds interval, Seconds rest = 0s);
    Seconds interval() const { return m_interval; }
    PollBudget::Time restLeft() const;
    // From the last answer to the next poll, as things stand. Nothing if there is to be none.
    std::optional<PollBudget::Time> pause() const;

    void setOnline(bool online);

signals:
    void changed();

protected:
    virtual void fetch() = 0;
    virtual void clear() {}
    void settle(const std::optional<Failure> &failure);
    void setUpdated(const QDateTime &time) { m_updated = time; }

private:
    friend class PollBudget;

    PollBudget::Time timeUntil(PollBudget::Time afterAnswer) const;
    void start(bool isRoutine);
    void reschedule();
    void schedule();

    QTimer m_timer;
    PollBudget *m_budget = nullptr;
    QSet<const QObject *> m_viewers;
    Seconds m_interval = 0s;
    Seconds m_rest = 0s;
    QDeadlineTimer m_briskUntil{0};
    QElapsedTimer m_sinceRequest;
    QElapsedTimer m_sinceAnswer;
    PollBudget::Time m_took{};
    double m_jitter = 1;
    QDateTime m_updated;
    std::optional<Failure> m_failure;
    bool m_online = false;
    bool m_isFollowed = false;
    bool m_isExpired = true;
    bool m_isRoutine = false;
    bool m_isBrisk = false;
    bool m_loading = false;
    bool m_again = false;
    bool m_dropsAnswer = false;
};

// Fetches the feeds side by side, sharing any fetch that is under way, and ends once all have settled.
Task<> fetchAll(QList<Feed *> feeds, QObject *context);

template<typename T>
class FeedOf : public Feed
{
public:
    using Fetch = std::function<Async<T>(QObject *context)>;

    explicit FeedOf(Fetch fetch)
        : m_fetch(std::move(fetch))
    {
    }

    const T &value() const { return m_value; }
    // The value, unless the last try failed.
    Result<T> lastAnswer() const
    {
        const auto why = failure();
        return why ? Result<T>(fail(*why)) : m_value;
    }

    // Gives it an earlier run's value, and tells nobody: that is not news.
    void restore(T value, const QDateTime &time)
    {
        m_value = std::move(value);
        setUpdated(time);
    }

protected:
    void clear() override { m_value = {}; }
    void fetch() override
    {
        whenDone(m_fetch(this), [this](const Result<T> &result) {
            // Freeing 100,000 jobs takes several frames.
            if (result)
                QThreadPool::globalInstance()->start([old = std::exchange(m_value, *result)] {});
            settle(failureIn(result));
        });
    }

private:
    Fetch m_fetch;
    T m_value;
};

} // namespace cloister
