#pragma once

#include "base/Json.h"
#include "model/Forms.h"
#include "model/ProjectUse.h"

namespace cloister {

QString resourceHoursName(const QString &resource); // "GPU-hours"
QString hoursText(double hours);                    // "0.5", "1,250"

// "1,200 of 5,000 GPU-hours used, 3,800 left."
QString allocationText(const Allocation &allocation);
// When it runs out at the present rate. Empty if that cannot be told.
QString outlookText(const UsageReport &report, const ProjectUse &project, const Allocation &allocation);
// What the site hides or does not set, and how it counts, as sentences.
QStringList usageNotes(const UsageReport &report, const ProjectUse &project);

// "40 tasks × 2 GPUs × 6 h: up to 480 GPU-hours, 12 % of what the project has left". `project` may be null.
QString totalText(const JobTotal &total, const ProjectUse *project);
// Whether the job could use more than the project has left.
bool exceedsAllocation(const JobTotal &total, const ProjectUse *project);

// For scripts. Add fields freely, and rename none.
Json usageJson(const UsageReport &report);

} // namespace cloister
