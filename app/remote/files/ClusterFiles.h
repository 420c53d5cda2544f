#pragma once

#include "remote/files/FileTree.h"

namespace cloister {

class TransferTally;
struct TransferPlan;

// The cluster's files, and the ways between them and this computer's.
class ClusterFiles : public FileTree
{
public:
    // Two files of the same size.
    struct Pair
    {
        TreeEntry here;
        TreeEntry there;
    };

    // For each pair, whether they hold the same bytes. A file that cannot be read is like no other.
    virtual Result<QList<bool>> compare(const QList<Pair> &pairs, TransferTally &tally) = 0;

    // These tell the tally what became of each copy, and fail only if the rest had to be given up.
    virtual Result<void> upload(const TransferPlan &plan, TransferTally &tally) = 0;
    virtual Result<void> download(const TransferPlan &plan, TransferTally &tally) = 0;
};

} // namespace cloister
