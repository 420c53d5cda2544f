#include "cluster/storage/SpaceScan.h"
#include "support/Builds.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>
#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

const Cache pipCache{"pip", "/users/bob/my cache"};
const QString newCachePlace = "/nobackup/projects/alpha/caches/my pip";

// A program of bob's on the login node.
class CacheUser
{
public:
    explicit CacheUser(const QString &line)
    {
        m_process.start("runuser", {"-u", "bob", "--", "bash", "-c", "cd; "_L1 + line});
    }

    void finish()
    {
        m_process.closeWriteChannel();
        waitUntil([this] { return m_process.state() == QProcess::NotRunning; }, "the program to end");
    }

private:
    QProcess m_process;
};

// Until it is told to stop, it writes files and lists each one that it could.
const QString cacheWriter =
    "until [ -e stop ]; do echo x >'my cache'/new-$((++n)) && echo new-$n >>written; sleep 0.002; done; touch stopped";

void waitForCacheFile(const QString &name)
{
    waitUntil([&name] { return QFile::exists("/users/bob/"_L1 + name); }, name);
}

QString lostCacheFiles()
{
    return asUser("bob", "while read -r name; do [ -s 'my cache'/$name ] || echo $name; done <written");
}

} // namespace

class LiveCacheTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void init()
    {
        shell("cd /users/bob && rm -rf 'my cache'* stop stopped written /nobackup/projects/alpha/caches");
        asUser("bob", "mkdir -p 'my cache'/old && cd 'my cache'/old && seq 3000 | split -l 1 -a 4 -d");
    }

    void aMoveKeepsLinksAndModesAndCountsAsARead()
    {
        asUser("bob", "cd 'my cache' && echo x >$'odd\\n\\xff name' && ln old/x0000 twin && ln -s old/x0001 link && "
                      "chmod 400 twin && chmod 500 old && find . -exec touch -h -d 2020-01-01 {} +");
        // Folders become setgid, as the project's is.
        const QString listing =
            "cd 'my cache' && find . -mindepth 1 -printf '%y %m %n %Ts %l %p\\n' | sed 's/^d 2/d /' | sort | cksum";
        const QString before = asUser("bob", listing);
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))), "");
        QCOMPARE(asUser("bob", "find 'my cache/' -type f -atime +1"), "");
        QCOMPARE(asUser("bob", listing), before);
        QCOMPARE(asUser("bob", "stat -L -c %A 'my cache' | cut -c 5-6,8-; ls -d my* && ls 'my cache'/.."),
                 "-----\nmy cache\nmy pip");
    }

    void whatChangesDuringTheCopyArrives()
    {
        CacheUser user(u"until [ -e '%1/old' ]; do sleep 0.01; done; for n in {1..150}; do echo x >'my cache'/new-$n; "
                       "echo new-$n >>written; done; echo more >>'my cache'/old/x0000; rm 'my cache'/old/x0001"_s.arg(
                           newCachePlace));
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))), "");
        user.finish();
        QCOMPARE(lostCacheFiles(), "");
        QCOMPARE(shell(u"cd '%1' && ls | wc -l && cat old/x000[01]"_s.arg(newCachePlace)), "151\n1\nmore");
    }

    void aProgramThatKeepsWritingLosesNothing()
    {
        CacheUser user(cacheWriter);
        waitForCacheFile("written");
        const Result<void> moved = doChange(*open("bob@test"), moveCache(pipCache, newCachePlace));
        asUser("bob", "touch stop");
        user.finish();
        QCOMPARE(lostCacheFiles(), "");
        VERIFY_CONTAINS(errorOf(moved), "left as it is");
        QCOMPARE(shell("find /nobackup -name 'my pip*'"), "");
    }

    void aRunningJobLosesNothing()
    {
        const QString job = startJob("bob", "", "bash -c "_L1 + shellQuote(cacheWriter));
        waitForCacheFile("written");
        const Result<void> moved = doChange(*open("bob@test"), moveCache(pipCache, newCachePlace));
        asUser("bob", "touch stop");
        waitForState(job, "COMPLETED");
        QCOMPARE(lostCacheFiles(), "");
        VERIFY_CONTAINS(errorOf(moved), "left as it is");
    }

    void aJobThatMayHaveAFileOpenElsewhereIsWaitedFor()
    {
        startJob("bob", "");
        const auto cancel = qScopeGuard(cancelAllJobs);
        VERIFY_CONTAINS(errorOf(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))), "one of your jobs");
    }

    void aCacheWithAnOpenFileIsNeitherMovedNorEmptied()
    {
        CacheUser user("exec >'my cache'/download; touch written; cat; echo whole");
        waitForCacheFile("written");
        const auto cluster = open("bob@test");
        VERIFY_CONTAINS(errorOf(doChange(*cluster, moveCache(pipCache, newCachePlace))), "is using");
        VERIFY_CONTAINS(errorOf(doChange(*cluster, cleanCache(pipCache))), "is using");
        user.finish();
        QCOMPARE(readText(pipCache.path + "/download"_L1), "whole\n");
    }

    void aCacheMovesAtTheLimitOfFiles()
    {
        shell("mkdir /opt/few && mount -t tmpfs -o nr_inodes=20,mode=1777 tmpfs /opt/few");
        asUser("bob", "mkdir /opt/few/pip && cd /opt/few/pip && while echo x >$((++n)); do :; done 2>/dev/null");
        const QString before = shell("cd /opt/few/pip && grep -c x *");
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache({"pip", "/opt/few/pip"}, newCachePlace))), "");
        QCOMPARE(shell("cd /opt/few/pip && grep -c x *"), before);
        QCOMPARE(shell("find /opt/few -mindepth 1 -printf '%y %f\\n'"), "l pip");
    }

    void farOverTheQuotaTheCacheStillWorksAndTheMoveCanBeFinished()
    {
        asUser("bob", "cd 'my cache' && rm old/x0[1-9]* old/x[12]* && mkdir -p a/b && ln old/x0000 a/b/twin && "
                      "ln -s b a/link && chmod 500 a/b");
        // A tmpfs cannot be over its limit, so this stands in for a quota.
        writeFile("/opt/site/bin/ln", "#!/bin/sh\necho 'ln: Disk quota exceeded' >&2\nexit 1\n");
        const auto cluster = open("bob@test");
        const Result<void> moved = doChange(*cluster, moveCache(pipCache, newCachePlace));
        QFile::remove("/opt/site/bin/ln");
        VERIFY_CONTAINS(errorOf(moved), "still over your quota");
        QCOMPARE(asUser("bob", "find my* && echo x >'my cache'/later"), "my cache");
        QCOMPARE(errorText(doChange(*cluster, moveCache(pipCache, newCachePlace))), "");
        QCOMPARE(asUser("bob", "cd 'my cache' && ls -A && ls old | wc -l && cat a/link/twin"), "a\nlater\nold\n100\n1");
    }

    void foldersMakeRoomToo()
    {
        shell("mkdir /opt/linked && mount -t tmpfs -o nr_inodes=20,mode=1777 tmpfs /opt/linked");
        asUser("bob", "mkdir /opt/linked/pip && cd /opt/linked/pip && while mkdir $((++n)); do :; done 2>/dev/null");
        const QString before = shell("ls /opt/linked/pip/");
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache({"pip", "/opt/linked/pip"}, newCachePlace))), "");
        QCOMPARE(shell("ls -A /opt/linked/pip/"), before);
    }

    void linksThatLeaveTheCacheStillWorkAndTheProjectsGroupIsKept()
    {
        shell("install -d -m 2775 -g alpha /nobackup/projects/alpha/caches");
        asUser("bob", "echo x >written && cd 'my cache' && ln -s ../../written old/out && ln -s ../old/x0000 old/in");
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))), "");
        QCOMPARE(asUser("bob", "cat 'my cache'/old/out && readlink 'my cache'/old/in"), "x\n../old/x0000");
        QCOMPARE(asUser("bob", "find 'my cache/' ! -group alpha -o -type d ! -perm -g=s"), "");
    }

    void aFileThatIsReplacedByALookalikeArrives()
    {
        asUser("bob", "echo old >'my cache'/same && echo new >written && touch -r 'my cache'/same written");
        CacheUser user(u"until [ -s '%1/same' ]; do sleep 0.01; done; mv written 'my cache'/same"_s.arg(newCachePlace));
        QCOMPARE(errorText(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))), "");
        user.finish();
        QCOMPARE(asUser("bob", "cat 'my cache'/same"), "new");
    }

    void aFailedCopyWithAReadOnlyFolderLeavesNothing()
    {
        asUser("bob", "cd 'my cache' && chmod 500 old && touch closed && chmod 0 closed");
        VERIFY_CONTAINS(errorOf(doChange(*open("bob@test"), moveCache(pipCache, newCachePlace))),
                        "could not be copied");
        QCOMPARE(shell("find /nobackup -name 'my pip*'"), "");
    }

    void aFullDestinationChangesNothing()
    {
        shell("mkdir /opt/full && mount -t tmpfs -o size=1M,mode=1777 tmpfs /opt/full");
        QVERIFY(!doChange(*open("bob@test"), moveCache(pipCache, "/opt/full/pip")));
        QCOMPARE(asUser("bob", "ls -A /opt/full; find my* -type f | wc -l"), "3000");
    }
};

CLOISTER_ADD_TEST(LiveCacheTest)
#include "LiveCacheTest.moc"
