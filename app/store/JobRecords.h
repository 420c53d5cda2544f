#pragma once

#include "base/Result.h"
#include "model/Job.h"
#include "model/JobForm.h"
#include "model/Sample.h"

namespace cloister::store {

// What Cloister knows of a site's jobs and Slurm does not keep: the form and script of each, and its GPU readings.
class JobRecords
{
public:
    static constexpr int daysKept = 90;

    // `clockLead` is as in Identity. A record is dated by the cluster's clock, as its job is.
    explicit JobRecords(const QString &siteKey, Seconds clockLead = 0s);

    Result<void> saveForm(const QString &jobId, const JobForm &form, const QString &script = {}) const;
    QString script(const Job &job) const; // As it was submitted
    std::optional<JobForm> form(const Job &job) const;

    // One list a GPU.
    Result<void> saveReadings(const QString &jobId, const QList<QList<Sample>> &devices) const;
    QList<QList<Sample>> readings(const Job &job) const;

    // Fails if one of the job's records is damaged or from a newer release. Saving leaves such a one as it is.
    Result<void> check(const Job &job) const;
    void removeOld() const;
    void removeAll() const;

private:
    QString path(const QString &jobId, const char *part) const;

    QString m_folder;
    Seconds m_clockLead;
};

} // namespace cloister::store
