#include "store/Migrations.h"

namespace cloister::store {

void upgradeSnapshotFromFormat1(Json &json)
{
    // What the numbers meant, and where they stood, when that format was current. These must never follow the enums.
    const Json roles{"compute", "login", "visualisation"};
    const Json kinds{"gpu", "ipu", "gaudi", "slice"};
    const Json scopes{"user", "group", "project", "disk"};
    const auto name = [](Json &number, const Json &words) {
        number = words.at(number.get_ref<const Json::number_unsigned_t &>());
    };
    for (Json &node : json.at("nodes").at("shapes")) {
        name(node.at(0), roles);
        for (Json &accelerator : node.at(9))
            name(accelerator.at(0), kinds);
    }
    for (Json &job : json.at("jobs"))
        name(job.at(9), kinds);
    for (Json &area : json.at("storage")) {
        for (Json &quota : area.at(2))
            name(quota.at(0), scopes);
    }
}

} // namespace cloister::store
