#include "cluster/gpus/GpuTraces.h"
#include "support/Test.h"
#include "widgets/charts/LineChart.h"
#include "widgets/gpus/GpuCharts.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/nodes/NodeMap.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLineEdit>
#include <QPainter>
#include <QRandomGenerator>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

QStringList numberedJobs(int first, int last)
{
    QStringList jobs;
    for (int number = first; number <= last; ++number)
        jobs << u"job%1"_s.arg(number);
    return jobs;
}

void waitUntilArranged(const SortFilterModel &model)
{
    waitUntil([&model] { return !model.isBusy(); }, "the rows");
}

// The last fifth are in a partition of their own, and each has one of four GPUs free.
QList<Node> manyNodes(int count)
{
    QList<Node> nodes;
    for (int i = 0; i < count; ++i) {
        const bool isInfer = i >= count / 5 * 4;
        nodes << Node{
            .name = u"n%1"_s.arg(i),
            .state = "mixed",
            .available = true,
            .partitions = {isInfer ? u"infer"_s : u"gpu"_s},
            .accelerators = {{.model = i % 2 == 0 ? u"A100"_s : u"T4"_s, .total = 4, .allocated = 3, .free = 1}}};
    }
    return nodes;
}

// GPU n is n % busy.
void watchGpus(GpuHistory &history, int count, Seconds from, Seconds to, Seconds step)
{
    for (Seconds time = from; time <= to; time += step) {
        Readings round;
        for (int index = 0; index < count; ++index)
            round.samples << Sample{.time = QDateTime::fromSecsSinceEpoch(time.count(), QTimeZone::UTC),
                                    .index = index,
                                    .utilisation = index};
        history.add(round);
    }
}

class PaintLog : public QObject
{
public:
    QRegion region;

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() == QEvent::Paint)
            region += static_cast<QPaintEvent *>(event)->region();
        return false;
    }
};

} // namespace

class PartsTest : public QObject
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

    void equalRowsKeepTheirOrderThroughARefresh()
    {
        KeyedModel<QString> model(std::identity(), {{"Same", [](const QString &) { return u"same"_s; }}}, nullptr);
        model.sort(0, Qt::DescendingOrder);
        model.setRows({"a", "b", "c"});
        model.setRows({"d", "c", "a"});
        QCOMPARE(model.shownKeys(), QStringList({"a", "c", "d"}));
    }

    void unsortedRowsComeAsTheyAreGiven()
    {
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        model.setRows({"a", "c"});
        model.setRows({"a", "b", "c"});
        QCOMPARE(model.shownKeys(), QStringList({"a", "b", "c"}));
    }

    void copyTakesTheSelectedRowsFromTheTopDown()
    {
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        model.setRows({"a", "b", "c"});
        Table table(&model, "Names");
        QGuiApplication::clipboard()->setText("mine");
        table.copy();
        QCOMPARE(QGuiApplication::clipboard()->text(), "mine");

        for (const int row : {2, 0})
            table.selectionModel()->select(model.index(row, 0), QItemSelectionModel::Select);
        table.copy();
        QCOMPARE(QGuiApplication::clipboard()->text(), "a\nc");
    }

    void aCopiedCellIsNeverAFormula_data()
    {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("copied");
        QTest::newRow("formula") << "=1+1"
                                 << "'=1+1";
        QTest::newRow("after a space") << " @SUM(A1)"
                                       << "' @SUM(A1)";
        QTest::newRow("after a tab") << "a\t=1+1"
                                     << "\"a\t=1+1\"";
        QTest::newRow("on a second line") << "a\n-1+1"
                                          << "a -1+1";
        QTest::newRow("after a comma") << "a,+1"
                                       << R"("a,+1")";
        QTest::newRow("in quotes") << R"("=1+1")"
                                   << R"("""=1+1""")";
        QTest::newRow("harmless") << "gpu[1-2,5]"
                                  << "gpu[1-2,5]";
    }

    void aCopiedCellIsNeverAFormula()
    {
        QFETCH(const QString, cell);
        QFETCH(const QString, copied);
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        model.setRows({cell});
        Table table(&model, "Names");
        table.selectRow(0);
        table.copy();
        QCOMPARE(QGuiApplication::clipboard()->text(), copied);
    }

    void anUnknownRunningTimeIsNotExportedAsZero()
    {
        KeyedModel<Job> model(&Job::id, historyColumns(), nullptr);
        model.setRows({Job{.id = "7", .state = "completed", .phase = Job::Phase::Completed}});
        const QList<QByteArray> lines = Table(&model, "History").csv().split('\n');
        const qsizetype column = lines.value(0).split(',').indexOf("Ran for (s)"_ba);
        QCOMPARE(lines.value(1).split(',').value(column, "missing"), "");
    }

    void manyRowsAreArrangedInTheBackgroundAndTheLastWishCounts()
    {
        std::atomic<int> textsOnThisThread = 0;
        const auto text = [&textsOnThisThread](const QString &row) {
            textsOnThisThread += QThread::isMainThread() ? 1 : 0;
            return row;
        };
        KeyedModel<QString> model(std::identity(), {{"Name", text}}, nullptr);
        model.allowBackgroundWork();
        model.setRows(numberedJobs(1, 3000));
        model.sort(0, Qt::DescendingOrder);
        model.setWords({"job1"});
        model.setRows(numberedJobs(1, 4001));
        model.setWords({"JOB400"});
        waitUntilArranged(model);
        QCOMPARE(model.shownKeys(), QStringList({"job4001", "job4000", "job400"}));
        QCOMPARE(textsOnThisThread.load(), 0);

        model.setWords({});
        model.setRows({"job7"});
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QCOMPARE(model.shownKeys(), QStringList("job7"));
    }

    void aLargeSelectionFollowsItsKeysAndTakesInNoNewRow()
    {
        KeyedModel<QString> model(std::identity(), {{"Name", std::identity()}}, nullptr);
        const QAbstractItemModelTester tester(&model);
        model.allowBackgroundWork();
        Table table(&model, "Names");
        table.setSelectionMode(QAbstractItemView::ExtendedSelection);
        model.setRows(numberedJobs(1, 2000));
        table.selectKey("job1500");
        waitUntilArranged(model);
        QCOMPARE(table.selectedKeys(), QStringList("job1500"));

        table.selectAll();
        model.setRows(numberedJobs(101, 2100));
        waitUntilArranged(model);
        QCOMPARE(table.selectedKeys(), numberedJobs(101, 2000));
        QCOMPARE(table.currentIndex().data(KeyRole).toString(), "job1500");
    }

    void tenThousandNodesFitAScreenAndZoomAroundTheSelection()
    {
        auto *map = new NodeMap;
        const std::unique_ptr<QScrollArea> area(makeScrolling(makeColumn({map, nullptr})));
        area->resize(700, 480);
        map->setNodes(manyNodes(10'000));
        area->show();
        QVERIFY(QTest::qWaitForWindowExposed(area.get()));
        QCOMPARE(map->visibleRegion().boundingRect().height(), map->height());
        QCOMPARE(map->groups().groups[1].title, u"infer · 2000 nodes · 4000 × A100, 4000 × T4 · 2000 free"_s);

        QString selected;
        connect(map, &NodeMap::selected, this, [&selected](const QString &name) { selected = name; });
        QTest::mouseClick(map, Qt::LeftButton, {}, map->tileRect("n4321").center());
        QCOMPARE(selected, "n4321");
        for (const QString &corner : QStringList{"n0", "n9999"})
            QVERIFY(map->rect().contains(map->tileRect(corner) + tileHalo));
        for (const TileZoom zoom : {TileZoom::Blocks, TileZoom::Cells, TileZoom::Names, TileZoom::Names}) {
            QTest::keyClick(map, Qt::Key_Plus);
            QCOMPARE(map->zoom(), zoom);
            QVERIFY(map->visibleRegion().contains(map->tileRect("n4321")));
        }
        for (const auto &[key, name] : {std::pair(Qt::Key_PageDown, "n8000"), std::pair(Qt::Key_Left, "n7999"),
                                        std::pair(Qt::Key_End, "n9999"), std::pair(Qt::Key_Home, "n0")}) {
            QTest::keyClick(map, key);
            QCOMPARE(selected, name);
            QVERIFY(map->visibleRegion().contains(map->tileRect(selected)));
        }
        QTest::keyClick(map, Qt::Key_Down);
        QCOMPARE(map->tileRect(selected).left(), 0);
        QTest::keyClick(map, Qt::Key_Up);
        QCOMPARE(selected, "n0");

        map->setGrouping(NodeGroups::By::Model);
        QCOMPARE(map->groups().groups[1].title, u"T4 · 5000 nodes · 20000 × T4 · 5000 free"_s);
        QTest::keyClick(map, Qt::Key_0);
        QCOMPARE(map->zoom(), TileZoom::Dots);
        map->setNodes(manyNodes(20));
        QCOMPARE(map->zoom(), TileZoom::Names);
    }

    void aNodeOpensByTheLeftButtonOrEitherEnter()
    {
        NodeMap map;
        map.setNodes(manyNodes(5));
        const QSignalSpy activated(&map, &NodeMap::activated);
        QTest::mouseClick(&map, Qt::RightButton, {}, map.tileRect("n1").center());
        QCOMPARE(activated.size(), 0);
        QTest::keyClick(&map, Qt::Key_Return);
        QTest::keyClick(&map, Qt::Key_Enter);
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.tileRect("n1").center());
        QCOMPARE(activated.size(), 3);
    }

    void theOutlineOfANamedTileStaysInsideIt()
    {
        QImage picture(80, 60, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        const QRect tile(10, 10, 60, 40);
        QPainter painter(&picture);
        TilePainter(painter, TileZoom::Names, 1).outline(tile, true);
        painter.end();
        QCOMPARE(picture.pixelColor(tile.left() - 1, 30).alpha(), 0);
        QCOMPARE_GT(picture.pixelColor(tile.left(), 30).alpha(), 0);
    }

    void theMapRepaintsOnlyTheNodesThatChanged()
    {
        NodeMap map;
        map.resize(700, 480);
        QList<Node> nodes = manyNodes(40);
        map.setNodes(nodes);
        PaintLog painted;
        map.installEventFilter(&painted);
        map.show();
        QVERIFY(QTest::qWaitForWindowActive(&map));
        waitUntil([&painted] { return !painted.region.isEmpty(); }, "the first paint");
        QCoreApplication::processEvents();

        painted.region = {};
        map.setNodes(manyNodes(40));
        map.setMyNodes({});
        nodes[7].accelerators[0].free = 0;
        map.setNodes(nodes);
        waitUntil([&painted] { return !painted.region.isEmpty(); }, "the node");
        QCOMPARE(painted.region.boundingRect(), (map.tileRect("n7") + tileHalo) & map.rect());
    }

    void twoDaysOfReadingsKeepDetailThroughout()
    {
        GpuHistory history;
        watchGpus(history, 1, 0s, 48h, 4s);
        const QList<Sample> &samples = history.devices().first();
        QCOMPARE_LE(samples.size(), GpuHistory::capacity);
        for (qsizetype i = 1; i < samples.size(); ++i)
            QCOMPARE_LE(samples[i - 1].time.secsTo(samples[i].time), 20 * 60);
        QCOMPARE(history.watchedTime(), 48h);
    }

    void restoredReadingsNeedNoTimeZone()
    {
        const QDateTime local = QDateTime::fromSecsSinceEpoch(1'800'000'000);
        GpuHistory history;
        history.restore({{Sample{.time = local}}});
        QCOMPARE(history.devices()[0][0].time, local);
        QCOMPARE(history.devices()[0][0].time.timeSpec(), Qt::UTC);
    }

    void manyGpusAreChartedAsTheirRangeAndThoseThatAreSelected()
    {
        GpuHistory history;
        watchGpus(history, 16, 0s, 20min, 2s);
        watchGpus(history, 16, 30min, 31min, 2s);
        const auto busy = [](const Sample &sample) { return sample.utilisation; };
        const QList<GpuTraces::Spread> spreads = GpuTraces::of(history, {+busy}).constFirst().spreads();
        QCOMPARE(spreads.size(), 2);
        QCOMPARE_LE(spreads[0].mean.size() + spreads[1].mean.size(), GpuTraces::mostPoints);
        QCOMPARE(spreads[1].lowest.last().y(), 0.0);
        QCOMPARE(spreads[1].mean.last().y(), 7.5);
        QCOMPARE(spreads[1].highest.last().y(), 15.0);

        Notice notice;
        GpuCharts charts(notice, [&history] { return history; });
        charts.present();
        const auto *chart = charts.findChild<LineChart *>();
        QCOMPARE(chart->plot().lines.size() + chart->plot().bands.size(),
                 4); // A band and a mean on each side of the gap
        auto *table = charts.findChild<Table *>();
        QCOMPARE(table->iconSize(), QSize(26, 12)); // Wide enough to show a line's dashes
        table->selectKey(table->shownKeys().constLast());
        waitUntil([chart] { return chart->plot().lines.size() == 4; }, "the selected GPU's lines");
    }

    void chartsShareACursorAndShowAChosenRange()
    {
        GpuHistory history;
        watchGpus(history, 2, 0s, 20min, 2s);
        Notice notice;
        GpuCharts charts(notice, [&history] { return history; });
        charts.resize(800, 600);
        charts.show();
        charts.present();
        const QList<LineChart *> all = charts.findChildren<LineChart *>();
        QVERIFY(all[0]->readings().isEmpty());
        QVERIFY(QTest::qWaitForWindowExposed(&charts));
        QTest::mouseMove(charts.windowHandle(), all[1]->mapTo(&charts, all[1]->rect().center()));
        waitUntil([&all] { return all[0]->readings().size() == 3; }, "the time and two values");
        QVERIFY(all[0]->readings()[2].endsWith("GPU 1: 1"_L1));

        const auto minutesShown = [&all] {
            return qRound(QPolygonF(all[0]->plot().lines[0].points).boundingRect().width() / 60'000);
        };
        QCOMPARE(minutesShown(), 20);
        charts.findChild<QPushButton *>("5m")->click();
        QCOMPARE(minutesShown(), 5);
    }
};

CLOISTER_ADD_TEST(PartsTest)
#include "PartsTest.moc"
