#pragma once

#include "cluster/workshop/PreflightReport.h"
#include "model/Accounting.h"
#include "model/Quota.h"
#include "model/Reservation.h"

// The steps of a pre-flight check that follow the login, each from what the cluster answered.
namespace cloister {

// A job that Slurm was asked about, and that did not run.
struct TrialJob
{
    QString user;
    QString account;
    QString partition;
    QString reservation;
    std::optional<Result<QDateTime>> start; // Nothing if it was not tried

    // Slurm checks who may use a reservation before it looks at the time.
    bool wasAccepted() const;
    bool wasRefusedFor(const QString &field) const;
};

// `wanted` is the pack's, and empty where any account will do.
PreflightStep accountStep(const QString &wanted, const Result<QList<Association>> &associations, const TrialJob &trial,
                          const Contacts &ask);
PreflightStep reservationStep(const Result<QList<Reservation>> &reservations, const TrialJob &trial,
                              const QDateTime &now, const Contacts &ask);
PreflightStep trialStep(const TrialJob &trial, const Contacts &ask);
PreflightStep spaceStep(const StorageArea &home, std::optional<Bytes> needed, const Contacts &ask);

} // namespace cloister
