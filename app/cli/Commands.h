#pragma once

#include "cli/Invocation.h"

namespace cloister {
class Sites;
}

// The commands that need no display. Each gives the program's exit status.
namespace cloister::cli {

int run(const ShowStatus &request, const Sites &sites);
int run(const ShowGpus &request, const Sites &sites);
int run(const MakeJob &request, const Sites &sites);
int run(const MakeEnvironment &request, const Sites &sites);
int run(const InstallPoplar &request, const Sites &sites);
int run(const MakeManifest &request, const Sites &sites);
int run(const ControlDemo &request, const Sites &sites);
int run(const RunDoctor &request, const Sites &sites);
int run(const RunPreflight &request, const Sites &sites);
int run(const ShowClass &request, const Sites &sites);
int run(const DiscoverSite &request, const Sites &sites);
int run(const CopyFiles &request, const Sites &sites);
int run(const ParseSaved &request, const Sites &sites);

} // namespace cloister::cli
