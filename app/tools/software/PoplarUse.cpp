#include "tools/software/PoplarUse.h"

#include "base/Text.h"
#include "tools/ScriptText.h"

namespace cloister {

QString frameworkFolder(const QString &sdk, const QString &framework)
{
    return sdk + "/venv-"_L1 + framework;
}

QString frameworkOf(const JobForm &form, const Choices &choices)
{
    if (form.sdk.isEmpty() || form.framework == u"none")
        return {};
    const PoplarSdk *sdk = choices.sdk(form.sdk);
    return form.framework.isEmpty() && form.environment.isEmpty() && sdk ? sdk->frameworks.value(0) : form.framework;
}

QString sdkActivation(const QString &sdk, const QString &framework, const Identity &identity)
{
    QString lines = u"sdk=%1\n"_s.arg(ShellPath::fromTyped(sdk, identity).word) + scriptFragment("enable-poplar");
    if (!framework.isEmpty())
        lines += u"# shellcheck source=/dev/null\nsource \"$sdk\"%1/bin/activate || exit\n"_s.arg(
            shellQuote(frameworkFolder({}, framework)));
    return lines;
}

Command sdkShell(const QString &sdk, const QString &framework, const Identity &identity)
{
    // After ~/.bashrc, which may itself enable an SDK.
    const QString startUp =
        "[ ! -f ~/.bashrc ] || source ~/.bashrc\n"_L1 + ipuSensorsLine + sdkActivation(sdk, framework, identity);
    return {.program = "bash", .arguments = {"-c", R"(exec bash --rcfile <(printf %s "$1"))", "poplar-shell", startUp}};
}

} // namespace cloister
