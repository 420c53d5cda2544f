#pragma once

#include "cli/Grammar.h"
#include "cli/Invocation.h"

// The options of the commands that show a site. Parsing fills in the request, which must outlive it.
namespace cloister::cli {

CLI::App *addOpen(CLI::App &app, OpenWindow &open, const QStringList &pageNames);
CLI::App *addStatus(CLI::App &app, ShowStatus &status);
CLI::App *addGpus(CLI::App &app, ShowGpus &gpus);
CLI::App *addCopy(CLI::App &app, CopyFiles &copy);
CLI::App *addDoctor(CLI::App &app, RunDoctor &doctor);
CLI::App *addDiscover(CLI::App &app, DiscoverSite &discover);
CLI::App *addPreflight(CLI::App &app, RunPreflight &preflight);
CLI::App *addClass(CLI::App &app, ShowClass &show);
CLI::App *addDemo(CLI::App &app, ControlDemo &demo);

} // namespace cloister::cli
