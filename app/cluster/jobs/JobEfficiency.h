#pragma once

#include "model/Accounting.h"
#include "model/GpuHistory.h"
#include "model/Job.h"
#include "model/JobForm.h"
#include "model/Site.h"

namespace cloister {

// What ended jobs used of what they held, and what to ask for next time.

// From 0 to 1. Nothing where accounting did not measure it.
std::optional<double> cpuEfficiency(const Job &job);
std::optional<double> memoryEfficiency(const Job &job);

struct RightSize
{
    JobForm::Values changes;
    QStringList reasons; // One sentence a change
};

// `gpus` holds whatever was recorded while the job was watched.
RightSize rightSize(const Job &job, const GpuHistory &gpus, const Site &site);

// A task that needed the most of everything that any of an array's tasks did.
Job mostDemanding(const QList<Job> &tasks);

struct AccountUse
{
    QString account;
    int jobs = 0;
    double gpuHours = 0;
    double cpuHours = 0;
    std::optional<double> fairShare;
};

// Counts only the time after `since`.
QList<AccountUse> useByAccount(const QList<Job> &jobs, const QList<FairShare> &shares, const QDateTime &since);

QString fairShareText(const std::optional<double> &factor);

} // namespace cloister
