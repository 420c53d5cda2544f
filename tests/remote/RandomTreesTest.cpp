#include "support/Transfers.h"

#include <QRandomGenerator>

#include <filesystem>
#include <fstream>

using namespace cloister;
using namespace cloister::test;

namespace {

namespace fs = std::filesystem;

const QString sourceRoot = QStringLiteral("/tmp/random/from");
const QString destinationRoot = QStringLiteral("/tmp/random/to");

// Makes a tree in sourceRoot, and meddles with it and with its copy.
class TreeMaker
{
public:
    explicit TreeMaker(QRandomGenerator &random)
        : m_random(random)
    {
    }

    void make()
    {
        QByteArrayList folders{""};
        for (int count = m_random.bounded(20, 60); count > 0; --count) {
            const QByteArray name = joinPath(pick(folders), makeName(count));
            const fs::path path = pathIn(sourceRoot, name);
            if (const int kind = m_random.bounded(10); kind < 3 && name.size() < 1500) {
                fs::create_directory(path);
                fs::permissions(path, fs::perms(pick(QList{0755, 0700, 0750, 0711, 0555})));
                folders << name;
            } else if (kind == 3) {
                fs::create_symlink(pick(QByteArrayList{"/etc", "..", ".", makeName(0)}).constData(), path);
            } else {
                // Round the sizes of a tar block, a pipe, a piece, and the largest small file.
                const Bytes edge = pick(QList<Bytes>{1, 1, 512, 512, 4 * KiB, 64 * KiB, 256 * KiB, MiB, 2304 * KiB});
                write(path, edge + m_random.bounded(-1, 2));
                fs::permissions(path, fs::perms(pick(QList{0644, 0600, 0755, 0444, 0640, 0500})));
                m_files << name;
            }
        }
        m_files << "large";
        write(pathIn(sourceRoot, "large"), 17 * MiB + m_random.bounded(-1, 2));
    }

    // Gives the file's name.
    QByteArray rewriteASource()
    {
        QByteArray name = m_random.bounded(2) == 0 ? m_files.last() : pick(m_files);
        const fs::path path = pathIn(sourceRoot, name);
        const auto time = fs::last_write_time(path);
        write(path, Bytes(fs::file_size(path)), std::ios::in);
        if (m_random.bounded(2) == 0)
            fs::last_write_time(path, time);
        return name;
    }

    // As a job would. Gives the name of the file, or nothing if its folder has not arrived yet.
    QByteArray writeAtTheDestination()
    {
        const QByteArray name = m_random.bounded(2) == 0 ? m_files.last() : pick(m_files);
        std::ofstream file(pathIn(destinationRoot, name));
        return file << "written by a job" ? name : QByteArray();
    }

    static fs::path pathIn(const QString &root, const QByteArray &name)
    {
        return joinPath(root.toUtf8(), name).constData();
    }

private:
    template<typename T>
    T pick(const QList<T> &items)
    {
        return items[m_random.bounded(int(items.size()))];
    }

    QByteArray makeName(int number)
    {
        QByteArray name = pick(m_texts).toUtf8().replace('/', '_') + QByteArray::number(number);
        name += pick(QByteArrayList{"", "", "\xe9", "\xff\xfe", "\r", "\t", ".part", " ", "\\n"});
        return m_random.bounded(8) == 0 ? name.rightJustified(255, 'n') : name;
    }

    void write(const fs::path &path, Bytes size, std::ios::openmode mode = {})
    {
        std::vector<quint32> words(size_t(size) / 4 + 1);
        m_random.fillRange(words.data(), qsizetype(words.size()));
        QVERIFY(std::ofstream(path, mode | std::ios::binary).write(reinterpret_cast<const char *>(words.data()), size));
    }

    QRandomGenerator &m_random;
    QStringList m_texts = awkwardTexts(100);
    QByteArrayList m_files;
};

QSet<QByteArray> namesIn(const TransferReport &report)
{
    QSet<QByteArray> names;
    for (const FileConflict &conflict : report.conflicts)
        names << conflict.name;
    for (const FileProblem &problem : report.problems)
        names << problem.name;
    return names;
}

} // namespace

// Whatever happens on the way, each file arrives as the source had it, or the transfer names it.
class RandomTreesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void theResultIsTheSourceOrTheFilesAreNamed_data()
    {
        QTest::addColumn<int>("seed");
        const int count =
            qEnvironmentVariableIsSet("CLOISTER_TEST_SEEDS") ? qEnvironmentVariableIntValue("CLOISTER_TEST_SEEDS") : 24;
        for (int seed = 0; seed < count; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void theResultIsTheSourceOrTheFilesAreNamed()
    {
        QFETCH(const int, seed);
        QRandomGenerator random{quint32(seed)};
        shell(u"rm -rf /tmp/random; mkdir -p %1 %2"_s.arg(sourceRoot, destinationRoot));
        TreeMaker maker(random);
        maker.make();
        shell("chown -hR ada /tmp/random");
        const TreeFacts before = describeTree(sourceRoot);

        qputenv("CLOISTER_SSH", seed % 4 < 2 ? "libssh2" : "openssh");
        const auto cluster = open("ada@test");
        const auto request = seed % 2 == 0 ? uploading : downloading;
        Transfer transfer(*cluster, request(sourceRoot + "/."_L1, destinationRoot));
        TransferGate gate(random.bounded(2) == 0 ? TransferGate::BeforeSmallFiles : TransferGate::InsideLargeFile);
        transfer.start();
        gate.waitForArrival();
        const QByteArray rewritten = random.bounded(2) == 0 ? maker.rewriteASource() : QByteArray();
        const QByteArray jobsFile = random.bounded(2) == 0 ? maker.writeAtTheDestination() : QByteArray();
        gate.open();
        if (random.bounded(2) == 0) {
            QTest::qWait(random.bounded(30));
            cutAndResume(*cluster, transfer);
        }
        QVERIFY2(settle(transfer) != Transfer::State::Stopped, qPrintable(transfer.statusText()));

        const QSet<QByteArray> named = namesIn(transfer.report());
        QCOMPARE(transfer.state() == Transfer::State::Done, named.isEmpty());
        QVERIFY2((named - QSet{rewritten, jobsFile}).isEmpty(), qPrintable(troubleOf(transfer)));
        const TreeFacts after = describeTree(sourceRoot);
        TreeFacts arrived = describeTree(destinationRoot);
        for (const QByteArray &name : before.keys()) {
            QByteArray facts = arrived.take(name);
            // So that the named files can still be sent.
            if (!named.isEmpty() && before[name].startsWith("d 555"))
                facts.replace("d 755", "d 555");
            if (name == jobsFile)
                QCOMPARE(fs::file_size(TreeMaker::pathIn(destinationRoot, name)), 16U);
            else if (!facts.isEmpty() || !named.contains(name))
                QVERIFY2(facts == before[name] || facts == after[name], name + ": " + facts + ", not " + after[name]);
        }
        // Only a cut can leave a part behind, and only of a file that did not arrive.
        arrived.removeIf([&named](const auto &entry) {
            return !named.isEmpty() && entry.value().startsWith('f') && isTemporaryName(namePart(entry.key()));
        });
        QCOMPARE(arrived, TreeFacts());
    }

private:
    static void cutAndResume(Cluster &cluster, const Transfer &transfer)
    {
        cutConnectionsOf("ada");
        waitUntil([&cluster] { return !cluster.isOnline(); }, "the cut");
        waitForNoProcesses("ada");
        settle(transfer);
        ScriptedUser nobody;
        cluster.open(nobody.prompter());
        waitUntil([&cluster] { return cluster.isOnline(); }, "the new login");
    }
};

CLOISTER_ADD_TEST(RandomTreesTest)
#include "RandomTreesTest.moc"
