#include "remote/files/SmallFileBatches.h"

namespace cloister {

namespace {

using SendBatch = std::function<void(FileCopies, const RetryBatch &)>;

size_t batchLength(FileCopies copies, Bytes pieceSize, size_t most)
{
    constexpr Bytes headerSize = 1536;
    // Files that are to be replaced are checked together and then moved together. Few keep that gap short.
    constexpr int mostReplaced = 128;
    size_t length = 0;
    Bytes size = 0;
    for (int replaced = 0; length < std::min(most, copies.size()) && size < pieceSize && replaced < mostReplaced;) {
        const FileCopy &copy = *copies[length++];
        size += headerSize + copy.name.size() + copy.source.size();
        replaced += copy.replaces ? 1 : 0;
    }
    return length;
}

void sendInBatchesOf(size_t most, ScriptChannel &channel, FileCopies copies, const SendBatch &send)
{
    QList<FileCopies> failed;
    while (!copies.empty() && !channel.hasFailed()) {
        const FileCopies batch = copies.first(batchLength(copies, channel.pieceSize(), most));
        copies = copies.subspan(batch.size());
        send(batch, [&failed, batch, isLastTry = most == 1] {
            if (!isLastTry)
                failed << batch;
            return !isLastTry;
        });
        if ((failed.isEmpty() && !copies.empty()) || !channel.finish())
            continue;
        for (const FileCopies again : std::exchange(failed, {}))
            sendInBatchesOf(most / 64, channel, again, send);
    }
}

} // namespace

void sendInBatches(ScriptChannel &channel, FileCopies copies, const SendBatch &send)
{
    sendInBatchesOf(size_t(64) * 64, channel, copies, send);
}

} // namespace cloister
