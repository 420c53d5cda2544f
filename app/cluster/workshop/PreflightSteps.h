#pragma once

#include "cluster/doctor/LoginCheck.h"
#include "cluster/workshop/PreflightReport.h"
#include "model/Forms.h"
#include "model/Reservation.h"

namespace cloister {

struct LoginOutcome
{
    QString user;
    std::optional<Failure> failure;
    std::optional<LoginDialogue> dialogue; // Nothing if the login was there before
    bool neededAnswers = false;
};

// The login and its one-time code. A server does not say which part of a login was wrong, so this goes by what it asked
// and printed. It quotes none of that, since a first login may print the secret behind the codes.
QList<PreflightStep> loginSteps(const LoginOutcome &login, const Contacts &ask);

// The steps of a pre-flight check that follow the login, each from what the cluster answered.
// A job that Slurm was asked about, and that did not run.
struct TrialJob
{
    QString user;
    QString account;
    QString partition;
    QString reservation;
    Result<QDateTime> start;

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
