#include "remote/CapturedOutput.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Queue.h"
#include "schedulers/slurm/Slurm.h"
#include "support/Test.h"

#include <QRandomGenerator>

using namespace cloister;
using namespace cloister::slurm;
using namespace cloister::test;

namespace {

template<typename T>
Result<T> readInPieces(const Query<T> &query, const QString &text, QRandomGenerator &random, int status = 0)
{
    CapturedOutput captured(true, query.readAhead);
    // In place of the replacement character goes a Latin-1 letter, which is not valid UTF-8.
    const QByteArray bytes = text.toUtf8().replace("\uFFFD", "\xe9");
    const int longest = 1 << random.bounded(12);
    for (qsizetype at = 0, size = 0; at < bytes.size(); at += size) {
        size = 1 + random.bounded(longest);
        captured.addOutput(bytes.mid(at, size));
    }
    return query.read(captured.take({.status = status}));
}

QString longNodeList()
{
    QString text = "CLUSTER: alpha\n";
    for (int node = 0; node < 40; ++node)
        text += u"NodeName=n%1 CPUTot=%2 Gres=gpu:t4:2 State=DOWN Reason=lüfter 🔥 NodeName=x\n"_s.arg(node % 37).arg(
            node % 3 + 1);
    return text;
}

QString longQueue()
{
    QString text;
    for (int job = 100; job < 140; ++job) {
        QStringList fields(27);
        fields[0] = fields[1] = QString::number(job);
        fields[2] = u"user%1\uFFFD"_s.arg(job % 3);
        fields[6] = "PENDING";
        fields[16] = u"\n%1 größer\n"_s.arg(job);
        text += fields.join(separator()) + separator() + u'\n';
    }
    return text;
}

} // namespace

// However an output is cut up on its way, it reads as it would in one piece.
class LongOutputTest : public QObject
{
    Q_OBJECT

private slots:
    void nodes()
    {
        QRandomGenerator random(1);
        const QList<Node> whole = valueOf(parseNodes(longNodeList()));
        QCOMPARE(whole.size(), 37);
        for (int round = 0; round < 60; ++round)
            QVERIFY(valueOf(readInPieces(nodesQuery(), longNodeList(), random)) == whole);
    }

    void jobs()
    {
        QRandomGenerator random(2);
        const QList<Job> whole = valueOf(parseQueue(longQueue(), separator()));
        QCOMPARE(whole.size(), 40);
        for (int round = 0; round < 60; ++round)
            QVERIFY(valueOf(readInPieces(wholeQueueQuery(), longQueue(), random)) == whole);
    }

    void aFaultInAnyPieceFailsTheWhole()
    {
        QRandomGenerator random(3);
        for (int round = 0; round < 30; ++round) {
            QVERIFY(!readInPieces(nodesQuery(), "NodeName=cut CPUTot=1\n"_L1 + longNodeList(), random));
            QVERIFY(!readInPieces(nodesQuery(), longNodeList(), random, 1));
            QVERIFY(!readInPieces(wholeQueueQuery(), longQueue().replace("120"_L1, "odd"_L1), random));
            QVERIFY(!readInPieces(wholeQueueQuery(), longQueue().replace("\n120|"_L1, "120|"_L1), random));
            QVERIFY(!readInPieces(wholeQueueQuery(), longQueue().chopped(30), random));
        }
    }
};

CLOISTER_ADD_TEST(LongOutputTest)
#include "LongOutputTest.moc"
