#pragma once

#include "base/Result.h"
#include "model/Job.h"
#include "model/Reservation.h"

namespace cloister {

struct ClassJob
{
    Job job;
    QString reservation; // Empty if it asked for none
};

// What Slurm's PrivateData settings keep from ordinary users, and whether this user is one.
struct Privacy
{
    QString clusterName;
    bool hidesQueue = false;
    bool hidesHistory = false;
    bool hidesMembers = false;
    bool isOperator = false;
    QStringList coordinatedAccounts;
};

// Of the accounts that a reservation admits, and of the accounts below those.
struct ClassMembers
{
    QStringList users;
    QStringList accounts;
};

// All that Slurm has said about the people in one reservation.
struct ClassFacts
{
    QList<Reservation> reservations;
    QString wanted; // The name that was asked for. Empty for the likeliest
    std::optional<Reservation> reservation;
    std::optional<Privacy> privacy;
    std::optional<QStringList> members; // Nothing if they cannot all be named
    QStringList accounts;               // The reservation's and those below them, where accounting named its members
    QList<ClassJob> jobs;
    bool queueShowedOthers = false;
    bool historyShowedOthers = false;
    std::optional<Failure> membersFailure;
    std::optional<Failure> historyFailure;
    QDateTime accountingAsked;
};

} // namespace cloister
