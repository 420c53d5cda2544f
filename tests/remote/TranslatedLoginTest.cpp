#include "cluster/doctor/LoginFindings.h"
#include "cluster/session/Reconnection.h"
#include "cluster/workshop/PreflightSteps.h"
#include "remote/ssh/BusyServer.h"
#include "remote/ssh/SshWording.h"
#include "support/SshServers.h"

#include <QTranslator>

#include <atomic>

using namespace cloister;
using namespace cloister::test;

namespace {

// No text keeps its first word, and none comes out the same twice, so no comparison with one can hold.
class UnsteadyTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char * /*context*/, const char *source, const char * /*note*/, int /*count*/) const override
    {
        return u'#' + QString::number(++m_count) + u' ' + QString::fromUtf8(source);
    }

private:
    mutable std::atomic<int> m_count = 0;
};

Failure withoutSource(Failure failure)
{
    failure.source.clear();
    return failure;
}

} // namespace

// What Cloister makes of a failed login does not depend on the language.
class TranslatedLoginTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        QVERIFY(QCoreApplication::installTranslator(&m_translator));
    }

    void cleanup() { qunsetenv("CLOISTER_SSH"); }

    void onlyABusyServerIsTriedAgain()
    {
        QList<Failure> failures{turnedAway("h", {}), turnedAway("h", {}), ssh::noSession("h", {}), turnedAway("h", {})};
        QList<Prompt> notices;
        const auto logIn = [&failures]() -> Result<void> { return fail(failures.takeFirst()); };
        const auto agree = [&notices](const Prompt &prompt) {
            notices << prompt;
            return Answers(QStringList());
        };
        VERIFY_CONTAINS(errorOf(retryWhileServerIsBusy(logIn, {.hostName = "h"}, agree, 1ms)), "No SSH session");
        QCOMPARE(notices.size(), 1);
        QVERIFY(notices.first().isBusyNotice);
    }

    void aSecondPasswordIsMarkedAsARetry()
    {
        for (const char *client : {"libssh2", "openssh"}) {
            qputenv("CLOISTER_SSH", client);
            ScriptedUser user{{"wrong", rightPassword}};
            QVERIFY(tryToOpen("pat@"_L1 + startSshd("AuthenticationMethods password"), user)->isOnline());
            QCOMPARE(user.prompts.size(), 2);
            QVERIFY(!user.prompts.first().isRetry);
            QVERIFY(user.prompts.last().isRetry);
        }
    }

    void aUsersNameIsNotTakenForAOneTimeCode()
    {
        qputenv("CLOISTER_SSH", "libssh2");
        ScriptedUser user;
        const auto cluster = tryToOpen("code@"_L1 + startSshd("AuthenticationMethods password"), user);
        VERIFY_CONTAINS(user.prompts.value(0).questions.value(0).text, "Password for code@");
        const auto steps = loginSteps({"code", cluster->failure(), LoginDialogue{user.prompts, true}}, {});
        VERIFY_CONTAINS(steps.first().advice, "when you have your password");
    }

    void thePreflightCheckNamesTheCause()
    {
        const auto adviceFor = [](const Failure &failure) {
            return loginSteps({"ada", withoutSource(failure), LoginDialogue()}, {}).first().advice;
        };
        VERIFY_CONTAINS(adviceFor(ssh::loginCutShort("h", {})), "has expired or is locked");
        VERIFY_CONTAINS(adviceFor(ssh::loginRefused("h", "ada", {})), "Register your public key");
        VERIFY_CONTAINS(adviceFor(loginFailure(Failure::Kind::NoShell, {})), "what it wants first");
        VERIFY_CONTAINS(adviceFor(ssh::unknownHost("h", {})), "Check the spelling");
    }

    void theDoctorNamesTheStep()
    {
        const SshRoute route = valueOf(SshRoute::find("ada@login1"));
        const auto stepOf = [&route](const Failure &failure) {
            return loginFindings(route, withoutSource(failure), {}).last().step;
        };
        VERIFY_CONTAINS(stepOf(turnedAway("h", {})), "Port");
        VERIFY_CONTAINS(stepOf(ssh::keyChanged("h", {}, {})), "Host key");
        VERIFY_CONTAINS(stepOf(ssh::loginCutShort("h", {})), "Logging in");
        VERIFY_CONTAINS(stepOf(loginFailure(Failure::Kind::NoShell, {})), "Login shell");
    }

    void onlyTheNetworkIsWaitedFor()
    {
        const auto cluster = open("ada@test");
        const Reconnection reconnection(*cluster);
        const auto isTriedAfter = [&](const Failure &failure) {
            cluster->connection().close();
            emit cluster->connection().closed(withoutSource(failure));
            return reconnection.isTrying();
        };
        QVERIFY(isTriedAfter(ssh::connectionLost("h")));
        QVERIFY(isTriedAfter(ssh::unreachable("h", 22, {})));
        QVERIFY(isTriedAfter(turnedAway("h", {})));
        QVERIFY(!isTriedAfter(ssh::keyChanged("h", {}, {})));
    }

private:
    UnsteadyTranslator m_translator;
};

CLOISTER_ADD_TEST(TranslatedLoginTest)
#include "TranslatedLoginTest.moc"
