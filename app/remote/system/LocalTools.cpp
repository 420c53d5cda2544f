#include "remote/system/LocalTools.h"

#include "base/Text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace cloister {

Output runLocalTool(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    // After a signal the exit code is its number, which would pass for the tool's answer.
    if (!process.waitForFinished(15'000) || process.exitStatus() == QProcess::CrashExit)
        return {.exit = {.kind = Exit::Kind::Lost, .reason = process.errorString()}};
    return {decodeText(process.readAllStandardOutput()),
            decodeText(process.readAllStandardError()),
            {.status = process.exitCode()}};
}

// From a desktop's menu, Slurm may not be on the PATH yet. Having the tools alone proves nothing: laptops do too.
bool hasLocalSlurm()
{
    QStringList settings{qEnvironmentVariable("SLURM_CONF"), "/etc/slurm/slurm.conf", "/etc/slurm-llnl/slurm.conf",
                         "/run/slurm/conf/slurm.conf"};
    if (const QString tool = QStandardPaths::findExecutable("sinfo"); !tool.isEmpty())
        settings << QFileInfo(tool).canonicalPath() + "/../etc/slurm.conf"_L1;
    return std::ranges::any_of(settings, [](const QString &path) { return !path.isEmpty() && QFileInfo::exists(path); })
           || qEnvironmentVariableIsSet("SLURM_JOB_ID") || qEnvironmentVariableIsSet("SLURM_CONF_SERVER");
}

void adoptShellEnvironment()
{
    constexpr int patienceInMilliseconds = 5000;
    const QByteArrayList wanted{"PATH", "SSH_AUTH_SOCK", "KUBECONFIG", "KRB5CCNAME", "KRB5_CONFIG"};
    const QString shell = qEnvironmentVariable("SHELL", "/bin/sh");
    // Most people set these in ~/.zshrc, which only an interactive shell reads. csh takes -l only as its sole argument.
    QStringList arguments{"-i", "-c", "echo; echo @@ cloister; exec /usr/bin/env"};
    if (!shell.endsWith("csh"_L1))
        arguments.prepend("-l");

    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
    process.start(shell, arguments);
    if (!process.waitForFinished(patienceInMilliseconds)) {
        process.kill();
        process.waitForFinished();
    }
    const QByteArrayList lines = process.readAllStandardOutput().split('\n');
    for (auto line = std::ranges::find(lines, "@@ cloister"); line != lines.end(); ++line) {
        if (const QByteArray name = line->left(line->indexOf('=')); name != *line && wanted.contains(name))
            qputenv(name.constData(), line->sliced(name.size() + 1));
    }
    // Homebrew's, for a shell that did not answer.
    qputenv("PATH", QByteArray(qgetenv("PATH") + ":/opt/homebrew/bin:/usr/local/bin"));
}

} // namespace cloister
