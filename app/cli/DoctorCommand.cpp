#include "cli/Commands.h"
#include "cli/Console.h"
#include "cluster/Doctor.h"
#include "cluster/Sites.h"
#include "model/Text.h"

namespace cloister::cli {

int run(const RunDoctor &request, const Sites &sites)
{
    const auto print = [](const Finding &finding) { printResult(finding.line()); };
    for (const Failure &problem : sites.problems())
        print(Finding::of(Tr::tr("Stored files"), problem));

    const auto opened = openCluster(sites, request.site);
    if (!opened) {
        print(Finding::of(Tr::tr("Login"), opened.error()));
        return Failed;
    }
    Doctor doctor(**opened);
    QObject::connect(&doctor, &Doctor::found, &doctor, print);
    doctor.start();
    waitUntil([&doctor] { return doctor.isFinished(); });
    return Done;
}

} // namespace cloister::cli
