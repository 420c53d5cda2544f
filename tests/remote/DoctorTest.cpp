#include "cluster/doctor/Finding.h"
#include "cluster/terminal/LoginTerminal.h"
#include "support/Screen.h"
#include "support/SshServers.h"
#include "widgets/terminal/TerminalView.h"

#include <QClipboard>
#include <QPlainTextEdit>

using namespace cloister;
using namespace cloister::test;

namespace {

QString reportOn(const QString &site)
{
    return runWithAskpass("echo correct horse", {"doctor", site}).standardOutput;
}

QString lastStep(const QString &report)
{
    return report.split(u'\n').filter(QRegularExpression("^\\S")).last().left(19).simplified();
}

} // namespace

class DoctorTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        qunsetenv("CLOISTER_SSH");
        setUpLogin();
    }

    void aReportLeavesOutWhatLooksSecret()
    {
        const auto shown = [](const QString &text) { return Finding{.text = text}.line().sliced(21); };
        QCOMPARE(shown("otpauth://totp/ada?secret=JBSW"), "[removed]");
        QCOMPARE(shown("TOKEN=abc Bearer def"), "TOKEN=[removed] Bearer [removed]");
        QCOMPARE(shown("https://ada:hunter2@proxy"), "https://ada:[removed]@proxy");
        QCOMPARE(shown(u"after “Password:”, “Passcode:”"_s), u"after “Password:”, “Passcode:”"_s);
    }

    void stopsAtTheStepThatFails()
    {
        QCOMPARE(lastStep(reportOn("ada@nowhere.invalid")), "FAILS Name lookup");
        QCOMPARE(lastStep(reportOn("ada@login1:2")), "FAILS Port");
        QCOMPARE(lastStep(reportOn("nobody-here@login1")), "FAILS Logging in");
        shell("echo login1 $(cat /run/cluster/keys/stranger.pub) >~/.ssh/known_hosts");
        QCOMPARE(lastStep(reportOn("ada@login1")), "FAILS Host key");
        writeFile(".ssh/config", "Nonsense yes\n");
        QCOMPARE(lastStep(reportOn("ada@login1")), "FAILS Settings");
    }

    void goesThroughEachStepOnOneLoginAndTellsNoSecret()
    {
        writeSshConfig("ProxyCommand env PROXY_KEY=hunter2 socat - TCP:%h:%p");
        const qsizetype logins = countInSshdLogs("Accepted ");
        const QString report = reportOn("pat@vis1");
        QCOMPARE(countInSshdLogs("Accepted "), logins + 1);
        for (const QString &step :
             QStringList{"Settings", "Port", "Host key", "Logging in", "Login shell", "Tools", "Terminal"})
            VERIFY_CONTAINS(report, "works  "_L1 + step);
        VERIFY_CONTAINS(report, "Password for pat@vis1");
        QVERIFY2(!report.contains(rightPassword) && !report.contains("hunter2"_L1), qPrintable(report));
    }

    void aFirstLoginIsDoneOnATerminal_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "libssh2"_ba;
        QTest::newRow("openssh") << "openssh"_ba;
    }

    void aFirstLoginIsDoneOnATerminal()
    {
        QFETCH(const QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        shell("rm -f /users/bob/enrolled");
        writeFile("/users/bob/.bash_profile", R"(if [ ! -e ~/enrolled ]; then
            echo 'Your new secret key is: JBSWY3DPEHPK3PXP'
            [ -t 0 ] && echo '█▀▀▀▀▀█ Scan this' && read -r code && [ "$code" = 123456 ] && touch ~/enrolled
            exit
        fi)");
        Screen screen;
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        screen.fill("checkedSite", "bob@login1");
        screen.click("check");
        const auto *report = screen.find<QPlainTextEdit>("report");
        waitUntil([report] { return report->toPlainText().contains("FAILS  Login shell"_L1); }, "the report");
        screen.click("copyReport");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "secret key is: [removed]");

        screen.click("loginTerminal");
        auto *terminal = screen.find<TerminalView>();
        waitUntil([terminal] { return terminal->screen().allText().contains(u"█ Scan this"); }, "the QR code");
        QTest::keyClicks(terminal, "123456\r");
        waitUntil([terminal] { return terminal->screen().allText().contains("has ended"_L1); }, "the terminal to end");
        screen.click("closeLoginTerminal");
        screen.click("check");
        waitUntil([report] { return report->toPlainText().contains("works  Login shell"_L1); }, "the second report");
    }

    void anExpiredPasswordThatNeedsATerminalIsNamed()
    {
        shell("chage -d 0 olga");
        const QString report = reportOn("olga@login1");
        QCOMPARE(lastStep(report), "FAILS Login shell");
        VERIFY_CONTAINS(report, "password has expired");

        LoginTerminal terminal;
        QByteArray shown;
        connect(&terminal, &LoginTerminal::output, this, [&shown](const QByteArray &bytes) { shown += bytes; });
        ScriptedUser nobody;
        terminal.start(valueOf(sites().resolve("olga@login1")), nobody.prompter());
        waitUntil([&shown] { return shown.contains("change your password now"); }, "sshd to run passwd");
    }
};

CLOISTER_ADD_TEST(DoctorTest)
#include "DoctorTest.moc"
