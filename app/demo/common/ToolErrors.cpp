#include "demo/common/ToolErrors.h"

#include "base/Text.h"

namespace cloister::demo {

Output failedWith(const QString &words, int status)
{
    return {.standardError = words + u'\n', .exit = {.status = status}};
}

Output toolError(const QString &tool, const QString &words, int status)
{
    return failedWith(u"%1: %2"_s.arg(tool, words), status);
}

Output unknownCommand(const QString &program)
{
    return toolError(program, "the demo does not know this command", 127);
}

} // namespace cloister::demo
