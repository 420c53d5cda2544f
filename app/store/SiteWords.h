#pragma once

#include <QStringList>

// The words that a site file's reader and writer share.
namespace cloister::store {

// In the order of Site::Access.
inline QStringList accessWords()
{
    return {"ssh", "local", "simulated"};
}

// In the order of SitePartition::IpuRequest.
inline QStringList ipuRequestWords()
{
    return {"gres", "ipus", "partition"};
}

// Recipes name the same ones.
inline QStringList knownArches()
{
    return {"x86_64", "ppc64le", "aarch64"};
}

} // namespace cloister::store
