#pragma once

#include "base/Command.h"
#include "base/Task.h"
#include "base/Text.h"

#include <QApplication>
#include <QObject>
#include <QTemporaryDir>
#include <QTest>

#include <memory>

// Checks that a text holds another, and shows both if it does not.
#define VERIFY_CONTAINS(text, part) cloister::test::verifyContains(text, part, __FILE__, __LINE__)

namespace cloister::test {

void verifyContains(const QString &text, const QString &part, const char *file, int line);

template<typename T>
T valueOf(const Result<T> &result)
{
    QVERIFY2(result, result ? "" : qPrintable(result.error().text()));
    return result.value();
}

template<typename T>
T valueOf(const std::optional<T> &optional)
{
    QVERIFY(optional);
    return optional.value_or(T());
}

template<typename T>
QString errorOf(const Result<T> &result)
{
    QVERIFY(!result);
    return result.error().text();
}

// Empty for a success, so that a comparison shows why it failed.
inline QString errorText(const Result<void> &result)
{
    return result ? QString() : result.error().text();
}

// Runs the event loop until it holds. The limit is there to end a broken test, not to measure speed.
void waitUntil(const std::function<bool()> &holds, const QString &what);

// Starts something that calls back, and gives its result.
template<typename T>
Result<T> resultOf(const std::function<void(QObject *, const Callback<T> &)> &start)
{
    QObject context;
    std::optional<Result<T>> result;
    start(&context, [&result](const Result<T> &answer) { result = answer; });
    waitUntil([&result] { return result.has_value(); }, "an answer");
    return result.value_or(fail({}));
}

template<typename T>
T resultOf(Task<T> task)
{
    waitUntil([&task] { return task.isReady(); }, "an answer");
    return QCoro::waitFor(std::move(task));
}

QString readText(const QString &path);
// A relative path is in the test's own home folder. Gives the full path.
QString writeFile(const QString &path, const QByteArray &bytes);
// A file of the folder that CLOISTER_SAMPLES names.
QString sample(const QString &name);

// With no controlling terminal.
Output runProgram(const QString &program, const QStringList &arguments, const QByteArray &input = {});
Output runCloister(const QStringList &arguments, const QByteArray &input = {});
// The standard output of a run that must succeed.
QString cloisterPrints(const QStringList &arguments);
// The standard error of a run that must exit with status 1.
QString cloisterRefuses(const QStringList &arguments);
// The trimmed output of a bash line that must succeed.
QString shell(const QString &line);
void verifyPassesShellcheck(const QString &script);

// Texts full of what shells and Slurm treat specially, the same on every run. None may ever make /tmp/ran.
QStringList awkwardTexts(int count);

void isolate(const QString &home);

using MakeTest = std::unique_ptr<QObject> (*)();
// Lets the program's first argument name this test. See Main.cpp.
bool addTest(const char *name, MakeTest make);

} // namespace cloister::test

#define CLOISTER_ADD_TEST(Test)                                                                                        \
    [[maybe_unused]] const bool added##Test =                                                                          \
        cloister::test::addTest(#Test, []() -> std::unique_ptr<QObject> { return std::make_unique<Test>(); });
