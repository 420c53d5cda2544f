#include "support/Test.h"
#include "widgets/terminal/TerminalView.h"

#include <QClipboard>

using namespace cloister;
using namespace cloister::test;

namespace {

struct ShownTerminal
{
    ShownTerminal()
    {
        QObject::connect(&view, &TerminalView::typed, &view, [this](const QByteArray &bytes) { typed += bytes; });
        view.resize(600, 300);
        view.show();
        QVERIFY(QTest::qWaitForWindowActive(&view));
    }

    TerminalView view;
    QByteArray typed;
};

} // namespace

class TerminalTest : public QObject
{
    Q_OBJECT

private slots:
    void drawsColoursAndWideCharactersSplitAcrossReads()
    {
        ShownTerminal terminal;
        const QByteArray bytes = u"\x1b[38;2;1;2;3m模型\x1b[0m ok"_s.toUtf8();
        terminal.view.feed(bytes.first(14));
        terminal.view.feed(bytes.sliced(14));
        const TerminalScreen &screen = terminal.view.screen();
        QCOMPARE(screen.allText(), u"模型 ok"_s);
        QCOMPARE(screen.colour(screen.cell({0, 0}).fg), QColor(1, 2, 3));
    }

    void aScreenThatShrinksKeepsItsCursorAndMarginsInside()
    {
        ShownTerminal terminal;
        const TerminalScreen &screen = terminal.view.screen();
        terminal.view.feed("\x1b[?69h\x1b[50;60s\x1b[12;14r\x1b[99;99H\x1b"
                           "7\x1b[H");
        terminal.view.resize(300, 120);
        waitUntil([&screen] { return screen.size().height() < 12; }, "the smaller screen");
        terminal.view.feed("\x1b"
                           "8");
        QCOMPARE(valueOf(screen.cursor()), QRect({}, screen.size()).bottomRight());
        terminal.view.feed("\r\none\r\ntwo");
        QCOMPARE(screen.allText(), "one\ntwo");
    }

    void keepsABoundedScrollback()
    {
        ShownTerminal terminal;
        for (int line = 0; line < 6000; ++line)
            terminal.view.feed(QByteArray::number(line) + "\r\n");
        waitUntil([&terminal] { return terminal.view.screen().allText().endsWith("5999"_L1); }, "the last line");
        QCOMPARE(terminal.view.screen().scrollbackSize(), TerminalScreen::scrollbackLimit);
    }

    void sendsKeysAsATerminalDoes()
    {
        ShownTerminal terminal;
        QTest::keyClick(&terminal.view, Qt::Key_C, Qt::ControlModifier);
        QTest::keyClick(&terminal.view, Qt::Key_Up);
        QTest::keyClick(&terminal.view, Qt::Key_Tab);
        QCOMPARE(terminal.typed, "\x03\x1b[A\t");
    }

    void copiesASelection()
    {
        ShownTerminal terminal;
        terminal.view.feed("one two three");
        QTest::mouseDClick(terminal.view.viewport(), Qt::LeftButton, {}, terminal.view.cellRect({5, 0}).center());
        QTest::keyClick(&terminal.view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text(), "two");
    }

    // There Qt calls Command "Control", and Control "Meta".
    void onAMacControlInterruptsAndCommandCopies()
    {
        TerminalView view(TerminalView::Use::Interactive, Keyboard::Mac);
        QByteArray typed;
        connect(&view, &TerminalView::typed, this, [&typed](const QByteArray &bytes) { typed += bytes; });
        view.feed("one two three");
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, view.cellRect({9, 0}).center());
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "three");
        QTest::keyClick(&view, Qt::Key_Q, Qt::ControlModifier);
        QCOMPARE(typed, "");
        QCOMPARE(useOfKey(Qt::CTRL | Qt::Key_Q, Keyboard::Mac), KeyUse::Window);

        QTest::keyClick(&view, Qt::Key_V, Qt::ControlModifier);
        QTest::keyClick(&view, Qt::Key_C, Qt::MetaModifier);
        QTest::sendKeyEvent(QTest::Click, &view, Qt::Key_3, u"#"_s, Qt::AltModifier);
        QCOMPARE(typed, "three\x03#");
    }

    void aWideProgressBarInALogStaysOnOneLine()
    {
        TerminalView log(TerminalView::Use::Log);
        log.feed("\r10%" + QByteArray(200, '#') + "\r99%" + QByteArray(200, '#') + "\nnext");
        const QStringList lines = log.screen().allText().split(u'\n');
        QVERIFY(lines.size() == 2 && lines[0].startsWith("99%"_L1) && lines[1] == u"next");
    }

    void theRemoteSideCanNeitherReadNorSetTheClipboard()
    {
        ShownTerminal terminal;
        QApplication::clipboard()->setText("mine");
        terminal.view.feed("a\x1b]52;c;aGk=\a\x1b]52;c;?\a\x1b]52;p;?\x1b\\z");
        waitUntil([&terminal] { return terminal.view.screen().allText() == u"az"; }, "the text around it");
        QCOMPARE(QApplication::clipboard()->text(), "mine");
        QCOMPARE(terminal.typed, "");
    }

    void sequencesThatWouldCrashOrHangLibvtermDoNothing()
    {
        ShownTerminal terminal;
        terminal.view.feed("\x1b[5b\x1b[" + "1;"_ba.repeated(300) + "m-\x1b[3b");
        waitUntil([&terminal] { return terminal.view.screen().allText() == u"----"; }, "the repeated dash");
    }

    void aLogCannotWipeItselfOrAskQuestionsHoweverItIsCutUp()
    {
        TerminalView log(TerminalView::Use::Log);
        QByteArray answers;
        connect(&log, &TerminalView::typed, &log, [&answers](const QByteArray &bytes) { answers += bytes; });
        const QByteArray bytes = "one\n\x1b[2J\x1b[3J\x1b[H\x1b[1J\x1b[?1049h\x1b"
                                 "c\x1b#8\x1b(0\x0e\x1b[6n\x1b[c\x1b]0;never closed\n\x1b[38;2;1;2;3m<b>two</b>";
        for (const char byte : bytes)
            log.feed(QByteArray(1, byte));
        waitUntil([&log] { return log.screen().allText().endsWith("</b>"_L1); }, "the end of the log");
        QCOMPARE(log.screen().allText(), "one\n\n<b>two</b>");
        QCOMPARE(log.screen().colour(log.screen().cell({0, 2}).fg), QColor(1, 2, 3));
        QCOMPARE(answers, "");
    }

    void onlyAWrappedLineRunsOn()
    {
        ShownTerminal terminal;
        const QByteArray full(terminal.view.screen().size().width(), 'x');
        terminal.view.feed(full + "\r\n" + full + "y");
        QCOMPARE(terminal.view.screen().allText().toUtf8(), full + "\n" + full + "y");
    }

    void pastedTextCannotLeaveItsBrackets()
    {
        ShownTerminal terminal;
        terminal.view.feed("\x1b[?2004h");
        QApplication::clipboard()->setText("a\x1b[201~\nb");
        QTest::keyClick(&terminal.view, Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(terminal.typed, "\x1b[200~a\rb\x1b[201~");
    }
};

CLOISTER_ADD_TEST(TerminalTest)
#include "TerminalTest.moc"
