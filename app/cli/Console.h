#pragma once

#include "base/Json.h"
#include "cli/Invocation.h"
#include "cluster/Cluster.h"
#include "cluster/session/Sites.h"

namespace cloister::cli {

// Results go to standard output, and everything else to standard error. Both drop control characters.
void printResult(const QString &text);
void printNote(const QString &text);
void printJson(const Json &json, int indent = 2);
ExitStatus printFailure(const Failure &failure);

// Prints one log to standard error, piece by piece as it arrives.
std::function<void(const QByteArray &)> makeLogPrinter();

// Aligns rows under their headings.
QString formatTable(const QList<QStringList> &rows);

void waitUntil(const std::function<bool()> &isDone);

template<typename T>
Result<T> waitFor(const std::function<void(QObject *, const Callback<T> &)> &start)
{
    QObject context;
    std::optional<Result<T>> result;
    start(&context, [&result](const Result<T> &answer) { result = answer; });
    waitUntil([&result] { return result.has_value(); });
    return result.value_or(fail({}));
}

template<typename T>
T resultOf(Task<T> task)
{
    waitUntil([&task] { return task.isReady(); });
    return QCoro::waitFor(std::move(task));
}

// Fetches the feeds side by side, and waits for them all.
void fetch(const QList<Feed *> &feeds);

// Logs in, with prompts on the terminal or through SSH_ASKPASS.
Result<std::unique_ptr<Cluster>> openCluster(const Sites &sites, const QString &site);

// Asks on the terminal or through SSH_ASKPASS, as OpenSSH does. With neither, it says so and declines.
void promptOnTerminal(const Prompt &prompt, const std::function<void(const Answers &)> &reply);

// Joins this program's own terminal to one on the cluster until that ends. Gives the exit status.
int runAttached(Cluster &cluster, const Command &command);

} // namespace cloister::cli
