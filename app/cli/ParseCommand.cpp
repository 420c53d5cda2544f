#include "cli/Commands.h"

#include "cluster/reports/SavedOutput.h"
#include "cluster/workshop/Packs.h"

namespace cloister::cli {

int run(const ParseSaved &request, const Sites &sites)
{
    const auto json = request.kind == u"pack" ? reportPack(request.file, sites)
                                              : parseSavedOutput(request.kind, request.file, request.columns);
    if (!json)
        return printFailure(json.error());
    printJson(*json);
    return Done;
}

} // namespace cloister::cli
