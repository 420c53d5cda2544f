#pragma once

#include "base/Result.h"

#include <optional>

namespace cloister {

// One line of a Doctor's report.
struct Finding
{
    // Hidden is for what could not be looked at, and Absent for what the site need not have.
    enum class Verdict { Works, Fails, Hidden, Absent };

    Verdict verdict = Verdict::Works;
    QString step;
    QString text;

    // Fails if there is a failure, and otherwise says `success`.
    static Finding of(const QString &step, const std::optional<Failure> &failure, const QString &success = {});
    // Fit to be sent to a help desk.
    QString line() const;
};

// A failure quotes whatever was printed, and a first login may print the secret behind the user's one-time codes.
QString withoutSecrets(QString text);

} // namespace cloister
