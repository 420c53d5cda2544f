#pragma once

#include "remote/files/Batches.h"
#include "remote/files/ScriptFiles.h"
#include "remote/files/SourceFile.h"
#include "remote/files/TransferTally.h"

#include <QSet>

namespace cloister {

// Carries out an upload's plan: folders, links and small files as tar archives, then large files in pieces.
class Uploader
{
public:
    Uploader(ScriptFiles &cluster, const TransferPlan &plan, TransferTally &tally);

    Result<void> run();

private:
    using Reply = ScriptChannel::Reply;

    void sendBatch(FileCopies batch, const RetryBatch &retry);
    void sendLargeFiles();
    void sendLargeFile(const FileCopy &copy, Bytes offset);
    QByteArray readOrPad(const FileCopy &copy, const SourceFile &file, Bytes offset, Bytes size);
    void protectFolders();
    void notePlaced(FileCopies copies, const Reply &reply);
    void noteFailed(const FileCopy &copy, const QString &reason);

    ScriptFiles &m_cluster;
    ScriptChannel &m_channel;
    const TransferPlan &m_plan;
    TransferTally &m_tally;
    QSet<const FileCopy *> m_failed;
};

} // namespace cloister
