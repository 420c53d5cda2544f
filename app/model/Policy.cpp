#include "model/Policy.h"

#include "base/Text.h"

namespace cloister {

namespace {

QString ruleText(const Policy &policy, Policy::Rule rule)
{
    switch (rule) {
    case Policy::Rule::Polling:
        return Tr::tr("This site allows one refresh every %1.").arg(formatDuration(policy.shortestInterval));
    case Policy::Rule::Monitoring:
        if (policy.monitorSteps == 0)
            return Tr::tr("This site does not allow live readings from inside jobs.");
        return Tr::tr("This site allows live readings from %n job(s) at a time.", nullptr,
                      policy.monitorSteps.value_or(0));
    case Policy::Rule::DiskScans:
        return Tr::tr("This site does not allow measuring folders, because that reads the details of every file.");
    case Policy::Rule::Tunnels:
        return Tr::tr("This site does not allow tunnels, which apps and forwarded ports need.");
    case Policy::Rule::SshInJobs:
        return Tr::tr(
            "This site does not allow SSH into a job through Cloister. You can use VS Code in the browser instead.");
    case Policy::Rule::DetachedWork:
        break;
    }
    return Tr::tr("This site does not allow work that keeps running after you disconnect, except in batch jobs.");
}

} // namespace

Policy Policy::strictest(const Failure &problem)
{
    return {.exists = true,
            .pollInterval = 5min,
            .shortestInterval = 1min,
            .monitorSteps = 0,
            .monitorInterval = 1min,
            .diskScans = false,
            .tunnels = false,
            .sshInJobs = false,
            .detachedWork = false,
            .problem = problem};
}

Failure Policy::refusal(Rule rule) const
{
    QString advice = problem ? Tr::tr("Cloister assumes this because %1 cannot be read.").arg(path)
                             : Tr::tr("Its administrators set that in %1.").arg(path);
    if (!contact.isEmpty())
        advice += u' ' + Tr::tr("Contact: %1").arg(contact);
    return {.source = "policy", .message = ruleText(*this, rule), .advice = advice};
}

std::optional<Failure> Policy::warning() const
{
    if (!problem)
        return std::nullopt;
    return Failure{
        "policy", problem->message, problem->detail,
        Tr::tr("Please tell the site's administrators. Until it can be used, Cloister uses the strictest limits: %1.")
            .arg(summary())};
}

QString Policy::summary() const
{
    QStringList limits;
    if (pollInterval > 0s)
        limits << Tr::tr("polls at least %1 apart").arg(formatDuration(pollInterval));
    if (shortestInterval > 0s)
        limits << Tr::tr("refreshes at least %1 apart").arg(formatDuration(shortestInterval));
    if (monitorSteps == 0)
        limits << Tr::tr("no readings from inside jobs");
    else if (monitorSteps)
        limits << Tr::tr("readings from %n job(s) at a time", nullptr, *monitorSteps);
    if (monitorInterval > 0s && monitorSteps != 0)
        limits << Tr::tr("readings at least %1 apart").arg(formatDuration(monitorInterval));
    if (!diskScans)
        limits << Tr::tr("no disk scans");
    if (!tunnels)
        limits << Tr::tr("no tunnels");
    else if (!sshInJobs)
        limits << Tr::tr("no SSH into jobs");
    if (!detachedWork)
        limits << Tr::tr("no detached work");
    return limits.isEmpty() ? Tr::tr("no limits") : limits.join(", "_L1);
}

} // namespace cloister
