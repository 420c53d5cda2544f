#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/doctor/Doctor.h"

namespace cloister::cli {

int run(const RunDoctor &request, const Sites &sites)
{
    const auto print = [](const Finding &finding) { printResult(finding.line()); };
    std::ranges::for_each(Doctor::preamble(sites), print);

    const auto site = sites.resolve(request.site);
    if (!site) {
        print(Finding::of(Tr::tr("Site"), site.error()));
        return Failed;
    }
    Cluster cluster(*site, sites);
    Doctor doctor(cluster);
    QObject::connect(&doctor, &Doctor::found, &doctor, print);
    doctor.start(promptOnTerminal);
    waitUntil([&doctor] { return doctor.isFinished(); });
    return cluster.isOnline() ? Done : Failed;
}

} // namespace cloister::cli
