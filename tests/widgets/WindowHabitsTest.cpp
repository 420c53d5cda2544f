#include "base/Text.h"
#include "model/Glossary.h"
#include "schedulers/kubernetes/KubernetesScheduler.h"
#include "store/WindowFile.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/help/HelpTexts.h"
#include "widgets/help/ManualView.h"
#include "widgets/nodes/NodeMap.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/GlossaryLabel.h"
#include "widgets/parts/Table.h"
#include "widgets/terminal/TerminalView.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/WindowLayoutKeeper.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QScreen>
#include <QScrollBar>
#include <QSignalSpy>
#include <QWhatsThis>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString layoutFile = ".config/cloister/window.json";

void dragInHeader(QHeaderView &header, int from, int to)
{
    const int y = header.height() / 2;
    QTest::mousePress(header.viewport(), Qt::LeftButton, {}, {from, y});
    for (const int x : {(from + to) / 2, to})
        QTest::mouseMove(header.viewport(), {x, y});
    QTest::mouseRelease(header.viewport(), Qt::LeftButton, {}, {to, y});
}

QHeaderView &showNodeTable(Screen &screen)
{
    screen.connectTo("demo");
    screen.goTo("Nodes");
    screen.clickTab("Table");
    screen.selectRow("gpu001");
    QCoreApplication::processEvents();
    return *screen.find<Table>()->horizontalHeader();
}

bool isExplaining()
{
    return QApplication::activePopupWidget() && QApplication::activePopupWidget()->inherits("QWhatsThat");
}

} // namespace

// What people expect of any desktop program: menus, help, and a window that stays as they left it.
class WindowHabitsTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        forgetStoredFiles();
        QFile::remove(QDir::home().filePath(layoutFile));
    }

    void countsAreSaidInEnglish()
    {
        QCOMPARE(Tr::tr("%n job(s) (is|are) waiting (%1)", nullptr, 1), "1 job is waiting (%1)");
        QCOMPARE(Tr::tr("%n batch(es) (is|are) waiting", nullptr, 0), "0 batches are waiting");
        QCOMPARE(Tr::tr("job(s)"), "job(s)");
    }

    void jargonIsExplainedInFormsTablesAndFacts()
    {
        for (const QString &word : u"Partition,QOS,GRES,Fair share,Account,Reservation,Node,Drained,Module,Array,Wall "
                                   "time,MIG,IPU,IPU POD,Operator,Workbench,Soft limit,Hard limit"_s.split(u','))
            QVERIFY2(termFor(word), qPrintable(word));

        Screen screen;
        const QHeaderView &header = showNodeTable(screen);
        const QString partition = valueOf(termFor("Partition")).meaning;
        VERIFY_CONTAINS(header.model()->headerData(8, Qt::Horizontal, Qt::AccessibleDescriptionRole).toString(),
                        partition);
        VERIFY_CONTAINS(screen.find<Table>()->whatsThis(), partition);
        const QList<GlossaryLabel *> labels = screen.find("nodes")->findChildren<GlossaryLabel *>();
        const auto fact = std::ranges::find(labels, u"Partitions"_s, &QLabel::text);
        QVERIFY(fact != labels.end() && (*fact)->focusPolicy() == Qt::TabFocus);
        QTest::keyClick(*fact, Qt::Key_Space);
        QVERIFY(isExplaining());
        QWhatsThis::hideText();

        screen.click("startJob");
        screen.waitFor("-A bddemo01");
        VERIFY_CONTAINS(screen.find("partition")->accessibleDescription(), partition);
        screen.find("partition")->setFocus();
        screen.press(Qt::SHIFT | Qt::Key_F1);
        QVERIFY(isExplaining());
        QWhatsThis::hideText();
    }

    void helpIsBuiltIn()
    {
        Screen screen;
        screen.pickFromMenuBar("Glossary");
        screen.waitFor("Quality of service");
        screen.pickFromMenuBar("Keys");
        screen.waitFor("Ctrl+Shift+P");
        screen.press(Qt::Key_F1);
        screen.waitFor("Your first ten minutes");

        auto *view = screen.find<ManualView>();
        emit view->anchorClicked(QUrl("window.md#keys"));
        QCOMPARE(view->textCursor().block().text(), "Keys");
        QCOMPARE_GT(view->verticalScrollBar()->value(), 0);
        QCOMPARE(manualPages().size(), QDir(CLOISTER_SOURCES "/docs", "*.md").count());
    }

    void aboutNamesTheLicence()
    {
        Screen screen;
        screen.pickFromMenuBar("About Cloister");
        screen.waitFor("GNU GPL");
    }

    // The offscreen platform has no browser.
    void withNoBrowserTheAddressIsShown()
    {
        Screen screen;
        openInBrowser(&screen.window(), QUrl("https://example.invalid/lab"));
        screen.waitFor("No web browser could be started");
        screen.waitFor("https://example.invalid/lab");
    }

    void answersOutlastWhatArrivesLater()
    {
        Screen screen;
        screen.connectTo("demo");
        Dashboard &dashboard = *screen.window().dashboard();
        Feed &partitions = dashboard.cluster().partitions();
        partitions.refresh();
        waitUntil([&partitions] { return partitions.hasData(); }, "the partitions");
        dashboard.showPage("env-wizard");
        screen.choose("partition", "test");
        waitUntil([&dashboard] { return dashboard.currentPage()->isReady(); }, "the other choices");
        QCOMPARE(screen.find<QComboBox>("partition")->currentData().toString(), "test");

        screen.click("moreOptions");
        screen.find<QLineEdit>("module")->setText("none");
        screen.pick("startFrom", "A file on the cluster");
        screen.click("confirm");
        screen.waitFor("numpy>=1.20");
        QCOMPARE(screen.find<QLineEdit>("module")->text(), "none");

        screen.connectTo("demo-openshift");
        screen.find<QComboBox>("kubeProject")->setEditText("half-ty");
        Feed &projects = screen.window().dashboard()->cluster().workbenches()->projects();
        projects.refresh();
        waitUntil([&projects] { return projects.isSettled(); }, "the projects");
        QCOMPARE(screen.find<QComboBox>("kubeProject")->currentText(), "half-ty");
    }

    void theManualsLinksAndPicturesLeadSomewhere()
    {
        ManualView view;
        QStringList broken;
        for (const ManualPage &page : manualPages()) {
            const QString text = readText(CLOISTER_SOURCES "/docs/"_L1 + page.file);
            for (const QRegularExpressionMatch &link :
                 QRegularExpression(R"(\]\(([\w#.][^):]*)\))").globalMatch(text)) {
                const QUrl target = QUrl(page.file).resolved(QUrl(link.captured(1)));
                view.showText({});
                if (target.hasFragment())
                    view.openPage(target);
                if (!QFile::exists(":/manual/docs/"_L1 + target.path())
                    || (target.hasFragment() && view.textCursor().atStart()))
                    broken << page.file + ": "_L1 + link.captured(1);
            }
        }
        QCOMPARE(broken.join(u'\n'), QString());
    }

    void noTwoMenuEntriesShareAKey()
    {
        Screen screen;
        QList<QKeySequence> keys;
        for (const QAction *action : screen.window().findChildren<QAction *>()) {
            for (const QKeySequence &key : action->shortcuts()) {
                QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                keys << key;
            }
        }
        QVERIFY(keys.contains(QKeySequence(Qt::CTRL | Qt::Key_Q)) && keys.contains(QKeySequence(Qt::Key_F11)));
    }

    void keysReachAPagesRowsAsSoonAsItOpens()
    {
        Screen screen;
        screen.window().openSite("demo", "nodes");
        const QSignalSpy selected(screen.find<NodeMap>(), &NodeMap::selected);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_End);
        QCOMPARE(selected.size(), 1);

        screen.clickTab("Table");
        for (const Qt::Key page : {Qt::Key_3, Qt::Key_6, Qt::Key_2}) {
            screen.press(Qt::CTRL | page);
            const auto *table = screen.find<Table>();
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Down);
            QCOMPARE(table->selectedKeys().size(), 1);
        }

        screen.connectTo("demo-ipu");
        screen.press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "V-IPU partitions");
        screen.clickTab("Map");
        screen.press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(QApplication::focusWidget(), screen.find<NodeMap>());
    }

    void theEditMenuActsOnWhatHasTheFocus()
    {
        Screen screen;
        showNodeTable(screen);
        screen.pickFromMenuBar("Copy");
        QVERIFY(QApplication::clipboard()->text().startsWith("gpu001\tCompute"));

        screen.press(Qt::CTRL | Qt::Key_F);
        QApplication::clipboard()->setText("echo pasted");
        screen.pickFromMenuBar("Paste");
        QCOMPARE(screen.find<QLineEdit>("filter")->text(), "echo pasted");
        screen.pickFromMenuBar("Undo");
        QCOMPARE(screen.find<QLineEdit>("filter")->text(), "");

        screen.goTo("Terminal");
        screen.click("stateAction");
        screen.waitFor("$");
        screen.pickFromMenuBar("Paste");
        screen.waitFor("echo pasted");
        screen.pickFromMenuBar("Select all");
        screen.pickFromMenuBar("Copy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "$ echo pasted");
        // This one is the shell's, not Close.
        screen.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(screen.window().isVisible());
    }

    void presentationModeEnlargesRowsAndTerminalsAndGoesBack()
    {
        Screen screen;
        showNodeTable(screen);
        const auto *table = screen.find<Table>();
        const int rowHeight = table->rowHeight(0);
        screen.goTo("Terminal");
        screen.click("stateAction");
        const auto *terminal = screen.find<TerminalView>();
        screen.waitFor("$");
        const QSize grid = terminal->screen().size();

        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        waitUntil([&] { return terminal->screen().size().width() * 1.2 < grid.width(); }, "larger letters");
        QCOMPARE_GT(table->rowHeight(0), rowHeight * 1.15);
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        waitUntil([&] { return terminal->screen().size() == grid; }, "the usual letters");
        QCOMPARE(table->rowHeight(0), rowHeight);
    }

    void theWindowComesBackAsItWasLeft()
    {
        int width = 0;
        {
            Screen screen;
            const WindowLayoutKeeper memory(screen.window(), WindowLayoutKeeper::Geometry::Remembered);
            QHeaderView &header = showNodeTable(screen);
            width = header.sectionSize(0) + 40;
            dragInHeader(header, header.sectionSize(0) - 1, width - 1);
            QCOMPARE(header.sectionSize(0), width);
            dragInHeader(header, header.sectionViewportPosition(2) + 15, header.sectionViewportPosition(1) + 8);
            QCOMPARE(header.visualIndex(2), 1);
            QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionViewportPosition(2) + 15, 8});
            screen.pickFromMenuBar("Dark");
            screen.window().resize(700, 500);
            screen.window().close();
        }
        Theme::instance().choose(Qt::ColorScheme::Unknown);
        {
            Screen screen;
            const WindowLayoutKeeper memory(screen.window(), WindowLayoutKeeper::Geometry::Given);
            QCOMPARE(screen.window().size(), QSize(1280, 720));
            QVERIFY(Theme::instance().isDark());
            const QHeaderView &header = showNodeTable(screen);
            QCOMPARE(header.sectionSize(0), width);
            QCOMPARE(header.visualIndex(2), 1);
            QCOMPARE(header.sortIndicatorSection(), 2);
            screen.find<Table>()->actions().constLast()->trigger();
            QVERIFY(header.visualIndex(2) == 2 && header.sortIndicatorSection() == -1 && header.sectionSize(0) < width);
            screen.pickFromMenuBar("As the system");
            screen.window().close();
        }
        QWidget window;
        const WindowLayoutKeeper memory(window, WindowLayoutKeeper::Geometry::Remembered);
        QCOMPARE(window.size(), QSize(700, 500));
    }

    void aWindowLeftOnAScreenThatHasGoneComesBack()
    {
        QWidget far;
        far.setGeometry(9000, 9000, 600, 400);
        QVERIFY(store::updateWindowLayout([&far](WindowLayout &layout) { layout.geometry = far.saveGeometry(); }));
        QWidget window;
        const WindowLayoutKeeper memory(window, WindowLayoutKeeper::Geometry::Remembered);
        QCOMPARE(window.size(), QSize(600, 400));
        QVERIFY(window.screen()->geometry().contains(window.geometry()));
    }

    void aLayoutThatCannotBeReadIsReportedAndKept()
    {
        const QByteArray newer = R"({"format_version": 99})";
        writeFile(layoutFile, newer);
        {
            Screen screen;
            const WindowLayoutKeeper memory(screen.window(), WindowLayoutKeeper::Geometry::Remembered);
            screen.waitFor("window.json");
            screen.window().close();
        }
        QCOMPARE(readText(layoutFile).toUtf8(), newer);
    }
};

CLOISTER_ADD_TEST(WindowHabitsTest)
#include "WindowHabitsTest.moc"
