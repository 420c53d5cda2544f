#include "Targets.h"

#include <QCoreApplication>

// libFuzzer's entry points. CLOISTER_FUZZ_TARGET names the target.
// NOLINTBEGIN(readability-identifier-naming)

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    new QCoreApplication(*argc, *argv);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const auto target = cloister::fuzz::targets().value(qEnvironmentVariable("CLOISTER_FUZZ_TARGET"));
    if (!target)
        qFatal("CLOISTER_FUZZ_TARGET names no target");
    target(QByteArray(reinterpret_cast<const char *>(data), qsizetype(size)));
    return 0;
}

// NOLINTEND(readability-identifier-naming)
