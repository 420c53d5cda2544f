#pragma once

#include "cluster/Cluster.h"
#include "cluster/StorageWatch.h"

namespace cloister {

struct Finding
{
    // Hidden is for what the user may not look at, and Absent for what the site need not have.
    enum class Verdict { Works, Fails, Hidden, Absent };

    Verdict verdict = Verdict::Works;
    QString step;
    QString text;

    // Fails if there is a failure, and otherwise says `success`.
    static Finding of(const QString &step, const std::optional<Failure> &failure, const QString &success = {});
    QString line() const;
};

// Tries each thing that Cloister uses on a site that is online.
class Doctor : public QObject
{
    Q_OBJECT

public:
    explicit Doctor(Cluster &cluster, QObject *parent = nullptr);

    void start();
    bool isFinished() const { return m_isFinished; }

signals:
    void found(const cloister::Finding &finding);
    void finished();

private:
    void afterFetching(const QList<Feed *> &feeds, const std::function<void()> &then);
    template<typename T>
    void reportList(const QString &step, const FeedOf<QList<T>> &feed);
    void reportHost();
    void reportKubernetes();
    void finish();

    Cluster &m_cluster;
    StorageWatch m_storage;
    bool m_isFinished = false;
};

} // namespace cloister
