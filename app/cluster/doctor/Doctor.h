#pragma once

#include "cluster/Cluster.h"
#include "cluster/doctor/LoginCheck.h"

namespace cloister {

// Tries each thing that Cloister uses on a site, from its SSH settings to its tools.
class Doctor : public QObject
{
    Q_OBJECT

public:
    explicit Doctor(Cluster &cluster, QObject *parent = nullptr);

    // The site files as they are now, without the demos' hosts.
    static std::unique_ptr<Sites> rereadSites();
    // What a report starts with: the versions, the time, and stored files that cannot be read.
    static QList<Finding> preamble(const Sites &sites);

    // Logs in, unless the site is online.
    void start(const Prompter &prompter);
    bool isFinished() const { return m_isFinished; }

signals:
    void found(const cloister::Finding &finding);
    void finished();

private:
    Task<> run(Prompter prompter);
    Task<> checkTools();
    Task<> checkTerminal();
    void reportLogin();
    Task<> checkHost();
    Task<> checkWorkbenches(Workbenches &workbenches);
    void report(const QList<Finding> &findings);
    template<typename T>
    void reportList(const QString &step, const FeedOf<QList<T>> &feed);

    Cluster &m_cluster;
    LoginCheck m_login;
    bool m_isFinished = false;
};

} // namespace cloister
