#pragma once

#include "remote/files/ArrivingFile.h"
#include "remote/files/ScriptFiles.h"
#include "remote/files/SmallFileBatches.h"
#include "remote/files/TransferTally.h"

#include <QSet>

namespace cloister {

// Carries out a download's plan: folders and links, then small files as tar archives, then large files in pieces.
// What is written, and where, comes from the plan alone and never from an archive.
class Downloader
{
public:
    Downloader(ScriptFiles &cluster, const TransferPlan &plan, TransferTally &tally);

    Result<void> run();

private:
    using Reply = ScriptChannel::Reply;

    void makeFoldersAndLinks();
    void fetchBatch(FileCopies batch, const RetryBatch &retry);
    void fetchLargeFile(const FileCopy &copy);
    Bytes resumePoint(const FileCopy &copy);
    void save(const FileCopy &copy, QByteArrayView contents);
    void conclude(const FileCopy &copy, ArrivingFile &file);
    void protectFolders() const;
    bool hasNoFolder(const FileCopy &copy) const { return m_unmadeFolders.contains(folderPart(copy.name)); }

    ScriptFiles &m_cluster;
    ScriptChannel &m_channel;
    const TransferPlan &m_plan;
    TransferTally &m_tally;
    QSet<QByteArray> m_unmadeFolders;
    QHash<QByteArray, QList<TreeEntry>> m_parts; // Those that earlier attempts left, by folder
};

} // namespace cloister
