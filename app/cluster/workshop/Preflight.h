#pragma once

#include "cluster/Cluster.h"
#include "cluster/doctor/LoginCheck.h"
#include "cluster/workshop/PreflightSteps.h"
#include "cluster/workshop/ReservationWatch.h"
#include "model/Workshop.h"

namespace cloister {

// The user that a site's address names, if it names one.
QString namedUser(const Site &site);

// Finds out whether the user is ready for a site's workshop, or without a pack, for a first job. It changes nothing.
class Preflight : public QObject
{
    Q_OBJECT

public:
    explicit Preflight(Cluster &cluster, QObject *parent = nullptr);

    // Logs in, unless the site is online. It runs once.
    void start(const Prompter &prompter);
    bool isFinished() const { return m_isFinished; }
    const PreflightReport &report() const { return m_report; }

signals:
    // The report has another step, or is finished.
    void progressed();

private:
    Task<> run(Prompter prompter);
    void reportLogin();
    Task<> tryJob();
    void reportJob(const TrialJob &trial, const std::optional<Failure> &folderFailure);
    Task<> checkSpace();
    Task<> checkEnvironment();
    void add(PreflightStep step);
    Contacts contacts() const;

    Cluster &m_cluster;
    Workshop m_workshop;
    LoginCheck m_login;
    ReservationWatch m_reservations;
    std::optional<Failure> m_routeFailure;
    PreflightReport m_report;
    bool m_isFinished = false;
};

} // namespace cloister
