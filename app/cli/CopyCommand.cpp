#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/storage/Transfer.h"
#include "remote/system/Terminal.h"

#include <QElapsedTimer>

#include <cstdio>
#include <filesystem>

namespace cloister::cli {

namespace {

// Nothing is cleaned away, since a slash or a dot at the end means something, and so does .. after a link.
QByteArray fullPath(const QByteArray &typed, const QByteArray &start)
{
    return typed.startsWith('/') ? typed : joinPath(start, typed);
}

QByteArray pathOnCluster(const QByteArray &typed, const Identity &identity)
{
    const QByteArray home = identity.home.toUtf8();
    return typed == "~" || typed.startsWith("~/") ? home + typed.sliced(1) : fullPath(typed, home);
}

TransferRequest transferRequest(const CopyFiles &copy, const Identity &identity)
{
    std::error_code ignored;
    const QByteArray here = std::filesystem::current_path(ignored).c_str();
    const auto resolve = [&](const QByteArray &typed, bool isOnCluster) {
        return isOnCluster ? pathOnCluster(typed, identity) : fullPath(typed, here);
    };
    TransferRequest request{.direction = copy.isUpload ? Transfer::Direction::Upload : Transfer::Direction::Download,
                            .destination = resolve(copy.paths.last(), copy.isUpload),
                            .excludes = copy.excludes,
                            .isDryRun = copy.isDryRun,
                            .replacesAll = copy.replaces};
    for (const QByteArray &source : copy.paths.first(copy.paths.size() - 1))
        request.sources << resolve(source, !copy.isUpload);
    return request;
}

// A terminal gets one line that changes, and a log a line every few seconds.
void runShowingProgress(Transfer &transfer)
{
    const bool isTerminal = os::isTerminal(stderr);
    QElapsedTimer sinceLine;
    sinceLine.start();
    const QObject context;
    QObject::connect(&transfer, &Transfer::changed, &context, [&] {
        if (isTerminal) {
            std::fprintf(stderr, "\r%s\033[K", transfer.isActive() ? qUtf8Printable(transfer.statusText()) : "");
        } else if (transfer.isActive() && sinceLine.durationElapsed() > 2s) {
            printNote(transfer.statusText());
            sinceLine.start();
        }
    });
    // So that Ctrl-C leaves no half-written small file behind.
    os::catchRequestsToStop();
    transfer.start();
    waitUntil([&transfer] { return !transfer.isActive() || os::wasAskedToStop(); });
    if (transfer.isActive())
        transfer.stop();
    waitUntil([&transfer] { return transfer.isReportFinal(); });
}

int printTransferReport(const TransferReport &report, bool isDryRun)
{
    for (const QByteArray &name : report.newNames)
        printResult(Tr::tr("Would copy %1").arg(displayName(name)));
    for (const QByteArray &name : report.replaced)
        printResult((isDryRun ? Tr::tr("Would replace %1") : Tr::tr("Replaced %1")).arg(displayName(name)));
    for (const FileConflict &conflict : report.conflicts)
        printFailure({.message = displayName(conflict.name) + ": "_L1 + conflict.reason()});
    for (const FileProblem &problem : report.problems)
        printFailure({.message = displayName(problem.name) + ": "_L1 + problem.reason});
    for (const QByteArray &name : report.namedLinks)
        printNote(
            Tr::tr("%1 is a link, so it is copied as a link. To copy the folder that it points to, write %1/ instead.")
                .arg(displayName(name)));
    if (!report.conflicts.isEmpty())
        printNote(Tr::tr("To overwrite the files that are already there, add --replace."));
    if (const QString summary = report.summary(isDryRun); !summary.isEmpty())
        printResult(summary);
    if (report.failure)
        printFailure(*report.failure);
    return report.isComplete() ? Done : Failed;
}

} // namespace

int run(const CopyFiles &request, const Sites &sites)
{
    if (const auto site = sites.resolve(request.site); site && site->isKubernetes())
        return printFailure({"transfer",
                             Tr::tr("Files cannot be copied to or from a Kubernetes site."),
                             {},
                             Tr::tr("Use kubectl cp, or the file browser in your workbench.")});
    const QByteArray scpPrefix = request.site.toUtf8() + ':';
    if (std::ranges::any_of(request.paths, [&scpPrefix](const QByteArray &path) { return path.startsWith(scpPrefix); }))
        return printFailure(
            {"transfer", Tr::tr("Write paths on the cluster without “%1:” in front.").arg(request.site)});
    const auto cluster = openCluster(sites, request.site);
    if (!cluster)
        return printFailure(cluster.error());
    Transfer transfer(**cluster, transferRequest(request, (*cluster)->identity()));
    runShowingProgress(transfer);
    const int status = printTransferReport(transfer.report(), request.isDryRun);
    if (transfer.state() == Transfer::State::Stopped && (os::wasAskedToStop() || !(*cluster)->isOnline()))
        printNote(Tr::tr("Run the same command again to continue from there."));
    return status;
}

} // namespace cloister::cli
