#pragma once

#include "demo/state/Simulation.h"
#include "remote/files/ClusterFiles.h"

namespace cloister::demo {

// The simulated file system, for transfers. Of an upload it keeps the size, and a download is a note that says so.
class DemoFiles : public ClusterFiles
{
public:
    explicit DemoFiles(Simulation &simulation);

    Result<void> describe(const QByteArrayList &paths, const Visitor &visit) override;
    Result<void> list(const QByteArrayList &folders, const Visitor &visit) override;
    Result<QByteArrayList> realPaths(const QByteArrayList &paths) override { return paths; }

    Result<QList<bool>> compare(const QList<Pair> &pairs, TransferTally &tally) override;
    Result<void> upload(const TransferPlan &plan, TransferTally &tally) override;
    Result<void> download(const TransferPlan &plan, TransferTally &tally) override;

private:
    Simulation &m_simulation;
};

} // namespace cloister::demo
