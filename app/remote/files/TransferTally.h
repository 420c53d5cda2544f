#pragma once

#include "remote/files/KnownCopies.h"
#include "remote/files/TransferPlan.h"
#include "remote/files/TransferReport.h"

#include <atomic>

namespace cloister {

// How far a transfer is. One thread writes it, and any may read it.
struct TransferProgress
{
    enum class Phase { Listing, Comparing, Copying };

    std::atomic<Phase> phase = Phase::Listing;
    std::atomic<Bytes> done = 0; // In this phase
    std::atomic<Bytes> total = 0;
    std::atomic<Bytes> resumed = 0; // What earlier attempts had left in part files

    void begin(Phase next, Bytes size, Bytes alreadyDone = 0);
};

// Keeps count of what becomes of each file.
class TransferTally
{
public:
    TransferTally(TransferProgress &progress, KnownCopies &knownCopies);

    TransferReport report;

    TransferProgress &progress() const { return m_progress; }
    KnownCopies &knownCopies() const { return m_knownCopies; }
    void advance(Bytes bytes) { m_progress.done += bytes; }
    void resume(Bytes bytes);

    void noteArrived(const FileCopy &copy);
    // `found` is what is at its name just after it has arrived.
    void rememberCopy(const FileCopy &copy, const TreeEntry &found);
    void noteFailed(const QByteArray &name, const QString &reason);
    // How many were noted in either way.
    qsizetype settledCount() const { return m_settledCount; }

private:
    TransferProgress &m_progress;
    KnownCopies &m_knownCopies;
    qsizetype m_settledCount = 0;
};

// Reasons that both directions give.
QString sourceChangedReason();
QString destinationChangedReason();
QString notReadReason(const QString &cause);
QString notWrittenReason(const QString &cause);
Failure folderNotMade(const QByteArray &path, const QString &cause);

// The work runs on a thread that is interrupted to stop it.
bool isTransferStopped();
Failure transferStopped();

} // namespace cloister
