#include "support/SshServers.h"
#include "support/Transfers.h"

#include <sys/stat.h>

using namespace cloister;
using namespace cloister::test;

namespace {

// Runs as the user whose files these are on the cluster.
QString inSource(const QString &line)
{
    return asUser("ada", "cd /tmp/from && "_L1 + line);
}

QString inDestination(const QString &line)
{
    return asUser("ada", "cd /tmp/to && "_L1 + line);
}

// Of all that is in /tmp/from, into /tmp/to. This computer and the cluster share /tmp.
TransferRequest wholeFolder()
{
    QFETCH_GLOBAL(const bool, isUpload);
    return isUpload ? uploading("/tmp/from/.", "/tmp/to") : downloading("/tmp/from/.", "/tmp/to");
}

void verifyDestinationIsSource()
{
    QCOMPARE(describeTree("/tmp/to"), describeTree("/tmp/from"));
}

} // namespace

class LiveTransferTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isUpload");
        QTest::newRow("up") << true;
        QTest::newRow("down") << false;
    }

    void initTestCase()
    {
        setUpLogin();
        shell("head -c 40M /dev/urandom >/tmp/big; head -c 40M /dev/urandom >/tmp/other");
    }

    void init()
    {
        shell("umount /tmp/to; rm -rf /tmp/from /tmp/to; install -d -o ada /tmp/from /tmp/to");
        m_cluster = open("ada@test");
    }

    void cleanup()
    {
        m_cluster.reset();
        qunsetenv("CLOISTER_SSH");
    }

    void everyKindOfNameModeAndLinkArrives()
    {
        inSource(R"sh(mkdir -m 700 private && mkdir -p empty read-only/in && head -c 3333333 /tmp/big >private/large &&
            echo secret >private/key && chmod 600 private/* && echo run >tool && chmod 755 tool && : >nothing &&
            for name in $'caf\xe9' $'new\nline' -rf - '[x]' '*' 'a\b' é "$(printf %0255d 1)" 'x y '; do
                echo "$name" >"./$name" && mkdir "read-only/in/$name" && cp private/large "read-only/in/$name/$name"
            done && touch -d '1960-01-01' nothing && chmod 444 nothing && chmod 555 read-only &&
            ln -s /etc outside && ln -s private/key inside && ln -s $'gone\xff' dangling && ln -s ../tool up)sh");
        const TransferReport report = verifyCopied(*m_cluster, wholeFolder());
        verifyDestinationIsSource();
        QCOMPARE(report.copiedFiles, 28);
        const TransferReport again = verifyCopied(*m_cluster, wholeFolder());
        QCOMPARE(again.copiedFiles, 0);
        QCOMPARE(again.sameFiles, 28);
    }

    void modesAreThoseThatCpWouldGive()
    {
        const mode_t usual = umask(027);
        const auto restore = qScopeGuard([usual] {
            umask(usual);
            QFile::remove("/users/ada/.bash_profile");
        });
        asUser("ada", "echo 'umask 027' >.bash_profile");
        inSource("for mode in 775 666 600 444; do echo x >$mode; head -c 2M /tmp/big >large-$mode; chmod $mode *$mode; "
                 "done; mkdir -m 777 open; mkdir -m 700 closed");
        verifyCopied(*open("ada@test"), wholeFolder());
        const QString modes = "find . -mindepth 1 -printf '%m %p\\n' | sort";
        QCOMPARE(shell("cd /tmp/to; "_L1 + modes),
                 shell("cp -r /tmp/from ~/by-cp; cd ~/by-cp; "_L1 + modes + "; rm -r ~/by-cp"_L1));
    }

    void filesTakeTheGroupOfTheFolderTheyGoInto()
    {
        inSource("mkdir -p shared/new && echo x | tee shared/a >shared/new/b && head -c 2M /tmp/big >shared/new/c");
        inDestination("mkdir shared && chgrp alpha shared && chmod 2770 shared");
        verifyCopied(*m_cluster, wholeFolder());
        QCOMPARE(shell("find /tmp/to/shared ! -group alpha -o -type d ! -perm -2000"), "");
    }

    void aSourceThatIsRewrittenMeanwhileDoesNotArrive_data()
    {
        QTest::addColumn<QString>("change");
        QTest::newRow("in place") << "cat /tmp/other 1<>big";
        QTest::newRow("with its time put back")
            << "touch -r big /tmp/time; cat /tmp/other 1<>big; touch -r /tmp/time big";
        QTest::newRow("cut short") << "truncate -s 9M big";
    }

    void aSourceThatIsRewrittenMeanwhileDoesNotArrive()
    {
        QFETCH(const QString, change);
        inSource("cp /tmp/big big; echo fine >neighbour");
        TransferGate gate(TransferGate::InsideLargeFile);
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        gate.waitForArrival();
        inSource(change);
        gate.open();
        QCOMPARE(troubleOf(transfer), "big: "_L1 + sourceChangedReason());
        QCOMPARE(inDestination("ls -A"), "neighbour");
        transfer.start();
        verifyDone(transfer);
        verifyDestinationIsSource();
    }

    void whatAJobWritesMeanwhileIsKept_data()
    {
        QTest::addColumn<bool>("isLarge");
        QTest::addColumn<bool>("replaces");
        QTest::newRow("small, new") << false << false;
        QTest::newRow("small, replaced") << false << true;
        QTest::newRow("large, new") << true << false;
        QTest::newRow("large, replaced") << true << true;
    }

    void whatAJobWritesMeanwhileIsKept()
    {
        QFETCH(const bool, isLarge);
        QFETCH(const bool, replaces);
        inSource(isLarge ? u"cp /tmp/big result; echo mine >spare"_s : u"echo mine | tee spare >result"_s);
        if (replaces)
            inDestination("echo old | tee spare >result; chmod 600 spare");
        TransferRequest request = wholeFolder();
        request.replacesAll = true;
        TransferGate gate(isLarge ? TransferGate::InsideLargeFile : TransferGate::BeforeSmallFiles);
        Transfer transfer(*m_cluster, request);
        transfer.start();
        gate.waitForArrival();
        inDestination("echo job >result");
        gate.open();
        QCOMPARE(troubleOf(transfer), "result: "_L1 + destinationChangedReason());
        QCOMPARE(shell("cd /tmp/to; ls -A; cat result spare"), "result\nspare\njob\nmine");
        QCOMPARE(shell("stat -c %a /tmp/to/spare"), replaces ? "600" : "644");
    }

    void aLostConnectionResumes_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::addColumn<QString>("meanwhile");
        QTest::addColumn<bool>("keepsPart");
        QTest::newRow("libssh2") << "libssh2"_ba << "true" << true;
        QTest::newRow("openssh") << "openssh"_ba << "true" << true;
        QTest::newRow("another file of that size and time")
            << "libssh2"_ba << "cp /tmp/other new; touch -r big new; mv new big" << false;
        QTest::newRow("a damaged part") << "libssh2"_ba << "for part in /tmp/to/.*.part; do echo x 1<>$part; done"
                                        << false;
    }

    void aLostConnectionResumes()
    {
        QFETCH(const QByteArray, client);
        QFETCH(const QString, meanwhile);
        QFETCH(const bool, keepsPart);
        inSource("cp /tmp/big big");
        qputenv("CLOISTER_SSH", client);
        m_cluster = open("ada@test");
        Transfer transfer(*m_cluster, wholeFolder());
        {
            const TransferGate gate(TransferGate::InsideLargeFile);
            transfer.start();
            gate.waitForArrival();
            waitUntil([&transfer] { return transfer.fraction() > 0.01; }, "some progress");
            cutConnectionsOf("ada");
            QCOMPARE(settle(transfer), Transfer::State::Stopped);
            waitForNoProcesses("ada");
        }
        QCOMPARE(inDestination("ls"), "");
        shell("cd /tmp/from; "_L1 + meanwhile);

        ScriptedUser nobody;
        m_cluster->open(nobody.prompter());
        waitUntil([&transfer] { return transfer.state() == Transfer::State::Done; }, "it to resume by itself");
        QCOMPARE(transfer.resumedFrom() > 0, keepsPart);
        verifyDestinationIsSource();
    }

    void stoppingLeavesNothingRunning_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "libssh2"_ba;
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void stoppingLeavesNothingRunning()
    {
        QFETCH(const QByteArray, client);
        inSource("echo small >file");
        qputenv("CLOISTER_SSH", client);
        m_cluster = open("ada@test");
        Transfer transfer(*m_cluster, wholeFolder());
        {
            const TransferGate gate(TransferGate::BeforeSmallFiles);
            transfer.start();
            gate.waitForArrival();
            transfer.stop();
            QCOMPARE(transfer.state(), Transfer::State::Stopped);
            waitUntil([] { return shell("pgrep -u ada -f 'bin/[t]ar|[w]atch_link' || true").isEmpty(); },
                      "its script to end");
        }
        QCOMPARE(inDestination("ls -A"), "");
        transfer.start();
        verifyDone(transfer);
        verifyDestinationIsSource();
    }

    void contentsDecideWhatIsTheSame()
    {
        inSource("echo one >same; echo two >differs; ln -s one link");
        inDestination("echo one >same; echo 2.0 >differs; ln -s two link; touch -r ../from/differs differs");
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        VERIFY_CONTAINS(troubleOf(transfer), "differs: A different file");
        QCOMPARE(transfer.report().conflicts.size(), 2);
        QCOMPARE(transfer.report().sameFiles, 1);
        QCOMPARE(inDestination("cat differs; readlink link"), "2.0\ntwo");
        transfer.replace(transfer.report().conflicts);
        verifyDone(transfer);
        QCOMPARE(inDestination("cat differs; readlink link"), "two\none");
    }

    void aRepeatReadsOnlyWhatHasChanged()
    {
        inSource("mkdir set; cd set; for n in $(seq 12000); do echo old >$n; done; head -c 2M /tmp/big >large");
        QCOMPARE(verifyCopied(*m_cluster, wholeFolder()).copiedFiles, 12001);
        verifyDestinationIsSource();

        inSource("cd set; echo new >5; touch -r 6 /tmp/time; echo new >6; touch -r /tmp/time 6");
        shell("cd /tmp/to/set; echo bad >7; touch -r /tmp/from/set/7 7");
        shell("rm -f /tmp/were-read");
        const auto spy = replaceTool("sha256sum", R"(printf '%s\n' "${@##*/}" >>/tmp/were-read)");
        TransferRequest request = wholeFolder();
        request.replacesAll = true;
        QCOMPARE(verifyCopied(*m_cluster, request).replaced, (QByteArrayList{"set/5", "set/6", "set/7"}));
        QCOMPARE(shell("cat /tmp/were-read"), "--\n5\n6\n7");
        verifyDestinationIsSource();

        // Files that are written together share their times.
        inSource("mv set /tmp/first-set; mkdir set; cd set; for n in $(seq 600); do echo 2nd >$n; done; "
                 "touch -r /tmp/first-set/1 * /tmp/first-set/*; rm -r /tmp/first-set");
        shell("touch -r /tmp/from/set/1 /tmp/to/set/*");
        QCOMPARE(verifyCopied(*m_cluster, request).replaced.size(), 600);
    }

    void replacingOpensAFileToNobodyNew()
    {
        const QString names = "by-group by-acl large";
        inSource("for name in by-group by-acl; do echo new >$name; done; head -c 2M /tmp/big >large");
        inDestination(u"chgrp alpha .; chmod g+s .; for name in %1; do echo older >$name; done; chmod 640 *; "
                      "chgrp ada by-group large; setfacl -m g::-,u:pat:r by-acl"_s.arg(names));
        const QString audience = "cd /tmp/to; getfacl "_L1 + names + " | grep -v owner"_L1;
        const QString before = shell(audience);
        TransferRequest request = wholeFolder();
        request.replacesAll = true;
        QCOMPARE(verifyCopied(*m_cluster, request).replaced.size(), 3);
        QCOMPARE(shell(audience), before);

        inSource("chmod 600 by-group; chmod 755 large");
        QCOMPARE(verifyCopied(*m_cluster, request).replaced.size(), 2);
        QCOMPARE(shell("cd /tmp/to; stat -c %a by-group large"), "600\n750");
    }

    void aFoldersDefaultAclIsRespected()
    {
        inSource("echo x >small; head -c 2M /tmp/big >large");
        inDestination("setfacl -d -m u::rwx,g::rx,o::- .");
        verifyCopied(*m_cluster, wholeFolder());
        QCOMPARE(shell("stat -c %a /tmp/to/*"), "640\n640");
    }

    void aFolderThatAJobMakesMeanwhileIsFilled()
    {
        inSource("mkdir -p new/inner && cd new && seq 900 | tee inner/file | xargs touch");
        TransferGate gate(TransferGate::BeforeSmallFiles);
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        gate.waitForArrival();
        inDestination("mkdir -p new/inner");
        gate.open();
        verifyDone(transfer);
        verifyDestinationIsSource();
    }

    void exportedOptionsAndFunctionsChangeNothing()
    {
        const auto restore = qScopeGuard([] { asUser("ada", "cp /etc/skel/.bashrc ."); });
        inSource("echo x >small; head -c 2M /tmp/big >large");
        asUser("ada",
               "echo 'echo Hello; set -eu -o noclobber; stat() { false; }; export SHELLOPTS; export -f stat' >.bashrc");
        verifyCopied(*m_cluster, wholeFolder());
        verifyDestinationIsSource();
    }

    void aFileThatCannotBeCopiedIsNamedAndItsNeighboursArrive()
    {
        inSource("for n in $(seq 300); do echo $n >$n; done; echo poison >150; mkfifo pipe; mkdir clash; : >clash/in");
        inDestination("ln -s /tmp/from clash");
        // It fails as a disk might, for every batch that has that file.
        const auto tar = replaceTool("tar", R"(input=$(mktemp); cat >$input; exec <$input; rm $input
            ! grep -qaP 'poison|/150\x00' /dev/stdin || { echo 'tar: 150: Input/output error' >&2; exit 2; })");
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        const QStringList trouble = troubleOf(transfer).split(u'\n');
        QCOMPARE(trouble.size(), 3);
        VERIFY_CONTAINS(trouble[0], "pipe: It is a pipe");
        VERIFY_CONTAINS(trouble[1], "clash: It is a folder, but a link");
        QVERIFY2(trouble[2].startsWith("150: "_L1) && trouble[2].contains("Input/output error"_L1),
                 qPrintable(trouble[2]));
        QCOMPARE(transfer.state(), Transfer::State::Incomplete);
        QCOMPARE(inDestination("ls -A | wc -l"), "300");
    }

    void aListingThatFailsIsNeverTakenForAnEmptyOne()
    {
        inSource("mkdir folder; echo new >folder/file");
        inDestination("mkdir folder; echo old >folder/file");
        const auto find =
            replaceTool("find", "[[ $* != *'-mindepth 1'* ]] || { echo 'find: Stale file handle' >&2; exit 1; }");
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        VERIFY_CONTAINS(troubleOf(transfer), "could not be listed.\nfind: Stale file handle");
        QCOMPARE(inDestination("cat folder/file"), "old");
    }

    void aFullDiskStopsItUntilThereIsRoom()
    {
        shell("mount -t tmpfs -o size=9M,mode=1777 tmpfs /tmp/to");
        inSource("cp /tmp/big big");
        Transfer transfer(*m_cluster, wholeFolder());
        transfer.start();
        VERIFY_CONTAINS(troubleOf(transfer), "quota is full");
        QVERIFY(m_cluster->isOnline());
        shell("mount -o remount,size=50M /tmp/to");
        transfer.start();
        verifyDone(transfer);
        QCOMPARE_GT(transfer.resumedFrom(), 8 * MiB);
        verifyDestinationIsSource();
    }

    void aServerWithNoSessionToSpareSaysSo()
    {
        const auto cluster = open("max@test");
        Transfer transfer(*cluster, wholeFolder());
        transfer.start();
        VERIFY_CONTAINS(troubleOf(transfer), "no more sessions");
        QVERIFY(cluster->isOnline());
    }

    void itSharesTheLoginAndSurvivesNewKeys()
    {
        inSource("cp /tmp/big big");
        const auto cluster = open("ada@"_L1 + startSshd("RekeyLimit 3M"));
        const qsizetype logins = countInSshdLogs("Accepted ");
        TransferGate gate(TransferGate::InsideLargeFile);
        Transfer transfer(*cluster, wholeFolder());
        transfer.start();
        gate.waitForArrival();
        QCOMPARE(runOn(*cluster, {.program = "echo", .arguments = {"live"}}).standardOutput, "live\n");
        gate.open();
        verifyDone(transfer);
        verifyDestinationIsSource();
        QCOMPARE(countInSshdLogs("Accepted "), logins);
    }

private:
    std::unique_ptr<Cluster> m_cluster;
};

CLOISTER_ADD_TEST(LiveTransferTest)
#include "LiveTransferTest.moc"
