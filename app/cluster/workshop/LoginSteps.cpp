#include "base/Text.h"
#include "cluster/workshop/PreflightSteps.h"
#include "model/LoginFailure.h"

#include <QRegularExpression>

namespace cloister {

namespace {

bool mentions(const QString &text, const char *pattern)
{
    return text.contains(QRegularExpression(QLatin1StringView(pattern), QRegularExpression::CaseInsensitiveOption));
}

bool asksForCode(const Prompt::Question &asked)
{
    const QString question = asked.text.trimmed().section(u'\n', -1);
    // A plain password's prompt holds the names of the user and the host, which may be anything.
    return !asked.isPassword && !mentions(question, R"(\A(Password for |Enter passphrase)|'s password:\z)")
           && mentions(question,
                       R"(one.time|\b[th]?otp\b|\bcode\b|second factor|two.factor|token|passcode|2fa|\bmfa\b|)"
                       R"(authenticator|yubikey)");
}

qsizetype codesAskedFor(const LoginOutcome &login)
{
    qsizetype count = 0;
    for (const Prompt &prompt : login.dialogue.value_or(LoginDialogue()).prompts)
        count += std::ranges::count_if(prompt.questions, asksForCode);
    return count;
}

QString serversWords(const LoginOutcome &login, const Failure &failure)
{
    QStringList words{failure.detail};
    for (const Prompt &prompt : login.dialogue.value_or(LoginDialogue()).prompts)
        words << prompt.instructions;
    return words.join(u'\n');
}

QString userNameHint(const QString &user)
{
    if (user.contains(u'@'))
        return Tr::tr("Your user name on the cluster is seldom an e-mail address.");
    return user != user.toLower() ? Tr::tr("User names are nearly always in lower case.") : QString();
}

PreflightStep failedLogin(const QString &text, QStringList advice, bool needsTerminal = false)
{
    advice.removeAll(QString());
    return {PreflightStep::Kind::Login, Finding::Verdict::Fails, text, advice.join(u' '), needsTerminal};
}

PreflightStep codeStep(Finding::Verdict verdict, const QString &text, const QString &advice = {})
{
    return {PreflightStep::Kind::Code, verdict, text, advice};
}

PreflightStep codeNotReached()
{
    return codeStep(Finding::Verdict::Hidden, Tr::tr("The login did not get as far as a one-time code."));
}

PreflightStep acceptedCode(const LoginOutcome &login)
{
    if (!login.dialogue && login.neededAnswers)
        return codeStep(Finding::Verdict::Works, Tr::tr("You completed every step of the site's login."));
    if (codesAskedFor(login) > 0)
        return codeStep(Finding::Verdict::Works, Tr::tr("Your one-time code was accepted. Bring that device."));
    return codeStep(Finding::Verdict::Absent, Tr::tr("The site let you in without a one-time code."));
}

// What the server says in so many words. Empty if it names no cause.
QList<PreflightStep> statedCause(const LoginOutcome &login, const Failure &failure, const Contacts &ask)
{
    const QString words = serversWords(login, failure);
    const QString questions = login.dialogue.value_or(LoginDialogue()).questions().join(u'\n');
    if (mentions(words, R"(account (has |is )?(expired|locked|disabled|suspended|currently not available))"))
        return {failedLogin(Tr::tr("The site says that the account %1 has expired or is locked.").arg(login.user),
                            {Tr::tr("Ask the site's help desk to reactivate it."), ask.helpDesk}),
                codeNotReached()};
    if (mentions(words, R"(password (has )?expired|(required to|must) change your password)")
        || mentions(questions, "new password"))
        return {failedLogin(Tr::tr("Your password has expired, or must be changed at the first login."),
                            {Tr::tr("Log in on a terminal, choose a new one, and check again."), ask.helpDesk}, true),
                codeNotReached()};
    // Before the shell, such words may be only a banner that everyone gets.
    if (failure.kind == Failure::Kind::NoShell
        && mentions(words, R"(otpauth|secret key|QR.code|enrol|authenticator|two.factor|2fa|\bmfa\b)"))
        return {failedLogin(Tr::tr("The site knows you, but gives you no shell yet."), {}),
                {PreflightStep::Kind::Code, Finding::Verdict::Fails, Tr::tr("You are not enrolled for one-time codes."),
                 Tr::tr("Log in on a terminal, scan the QR code with an authenticator app, and check again.") + u' '
                     + ask.helpDesk,
                 true}};
    return {};
}

QList<PreflightStep> refusalSteps(const LoginOutcome &login, const Failure &failure, const Contacts &ask)
{
    const LoginDialogue dialogue = login.dialogue.value_or(LoginDialogue());
    const QStringList questions = dialogue.questions();
    const QString checkName = Tr::tr("Check that “%1” is your user name on this site.").arg(login.user);
    const QString hint = userNameHint(login.user);
    // The built-in client does not hear what a server says between accepting a key and hanging up.
    if (questions.isEmpty() && failure.kind == Failure::Kind::LoginCutShort)
        return {failedLogin(failure.message, {Tr::tr("It may be that your account has expired or is locked."),
                                              failure.advice, ask.helpDesk}),
                codeNotReached()};
    if (questions.isEmpty() && !dialogue.wasDeclined)
        return {failedLogin(failure.message + u' ' + Tr::tr("It asked for no password, so it wants an SSH key."),
                            {checkName, hint, Tr::tr("Register your public key with the site."), ask.helpDesk}),
                codeNotReached()};

    const QString enrol = Tr::tr("If you have no authenticator for this site, you are not enrolled: follow the site's "
                                 "steps for a first login, which can take a day.");
    if (codesAskedFor(login) > 0) {
        // People who have no code to give cancel here.
        const bool gaveNone = dialogue.wasDeclined && codesAskedFor(login) == 1;
        return {failedLogin(failure.message,
                            {checkName, hint,
                             Tr::tr("Your password may be wrong too. Some sites do not say which was wrong.")}),
                codeStep(Finding::Verdict::Fails,
                         gaveNone ? Tr::tr("The site wants a one-time code, and none was given.")
                                  : Tr::tr("The site asked for a one-time code, and did not let you in."),
                         QStringList{enrol, Tr::tr("If you have one, check its clock and wait for a new code."),
                                     ask.helpDesk}
                             .join(u' '))};
    }
    if (dialogue.wasDeclined && questions.size() <= 1)
        return {failedLogin(failure.message, {Tr::tr("Check again when you have your password."), ask.helpDesk}),
                codeNotReached()};
    return {failedLogin(Tr::tr("The site did not accept that password for %1.").arg(login.user),
                        {checkName, hint,
                         Tr::tr("Then check the password, but do not keep guessing: sites block that."), ask.helpDesk}),
            codeStep(Finding::Verdict::Hidden, Tr::tr("The site did not ask for a one-time code."),
                     Tr::tr("Where a site uses them, not being enrolled can look like a wrong password."))};
}

} // namespace

QList<PreflightStep> loginSteps(const LoginOutcome &login, const Contacts &ask)
{
    if (!login.failure)
        return {{PreflightStep::Kind::Login, Finding::Verdict::Works, Tr::tr("You can log in as %1.").arg(login.user)},
                acceptedCode(login)};
    const Failure &failure = *login.failure;
    if (const QList<PreflightStep> stated = statedCause(login, failure, ask); !stated.isEmpty())
        return stated;
    if (failedStage(failure) == LoginStage::SigningIn)
        return refusalSteps(login, failure, ask);
    if (failure.kind != Failure::Kind::NoShell)
        return {failedLogin(Failure{.message = failure.message, .detail = failure.detail}.text(),
                            {failure.advice, ask.trainer}),
                codeNotReached()};
    return {failedLogin(Tr::tr("The site knows you, but gives you no shell yet."),
                        {Tr::tr("Log in on a terminal to see what it wants first, and check again."), ask.helpDesk},
                        true),
            acceptedCode(login)};
}

} // namespace cloister
