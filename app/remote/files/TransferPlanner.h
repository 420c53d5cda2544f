#pragma once

#include "remote/files/ClusterFiles.h"
#include "remote/files/LocalTree.h"
#include "remote/files/TransferRequest.h"
#include "remote/files/TransferTally.h"

namespace cloister {

// Compares the sources with the destination, and decides what to copy. It changes nothing.
class TransferPlanner
{
public:
    TransferPlanner(ClusterFiles &cluster, const TransferRequest &request, TransferTally &tally);

    // What is left out of the plan goes to the tally.
    Result<TransferPlan> plan();

    // The size of the files that are at the destination already.
    Bytes sameBytes() const { return m_sameBytes; }

private:
    Result<void> listDestination(const QList<FileCopy> &sources);
    Result<QSet<QByteArray>> findSameFiles(const QList<FileCopy> &sources);
    void waitForClocks(const QList<FileCopy> &sources) const;
    QString obstacleTo(const FileCopy &copy, const TreeEntry *existing) const;
    bool admit(FileCopy &copy, bool isSame);
    const TreeEntry *existingAt(const QByteArray &name) const;

    ClusterFiles &m_cluster;
    const TransferRequest &m_request;
    TransferTally &m_tally;
    LocalTree m_local;
    FileTree &m_from;
    FileTree &m_to;
    QHash<QByteArray, TreeEntry> m_existing; // By name. The destination itself has an empty one
    QByteArray m_blockedFolder;              // The last that could not be copied, with a slash
    Bytes m_sameBytes = 0;
};

} // namespace cloister
