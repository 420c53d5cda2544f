#include "store/PolicyFile.h"

#include "model/Text.h"
#include "store/JsonFields.h"
#include "store/JsonFile.h"

namespace cloister::store {

namespace {

constexpr int policyFormat = 1;

Result<Policy> readPolicyFields(const Json &json)
{
    QString error;
    const JsonFields fields(json, {},
                            {"format_version", "poll_interval", "shortest_interval", "monitor_steps",
                             "monitor_interval", "disk_scans", "tunnels", "detached_work", "contact"},
                            error);
    const auto interval = [&fields](const char *key) {
        return std::min<Seconds>(fields.duration(key).value_or(0s), 24h);
    };
    Policy policy{.exists = true,
                  .pollInterval = interval("poll_interval"),
                  .shortestInterval = interval("shortest_interval"),
                  .monitorSteps = fields.count("monitor_steps"),
                  .monitorInterval = interval("monitor_interval"),
                  .diskScans = fields.flag("disk_scans", true),
                  .tunnels = fields.flag("tunnels", true),
                  .detachedWork = fields.flag("detached_work", true),
                  .contact = excerpt(fields.text("contact").simplified())};
    if (!error.isEmpty())
        return fail(fieldFailure(Policy::path, error));
    return policy;
}

} // namespace

Policy parsePolicyFile(const Result<QByteArray> &file)
{
    const Result<Policy> policy =
        file.and_then([](const QByteArray &bytes) { return parseJsonFile(bytes, Policy::path, policyFormat); })
            .and_then(readPolicyFields);
    return policy ? *policy : Policy::strictest(policy.error());
}

} // namespace cloister::store
