#include "remote/files/TransferTally.h"

#include "base/Text.h"

#include <QThread>

namespace cloister {

void TransferProgress::begin(Phase next, Bytes size, Bytes alreadyDone)
{
    done = alreadyDone;
    total = size;
    phase = next;
}

TransferTally::TransferTally(TransferProgress &progress, KnownCopies &knownCopies)
    : m_progress(progress)
    , m_knownCopies(knownCopies)
{
}

void TransferTally::resume(Bytes bytes)
{
    m_progress.resumed += bytes;
    advance(bytes);
}

void TransferTally::noteArrived(const FileCopy &copy)
{
    ++m_settledCount;
    report.copiedFiles += copy.source.isFolder() ? 0 : 1;
    report.copiedBytes += copy.source.size();
    if (copy.replaces)
        report.replaced << copy.name;
}

// If a job has written to it since, its time is no longer the source's. Some file systems keep only whole seconds.
void TransferTally::rememberCopy(const FileCopy &copy, const TreeEntry &found)
{
    const Nanoseconds time = copy.source.version.modified;
    if (found.size() > 0 && found.size() == copy.source.size()
        && (found.version.modified == time || found.version.modified == floor<Seconds>(time)))
        m_knownCopies.add(copy.source, found);
}

void TransferTally::noteFailed(const QByteArray &name, const QString &reason)
{
    ++m_settledCount;
    report.problems << FileProblem{name, reason};
}

QString sourceChangedReason()
{
    return Tr::tr("It changed during the transfer. Try again when nothing is writing to it.");
}

QString destinationChangedReason()
{
    return Tr::tr("Something else wrote to this name at the destination during the transfer, so that was kept.");
}

QString notReadReason(const QString &cause)
{
    return Tr::tr("It could not be read: %1.").arg(cause);
}

QString notWrittenReason(const QString &cause)
{
    return Tr::tr("It could not be written: %1.").arg(cause);
}

Failure folderNotMade(const QByteArray &path, const QString &cause)
{
    return {"transfer", Tr::tr("The folder %1 could not be made: %2.").arg(displayName(path), cause)};
}

bool isTransferStopped()
{
    return QThread::currentThread()->isInterruptionRequested();
}

Failure transferStopped()
{
    return {"transfer", Tr::tr("The transfer was stopped.")};
}

} // namespace cloister
