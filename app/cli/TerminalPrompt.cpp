#include "base/Text.h"
#include "cli/Console.h"
#include "remote/system/Terminal.h"

#include <QFile>
#include <QHash>
#include <QProcess>
#include <QSet>

namespace cloister::cli {

namespace {

bool wantsAskpass(bool hasTerminal)
{
    const QString require = qEnvironmentVariable("SSH_ASKPASS_REQUIRE");
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    if (qEnvironmentVariableIsEmpty("SSH_ASKPASS") || require == u"never")
        return false;
    return require == u"force" || (hasDisplay && (require == u"prefer" || !hasTerminal));
}

std::optional<QString> askProgram(const QString &question)
{
    QProcess askpass;
    askpass.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    askpass.setStandardInputFile(QProcess::nullDevice());
    askpass.start(qEnvironmentVariable("SSH_ASKPASS"), {question});
    if (!askpass.waitForFinished(-1)) {
        printNote(Tr::tr("cloister: SSH_ASKPASS could not be run: %1").arg(askpass.errorString()));
        return std::nullopt;
    }
    if (askpass.exitStatus() != QProcess::NormalExit || askpass.exitCode() != 0)
        return std::nullopt;
    return decodeText(askpass.readAllStandardOutput()).section(u'\n', 0, 0);
}

// SSH_ASKPASS may be a script, which would repeat a wrong password until the site banned this address. A server that
// asks for a password and then a code does not say which was wrong, so a refusal counts against both.
bool repeatsARefusal(const Prompt &prompt, const QStringList &answers)
{
    static QSet<size_t> sent;
    static QSet<size_t> refused;
    if (prompt.isRetry)
        refused = sent;
    const size_t given = qHashMulti(QHashSeed::globalSeed(), prompt.host, answers);
    sent << given;
    return !answers.isEmpty() && refused.contains(given);
}

std::optional<QString> askTerminal(QFile &terminal, const Prompt::Question &question)
{
    const os::TerminalMode mode(terminal.handle(), question.echo ? os::TerminalMode::None : os::TerminalMode::NoEcho);
    terminal.write((question.text.endsWith(u' ') ? question.text : question.text + u' ').toUtf8());
    const QByteArray line = terminal.readLine(4096);
    return line.endsWith('\n') ? std::optional(QString::fromUtf8(line.chopped(1))) : std::nullopt;
}

Answers askOnTerminal(const Prompt &prompt)
{
    QList<Prompt::Question> questions = prompt.questions;
    if (prompt.kind == Prompt::Kind::NewHost) {
        questions << Prompt::Question{
            prompt.instructions + u'\n' + Tr::tr("Are you sure you want to continue connecting (yes/no)?"), true};
    } else if (!prompt.instructions.isEmpty()) {
        printNote(prompt.instructions);
    }

    QFile terminal("/dev/tty");
    const bool hasTerminal = terminal.open(QIODevice::ReadWrite | QIODevice::Unbuffered | QIODevice::ExistingOnly);
    const bool useAskpass = wantsAskpass(hasTerminal);
    QStringList answers;
    for (const Prompt::Question &question : std::as_const(questions)) {
        if (!useAskpass && !hasTerminal) {
            printNote(
                Tr::tr("cloister: there is no terminal or SSH_ASKPASS to answer this prompt:\n%1").arg(question.text));
            return std::nullopt;
        }
        const auto answer = useAskpass ? askProgram(question.text) : askTerminal(terminal, question);
        if (!answer)
            return std::nullopt;
        answers << *answer;
    }
    if (prompt.kind == Prompt::Kind::NewHost)
        return answers.first().trimmed().toLower() == u"yes" ? Answers(QStringList()) : std::nullopt;
    if (useAskpass && repeatsARefusal(prompt, answers)) {
        printNote(Tr::tr("cloister: SSH_ASKPASS repeated an answer from a refused login, so it is not sent again."));
        return std::nullopt;
    }
    return answers;
}

} // namespace

void promptOnTerminal(const Prompt &prompt, const std::function<void(const Answers &)> &reply)
{
    reply(askOnTerminal(prompt));
}

} // namespace cloister::cli
