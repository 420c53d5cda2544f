#pragma once

#include "cli/Console.h"

// The commands that need no display. Each gives the program's exit status.
namespace cloister::cli {

int run(const MakeJob &request, const Sites &sites);
int run(const MakeApp &request, const Sites &sites);
int run(const PrintSshConfig &request, const Sites &sites);
int run(const ProxyIntoJob &request, const Sites &sites);
int run(const MakeEnvironment &request, const Sites &sites);
int run(const InstallPoplar &request, const Sites &sites);
int run(const MakeManifest &request, const Sites &sites);
int run(const ControlDemo &request, const Sites &sites);
int run(const RunDoctor &request, const Sites &sites);
int run(const RunPreflight &request, const Sites &sites);
int run(const CopyFiles &request, const Sites &sites);
int run(const ParseSaved &request, const Sites &sites);

// These have nothing to do before the login.
int run(const ShowStatus &request, Cluster &cluster);
int run(const ShowGpus &request, Cluster &cluster);
int run(const CancelJobs &request, Cluster &cluster);
int run(const PrintLog &request, Cluster &cluster);
int run(const ShowHistory &request, Cluster &cluster);
int run(const ShowUsage &request, Cluster &cluster);
int run(const ForwardPort &request, Cluster &cluster);
int run(const ShowClass &request, Cluster &cluster);
int run(const DiscoverSite &request, Cluster &cluster);

template<typename Request>
int run(const Request &request, const Sites &sites)
{
    const auto cluster = openCluster(sites, request.site);
    return cluster ? run(request, **cluster) : printFailure(cluster.error());
}

// Fails unless the site is no pack, or the user trusts it: from before, by --trust, or now on the terminal.
Result<void> settleTrust(const NamedSite &named, const Sites &sites);

} // namespace cloister::cli
