#include "widgets/parts/Table.h"
#include "support/Test.h"
#include "widgets/parts/KeyedModel.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QRandomGenerator>

using namespace cloister;

class TableTest : public QObject
{
    Q_OBJECT

private slots:
    void aRefreshNeverMovesTheSelectionToAnotherRow()
    {
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        const QAbstractItemModelTester tester(&model);
        Table table(&model, "Names");
        table.sortByColumn(0, Qt::DescendingOrder);
        QRandomGenerator random(3);
        for (int round = 0; round < 200; ++round) {
            const QStringList before = table.selectedKeys();
            QStringList rows;
            for (int i = random.bounded(12); i > 0; --i)
                rows << QString::number(random.bounded(15));
            model.setRows(rows);
            rows.removeDuplicates();
            QCOMPARE(model.rowCount(), rows.size());
            QCOMPARE(table.selectedKeys(), rows.contains(before.value(0)) ? before : QStringList());
            table.selectKey(rows.value(0));
        }
    }

    void sortsNaturallyAndFiltersByEveryWord()
    {
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        model.setRows({"gpu10 idle", "gpu2 idle", "gpu3 down"});
        Table table(&model, "Names");
        table.sortByColumn(0, Qt::AscendingOrder);
        const std::unique_ptr<QLineEdit> filter(table.makeFilterBox({}));
        QTest::keyClicks(filter.get(), "IDLE gpu");
        QCOMPARE(table.shownKeys(), QStringList({"gpu2 idle", "gpu10 idle"}));
    }
};

CLOISTER_TEST_MAIN(TableTest)
#include "TableTest.moc"
