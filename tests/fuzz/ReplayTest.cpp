#include "Targets.h"
#include "support/Test.h"

#include <QDir>
#include <QFile>

using namespace cloister;

// The fuzzers' seeds, and every input that once broke a parser.
class ReplayTest : public QObject
{
    Q_OBJECT

private slots:
    void everyTargetHasInputs()
    {
        QCOMPARE(m_inputs.entryList(QDir::Dirs | QDir::NoDotAndDotDot), fuzz::targets().keys());
    }

    void keepsItsPromises_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("path");
        for (const QString &target : fuzz::targets().keys()) {
            for (const QFileInfo &file : QDir(m_inputs.filePath(target)).entryInfoList(QDir::Files))
                QTest::newRow(qPrintable(m_inputs.relativeFilePath(file.filePath()))) << target << file.filePath();
        }
    }

    void keepsItsPromises()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        try {
            fuzz::targets()[target](file.readAll());
        } catch (const std::logic_error &broken) {
            QFAIL(broken.what());
        }
    }

private:
    QDir m_inputs{CLOISTER_SOURCES "/tests/fuzz/inputs"};
};

CLOISTER_ADD_TEST(ReplayTest)
#include "ReplayTest.moc"
