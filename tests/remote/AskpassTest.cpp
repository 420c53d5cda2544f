#include "support/SshServers.h"

using namespace cloister;
using namespace cloister::test;

class AskpassTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void aPromptThatNobodyCanAnswerIsAnError()
    {
        const Output output = runCloister({"status", "pat@login1"});
        QCOMPARE(output.exit.status, 1);
        VERIFY_CONTAINS(output.standardError, "no terminal or SSH_ASKPASS");
    }

    void askpassAnswersPrompts()
    {
        const Output output = runWithAskpass("echo correct horse", {"status", "pat@login1", "--only", "storage"});
        QCOMPARE(output.exit.status, 0);
        VERIFY_CONTAINS(output.standardOutput, "/users/pat");
    }

    void aScriptsWrongPasswordIsSentOnce()
    {
        for (const QString &client : QStringList{"libssh2", "openssh"}) {
            const qsizetype before = countInSshdLogs("Failed password");
            const Output output = runWithAskpass("echo stale", {"status", "pat@login1"}, client);
            QCOMPARE(output.exit.status, 1);
            VERIFY_CONTAINS(output.standardError, "not sent again");
            QCOMPARE(countInSshdLogs("Failed password"), before + 1);
        }
    }

    void aScriptsWrongPasswordIsSentOnceThoughACodeFollows()
    {
        const QString server =
            startSshd("AuthenticationMethods keyboard-interactive",
                      "auth required pam_unix.so nodelay\nauth required pam_oath.so usersfile=/etc/users.oath");
        const QByteArray askpass = "case $1 in *OATH*) date +%6N ;; *) echo stale ;; esac";
        for (const QString &client : QStringList{"libssh2", "openssh"}) {
            const qsizetype before = countInSshdLogs("PAM: Authentication failure");
            const Output output = runWithAskpass(askpass, {"status", "otto@"_L1 + server}, client);
            VERIFY_CONTAINS(output.standardError, "not sent again");
            QCOMPARE(countInSshdLogs("PAM: Authentication failure"), before + 1);
        }
    }
};

CLOISTER_ADD_TEST(AskpassTest)
#include "AskpassTest.moc"
