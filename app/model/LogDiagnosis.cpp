#include "model/LogDiagnosis.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

struct KnownFailure
{
    const char *pattern; // Its group, if any, is %1 of `brief`
    QString brief;
    QString advice;
    bool followsOthers = false; // Workers report it when another has died
};

QList<KnownFailure> knownFailures()
{
    return {
        {R"((?:CUDA|HIP)(?: error:)? out of memory|torch\.(?:cuda\.)?OutOfMemoryError|CUBLAS_STATUS_ALLOC_FAILED|RESOURCE_EXHAUSTED|ResourceExhaustedError)",
         Tr::tr("the GPU ran out of memory"),
         Tr::tr("Try a smaller batch size, mixed precision or a GPU with more memory. The job's Memory field does not "
                "help: it is the node's main memory.")},
        {R"((?:ModuleNotFoundError|ImportError|python[\d.]*): No module named '?([\w.]+))",
         Tr::tr("Python could not find the module “%1”"),
         Tr::tr(
             "Check that the job uses the right environment. If it does, add the package on the Environments page.")},
        {R"re((?:module\(s\) are unknown:\s+"|Unable to locate a modulefile for ')([^"'\s]+))re",
         Tr::tr("the cluster has no module “%1”"),
         Tr::tr("To see the names that it has, run “module avail” in a terminal.")},
        {"Disk quota exceeded", Tr::tr("your storage quota is full"),
         Tr::tr("Open the Storage page to see what takes the space, or have the job write to a scratch folder.")},
        {"No space left on device", Tr::tr("a disk is full"),
         Tr::tr("Check the Storage page. If your folders have room, it is probably the node's /tmp or /dev/shm: set "
                "TMPDIR to a scratch folder, or use fewer data loader workers.")},
        {"Found no NVIDIA driver|No CUDA GPUs are available|no CUDA-capable device is detected",
         Tr::tr("the program found no GPU"), Tr::tr("Ask for at least one GPU, in a partition that has them.")},
        {"Torch not compiled with CUDA enabled|no kernel image is available for execution",
         Tr::tr("this build of the framework does not support the GPU"),
         Tr::tr("Make a new environment for this partition, or choose another model of GPU.")},
        {"EADDRINUSE|Address already in use", Tr::tr("its network port was already in use"),
         Tr::tr("Another job on the node probably uses the same port. The torchrun launcher picks a free one.")},
        {R"(FileNotFoundError: .* directory: '([^'\n]{1,200})')", Tr::tr("there is no file “%1”"),
         Tr::tr("Check the path. A path that does not start with / is relative to the job's folder.")},
        {"The job is out of time, and has no restarts left", Tr::tr("it used all its restarts"),
         Tr::tr("Run it again to continue from its last checkpoint.")},
        {R"(Watchdog caught collective operation timeout|NCCL[^\n]{0,200}[Tt]imed? ?out|RendezvousTimeoutError|DistStoreError)",
         Tr::tr("the workers timed out waiting for each other (NCCL)"),
         Tr::tr("Usually one worker crashed or fell behind. Look for an earlier error, and check that every worker "
                "runs the same number of steps. For more detail, set NCCL_DEBUG=INFO."),
         true}};
}

// One that is further up may have been caught, and the job may have failed for another reason.
std::optional<Explanation> quoteFinalException(const QString &endOfLog)
{
    static const QRegularExpression exception(R"(\A(?:\[rank\d+\]: )?([\w.]+(?:Error|Exception): \S.*))");
    const QRegularExpressionMatch match = exception.match(endOfLog.trimmed().section(u'\n', -1));
    if (!match.hasMatch() || !endOfLog.contains("Traceback (most recent call last)"_L1))
        return std::nullopt;
    return Explanation{Tr::tr("its log ends with “%1”").arg(excerpt(match.captured(1))),
                       Tr::tr("The traceback there shows where it happened."), true};
}

} // namespace

std::optional<Explanation> findHiddenError(const QString &endOfLog)
{
    if (!endOfLog.contains("Traceback (most recent call last)"_L1))
        return std::nullopt;
    return Explanation{Tr::tr("finished, but its log has an error"),
                       Tr::tr("Slurm reports only how the last command ended, so an earlier one may have failed. Press "
                              "First error to see it."),
                       true};
}

std::optional<Explanation> diagnoseLog(const QString &endOfLog)
{
    // A program that went on to a mistake of its own had recovered from whatever came before.
    static const QRegularExpression mistake(R"(\b(Value|Type|Key|Index|Attribute|Name|Assertion|ZeroDivision)Error\b)");
    const qsizetype lastMistake = std::max<qsizetype>(0, endOfLog.lastIndexOf(mistake));
    std::optional<Explanation> likeliest;
    std::pair<bool, qsizetype> bestRank(false, -1);
    for (const KnownFailure &failure : knownFailures()) {
        QRegularExpressionMatch match;
        const std::pair rank(!failure.followsOthers,
                             endOfLog.lastIndexOf(QRegularExpression(QString::fromLatin1(failure.pattern)), &match));
        if (rank.second < lastMistake || rank < bestRank)
            continue;
        bestRank = rank;
        likeliest = {match.hasCaptured(1) ? failure.brief.arg(match.captured(1)) : failure.brief, failure.advice, true};
    }
    return likeliest ? likeliest : quoteFinalException(endOfLog);
}

} // namespace cloister
