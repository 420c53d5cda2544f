#include "base/Lists.h"
#include "cluster/files/FileTask.h"
#include "cluster/files/FolderListing.h"
#include "cluster/files/RemoteFile.h"
#include "support/FileScreen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class LiveFileChangesTest : public QObject
{
    Q_OBJECT

#ifndef Q_MOC_RUN
    using enum FileChange::Kind;
#endif

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell("mkdir /tmp/other && mount -t tmpfs -o size=2M,mode=1777 none /tmp/other");
        m_cluster = open("bob@test");
    }

    void init() { shell("rm -rf /users/bob/w /tmp/other/* /opt/site/bin/{cp,find}; install -d -o bob /users/bob/w"); }
    void cleanupTestCase() { m_cluster.reset(); }

    void everyActionTakesAnyName_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        for (const QByteArray &name : awkwardNames())
            QTest::newRow(name.toHex().constData()) << name;
    }

    void everyActionTakesAnyName()
    {
        QFETCH(const QByteArray, bytes);
        const PathText name = pathText(bytes);
        const PathText folder = "/users/bob/w/"_L1 + name;
        const PathText file = folder + u'/' + name;
        const QString inShell = quotedBytes(pathBytes(file));
        QCOMPARE(run({NewFolder, {}, folder}), "");
        QCOMPARE(run({NewFile, {}, folder + "/first"_L1}), "");
        QCOMPARE(run({Rename, {folder + "/first"_L1}, file}), "");
        RemoteFile text(*m_cluster, file);
        text.expectBytes({});
        QVERIFY(!valueOf(resultOf(text.save("hello", this))));
        QCOMPARE(valueOf(resultOf(readRemoteFile(*m_cluster, file, {KiB}, this))).bytes, "hello");
        QCOMPARE(namesIn(*FolderListing::of(*m_cluster, folder)), QStringList{name});
        QCOMPARE(namesIn(*FolderListing::search(*m_cluster, "/users/bob/w", "*")),
                 (QStringList{name, name + u'/' + name}));

        QCOMPARE(run({SetAccess, {folder}, {}, "g=rX,o=", "alpha"}), "");
        QCOMPARE(shell("stat -c '%a %G' "_L1 + inShell), "640 alpha");
        QCOMPARE(run({Pack, {folder}, folder + ".tgz"_L1}), "");
        QCOMPARE(shell("stat -c %a /users/bob/w/*.tgz"), "600");
        QCOMPARE(namesIn(*FolderListing::search(*m_cluster, folder, name)), QStringList{name});
        QCOMPARE(run({Copy, {file}, folder}), "");
        QCOMPARE(run({Move, {folder}, "/tmp/other"}), "");
        QCOMPARE(shell("cat /tmp/other/*/*"), "hellohello");
        QCOMPARE(run({Unpack, {folder + ".tgz"_L1}, folder}), "");
        QCOMPARE(shell("cat "_L1 + inShell), "hello");
        QCOMPARE(run({Delete, {folder, folder + ".tgz"_L1, "/tmp/other/"_L1 + name}}), "");
        QCOMPARE(shell("find /users/bob/w /tmp/other -mindepth 1; find /users/bob -name ran"), "");
    }

    void nothingIsOverwritten()
    {
        asUser("bob", "cd w; mkdir d; echo a >a; echo b >b; echo theirs >d/b; ln -s nowhere dangling; tar czf d.tgz d");
        for (const FileChange &change : QList<FileChange>{{Rename, {at("a")}, at("b")},
                                                          {Rename, {at("a")}, at("d")},
                                                          {NewFile, {}, at("dangling")},
                                                          {Copy, {at("a"), at("b")}, at("d")},
                                                          {Move, {at("a"), at("b")}, at("d")},
                                                          {Pack, {at("a")}, at("d.tgz")}})
            VERIFY_CONTAINS(run(change), "already exists");
        VERIFY_CONTAINS(run({Move, {at("d")}, at("d/e")}), "inside itself");
        QCOMPARE(shell("cd /users/bob/w; ls -A . d | xargs; cat a b d/b"),
                 ".: a b d d.tgz dangling d: b\na\nb\ntheirs");
    }

    void aDeleteCountsFirstAndFollowsNoLink()
    {
        asUser("bob", "cd w; mkdir -p kept gone/sub; echo x >kept/x; head -c 3000 /dev/zero >gone/sub/y; ln -s ../kept "
                      "gone/l; ln -s kept direct");
        QCOMPARE(run({Count, {at("gone"), at("direct")}}), "");
        QCOMPARE(countText(valueOf(m_report.total)), "3 files and 2 folders (2.94 KB)");
        QCOMPARE(run({Delete, {at("gone"), at("direct")}}), "");
        QCOMPARE(shell("cd /users/bob/w; find | xargs"), ". ./kept ./kept/x");
    }

    void homeAndAnAreasTopAreRefused()
    {
        asUser("bob", "ln -s /users w/users; ln -s /projects w/projects; touch /tmp/other/x");
        for (const QString &path : QStringList{"/users/bob", "/users", "/projects/alpha", "/users/bob/.ssh",
                                               at("users/bob"), at("projects/alpha"), "/tmp/other"}) {
            for (const FileChange &change :
                 QList<FileChange>{{Delete, {path}}, {Rename, {path}, at("new")}, {SetAccess, {path}, {}, "go="}})
                VERIFY_CONTAINS(run(change), "is protected");
        }
        QCOMPARE(shell("ls /tmp/other"), "x");
    }

    void aMoveThatDoesNotFitKeepsItsSource()
    {
        asUser("bob", "cd w; mkdir d; echo small >d/a; head -c 3M /dev/urandom >d/big");
        VERIFY_CONTAINS(run({Move, {at("d")}, "/tmp/other"}), "No space left");
        QCOMPARE(shell("ls -A /tmp/other; cat /users/bob/w/d/* | wc -c"), QString::number(3 * MiB + 6));
    }

    void aSourceThatAJobWritesToIsNotMoved()
    {
        writeFile("/opt/site/bin/cp", "#!/bin/sh\n/usr/bin/cp \"$@\" && echo 2 >/users/bob/w/d/log\n");
        asUser("bob", "cd w; mkdir d; echo 1 >d/log");
        // As between quota projects, the device is the same and a rename is refused.
        shell("install -d -o bob /users/bob/bound; mount --bind /users/bob/bound /users/bob/bound");
        for (const QString &target : {u"/tmp/other"_s, u"/users/bob/bound"_s}) {
            VERIFY_CONTAINS(run({Move, {at("d")}, target}), "changed while it was being copied");
            QCOMPARE(shell(u"ls -A %1; cat /users/bob/w/d/log"_s.arg(target)), "2");
        }
    }

    void longWorkShowsProgressAndLeavesNothingWhenCancelled()
    {
        writeFile("/opt/site/bin/cp", "#!/bin/sh\n/usr/bin/cp \"$@\"; exec sleep 600\n");
        asUser("bob", "head -c 1M /dev/zero >w/big");
        FileTask task(*m_cluster, m_cluster->storage(), {Move, {at("big")}, "/tmp/other"});
        waitUntil([&task] { return task.fraction() > 0; }, "progress");
        task.cancel();
        waitUntil([&task] { return !task.isActive(); }, "the end");
        QCOMPARE(shell("ls -A /tmp/other /users/bob/w | xargs; pgrep -xf 'sleep 600' || true"),
                 "/tmp/other: /users/bob/w: big");
    }

    void anArchiveStaysInItsOwnFolder()
    {
        asUser("bob", "cd w; python3 -c \"import tarfile, zipfile\n"
                      "with zipfile.ZipFile('[a].zip', 'w') as z: i = zipfile.ZipInfo('one'); i.external_attr = "
                      "0o100777 << 16; z.writestr(i, '1'); z.writestr('two', '2')\n"
                      "with tarfile.open('bad.tar', 'w') as t: t.addfile(tarfile.TarInfo('../../escaped'))\"");
        QCOMPARE(run({Unpack, {at("[a].zip")}, at("[a]")}), "");
        QCOMPARE(run({Unpack, {at("[a].zip")}, at("[a]")}), "");
        QCOMPARE(shell("cd /users/bob/w; cat ?a?/* ?a?-2/*; find ?a? -perm -o=w"), "1212");
        VERIFY_CONTAINS(run({Unpack, {at("bad.tar")}, at("bad")}), "failed");
        QCOMPARE(shell("find /users/bob -name escaped -o -name '*.part'"), "");
    }

    void whatIsMovedIntoAProjectsFolderGetsItsGroup()
    {
        asUser("bob", "cd w; mkdir -p d/e shared; touch d/e/f; chgrp alpha shared; chmod g+s shared");
        QCOMPARE(run({Move, {at("d")}, at("shared")}), "");
        QCOMPARE(shell("cd /users/bob/w/shared; find d -group alpha '(' -type f -o -perm -g=s ')' | xargs"),
                 "d d/e d/e/f");
    }

    void sharingSaysWhenTheWayIsClosed()
    {
        asUser("bob", "chmod 700 w; mkdir w/d; touch w/d/f w/private; chmod 600 w/private; ln -s ../private w/d/l");
        QCOMPARE(run({SetAccess, {at("d")}, {}, "g=rwX,o=", "alpha"}), "");
        QCOMPARE(m_report.closedFolder, "/users/bob/w");
        QCOMPARE(shell("cd /users/bob/w; stat -c %a d d/f private | xargs"), "2770 660 600");

        shell("install -o ada -m 600 /dev/null /users/bob/w/d/adas");
        VERIFY_CONTAINS(run({SetAccess, {at("d")}, {}, "g=rX,o=", "alpha"}), "belong to someone else");
        QCOMPARE(shell("stat -c %a /users/bob/w/d/f"), "640");
    }

    void aListingThatFailsOrIsCutSaysSo()
    {
        asUser("bob", "cd w; seq 50 | xargs touch");
        const auto failureOfListing = [](const std::unique_ptr<FolderListing> &listing) {
            namesIn(*listing);
            return valueOf(listing->failure()).text();
        };
        VERIFY_CONTAINS(failureOfListing(FolderListing::of(*m_cluster, "/users/bob/w", 10)), "too many");
        VERIFY_CONTAINS(failureOfListing(FolderListing::of(*m_cluster, at("none"))), "No such file");
        writeFile("/opt/site/bin/find", "#!/bin/sh\nexit 1\n");
        VERIFY_CONTAINS(failureOfListing(FolderListing::of(*m_cluster, "/users/bob/w")), "Not all of");
        writeFile("/opt/site/bin/find", "#!/bin/sh\nprintf 'f 644 1 1 ../out\\0\\0'\n");
        VERIFY_CONTAINS(failureOfListing(FolderListing::of(*m_cluster, "/users/bob/w")),
                        "does not understand the output");
    }

private:
    static PathText at(const QString &name) { return "/users/bob/w/"_L1 + name; }

    static QStringList namesIn(const FolderListing &listing)
    {
        waitUntil([&listing] { return !listing.isRunning(); }, "the listing");
        return transformed(inUsualOrder(listing.entries()), &FileEntry::name);
    }

    // Gives why it failed.
    QString run(const FileChange &change)
    {
        FileTask task(*m_cluster, m_cluster->storage(), change);
        const Result<void> result = resultOf<void>([&task](QObject *context, const Callback<void> &done) {
            connect(&task, &FileTask::finished, context, done);
        });
        m_report = task.report();
        return errorText(result);
    }

    std::unique_ptr<Cluster> m_cluster;
    FileChangeReport m_report;
};

CLOISTER_ADD_TEST(LiveFileChangesTest)
#include "LiveFileChangesTest.moc"
