#include "base/Lists.h"
#include "base/Text.h"
#include "model/LogDiagnosis.h"
#include "model/LogFigures.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class LogTextTest : public QObject
{
    Q_OBJECT

private slots:
    void figuresAreFoundInTheUsualFormats_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("found");
        QTest::newRow("plain") << "step %1 lr=0.1 acc: 0.%1 loss=%1.5" << "loss@step=3.5 acc@step=0.3";
        QTest::newRow("transformers") << "{'loss': 0.%1, 'learning_rate': %1e-05, 'epoch': 0.%1}"
                                      << "loss@epoch=0.3 learning_rate@epoch=3e-05";
        QTest::newRow("keras") << "%1/9 [====] - ETA: %1s - loss: 0.%1 - val_loss: 1.%1" << "loss@=0.3 val_loss@=1.3";
        QTest::newRow("tqdm") << "Epoch 0:  %10%|##| %1/9 [00:0%1<00:20, 4.1it/s, v_num=7, train/loss=0.%1]\r"
                              << "train/loss@=0.3";
        QTest::newRow("two losses") << "Epoch [%1/9] Train Loss: 0.%1 Val Loss: 1.%1"
                                    << "Train Loss@epoch=0.3 Val Loss@epoch=1.3";
        QTest::newRow("tensor") << "loss: tensor(-0.%1, device='cuda:%1')" << "loss@=-0.3";
        QTest::newRow("no figures") << "time: 12:0%1:01 date=2026-01-0%1 host: 10.0.0.%1 train.py:%1 done: %1/9" << "";
    }

    void figuresAreFoundInTheUsualFormats()
    {
        QFETCH(QString, line);
        QString log;
        for (const char *number : {"1", "2", "3"})
            log += QString(line).replace("%1"_L1, QLatin1StringView(number)) + u'\n';
        const auto describe = [](const LogFigure &figure) {
            return u"%1@%2=%3"_s.arg(figure.name, figure.counter).arg(figure.latest);
        };
        QTEST(transformed(figuresIn(log), describe).join(u' '), "found");
    }

    void aLongRunIsThinnedAndALossThatDivergesIsNoticed()
    {
        QString log;
        for (int step = 0; step < 5000; ++step)
            log += u"step=%1 loss=%2\n"_s.arg(step % 1000).arg(step);
        const LogFigure loss = figuresIn(log + "step=0 loss=nan\n"_L1).value(0);
        QVERIFY2(loss.counter.isEmpty(), "a step that starts again cannot place the values");
        QVERIFY(loss.endsAsNan && loss.latest == 4999);
        QVERIFY(loss.points.size() > 100 && loss.points.size() <= 402);
    }

    void theUsualFailuresAreRecognised_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("brief");
        const QString nccl =
            "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL\n";
        const QString memory = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";
        QTest::newRow("memory") << memory << "the GPU ran out of memory";
        QTest::newRow("nccl") << nccl << "the workers timed out waiting for each other (NCCL)";
        QTest::newRow("its cause") << QString(memory + nccl) << "the GPU ran out of memory";
        QTest::newRow("python") << "ModuleNotFoundError: No module named 'timm'"
                                << u"Python could not find the module “timm”"_s;
        QTest::newRow("lmod")
            << "Lmod has detected the following error: The following module(s) are unknown:\n\"cuda/99\"\n"
            << u"the cluster has no module “cuda/99”"_s;
        QTest::newRow("quota") << "OSError: [Errno 122] Disk quota exceeded" << "your storage quota is full";
        QTest::newRow("recovered") << QString(memory + "ValueError: bad shape\n"_L1) << "";
        const QString traceback = "Traceback (most recent call last):\n  File \"a.py\", line 3\nKeyError: 'los'\n";
        QTest::newRow("an exception") << traceback << u"its log ends with “KeyError: 'los'”"_s;
        QTest::newRow("a caught exception") << QString(traceback + "Trying again\n"_L1) << "";
        QTest::newRow("java") << "java.lang.OutOfMemoryError: Java heap space" << "";
    }

    void theUsualFailuresAreRecognised()
    {
        QFETCH(QString, log);
        QTEST(diagnoseLog(log).value_or(Explanation()).brief, "brief");
    }
};

CLOISTER_ADD_TEST(LogTextTest)
#include "LogTextTest.moc"
