#pragma once

#include "Test.h"
#include "cluster/Cluster.h"
#include "cluster/session/Sites.h"

// For tests that connect to the demo or to the servers of tests/cluster.
namespace cloister::test {

// Files here change what the stand-ins of tests/cluster do.
inline const QString switches = QStringLiteral("/run/cluster/switches/");

// The catalogue is read on the first call.
const Sites &sites();

// Gives the test's home folder a key and the host key of tests/cluster, and its site file.
void setUpLogin();

void skipWithoutConda();
// As on a first start. It waits for earlier connections to close, since they may still be writing.
void forgetStoredFiles();

// Answers each question with the next of `answers`, and declines when they run out. "yes" accepts a new host.
struct ScriptedUser
{
    QStringList answers;
    QList<Prompt> prompts;

    Prompter prompter();
};

// Ends online or failed.
std::unique_ptr<Cluster> tryToOpen(const QString &site, ScriptedUser &user);
std::unique_ptr<Cluster> open(const QString &site);
// With all that the wizards need.
std::unique_ptr<Cluster> openWithChoices(const QString &site);

void refresh(Feed &feed);

template<typename T>
T fetch(FeedOf<T> &feed)
{
    refresh(feed);
    QVERIFY2(!feed.failure(), qPrintable(feed.failure().value_or(Failure()).text()));
    return feed.value();
}

Result<QString> submitForm(Cluster &cluster, const JobForm &form);
Output runOn(Cluster &cluster, const Command &command);

template<typename T, typename Key>
T findBy(const QList<T> &items, Key key, const QString &value)
{
    const auto found = std::ranges::find(items, value, key);
    QVERIFY2(found != items.end(), qPrintable(value));
    return *found;
}

// Sets the test cluster up like the sites of those names in tests/zoo/sites, with an empty queue.
void become(const QString &zooSites);

// These go behind Cloister's back, straight to the real Slurm.
QString asUser(const QString &user, const QString &line);
QString submit(const QString &user, const QString &options, const QString &command = "sleep 600");
QString startJob(const QString &user, const QString &options, const QString &command = "sleep 600");
QString jobField(const QString &id, const QString &field);
void waitForState(const QString &id, const QString &state);
// Waits for a job to go back in the queue, and lifts the two minutes for which Slurm would then hold it.
void hurryRestart(const QString &id);
void cancelAllJobs();
// Such as "12.0 cloister-monitor".
QStringList monitorSteps();
void cutConnectionsOf(const QString &user);
void waitForNoProcesses(const QString &user);

} // namespace cloister::test
