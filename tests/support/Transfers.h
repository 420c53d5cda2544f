#pragma once

#include "Clusters.h"
#include "cluster/storage/Transfer.h"

// For tests of uploads and downloads, beside the servers of tests/cluster.
namespace cloister::test {

TransferRequest uploading(const QString &source, const QString &destination);
TransferRequest downloading(const QString &source, const QString &destination);

// Waits until it is no longer active.
Transfer::State settle(const Transfer &transfer);
// "NAME: REASON" for each file that was not copied, and then why the rest was given up, a line each.
QString troubleOf(const Transfer &transfer);
void verifyDone(const Transfer &transfer);
TransferReport verifyCopied(Cluster &cluster, const TransferRequest &request);

// By name: the kind and mode of everything under a folder, and a file's time and checksum or a link's target.
// It is made by find and sha256sum, and not by Cloister.
using TreeFacts = QMap<QByteArray, QByteArray>;
TreeFacts describeTree(const QString &folder);

// Holds up the cluster's end of a transfer at a known point, so that a test can act just then.
class TransferGate
{
public:
    enum Point {
        BeforeSmallFiles,
        InsideLargeFile, // After its first 5 MB
        BeforeChecksums,
    };

    explicit TransferGate(Point point);
    ~TransferGate();
    Q_DISABLE_COPY_MOVE(TransferGate)

    void waitForArrival() const;
    void open();
};

// Puts a bash script in the place of one of the tools that a transfer runs on the cluster, until the guard goes.
[[nodiscard]] QScopeGuard<std::function<void()>> replaceTool(const QString &name, const QByteArray &script);

} // namespace cloister::test
