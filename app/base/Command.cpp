#include "base/Command.h"

#include "base/Resources.h"
#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

Command Command::fromScript(const QString &name, const QStringList &arguments)
{
    return {.program = name, .arguments = arguments, .script = scriptResource(name)};
}

QStringList Command::words() const
{
    const QStringList start = script.isEmpty() ? QStringList{program} : QStringList{"bash", "-c", script, program};
    return start + arguments;
}

QString Command::shellLine() const
{
    QString line;
    for (const QString &prefix : unsetPrefixes)
        line += u"unset \"${!%1@}\"; "_s.arg(prefix);
    if (!environment.isEmpty())
        line += u"export %1; "_s.arg(shellJoin(environment));
    return line + "exec "_L1 + shellJoin(words());
}

QString Command::displayText() const
{
    if (program.isEmpty())
        return Tr::tr("(login shell)");
    QStringList shown = environment + QStringList{program};
    for (const QString &argument : arguments) {
        // A script handed on to srun or ssh is shown by its first line.
        shown << (argument.count(u'\n') > 3 ? argument.section(u'\n', 0, 0) + u'…' : argument);
    }
    return shellJoin(shown);
}

QString Exit::text() const
{
    switch (kind) {
    case Kind::Exited:
        return status == 0 ? Tr::tr("done") : Tr::tr("exit status %1").arg(status);
    case Kind::TimedOut:
        return Tr::tr("no answer in time");
    case Kind::Stopped:
        return Tr::tr("stopped");
    case Kind::Lost:
        break;
    }
    return reason;
}

Failure failureOf(const QString &tool, const Output &output)
{
    const bool silent = output.standardError.trimmed().isEmpty();
    Failure failure{.source = tool, .detail = excerpt(silent ? output.standardOutput : output.standardError)};
    constexpr int notFoundStatus = 127;
    if (output.exit.kind == Exit::Kind::TimedOut) {
        failure.message = Tr::tr("%1 did not answer in time.").arg(tool);
    } else if (output.exit.kind != Exit::Kind::Exited) {
        failure.message = Tr::tr("%1 did not finish: %2").arg(tool, output.exit.text());
    } else if (output.exit.status == notFoundStatus) {
        failure.message = Tr::tr("%1 was not found on the login shell's PATH.").arg(tool);
        failure.advice = Tr::tr("If a module provides it, load that module in your ~/.bash_profile.");
    } else {
        failure.message = Tr::tr("%1 failed with exit status %2.").arg(tool).arg(output.exit.status);
    }
    return failure;
}

Failure unexpectedOutput(const QString &tool, QStringView text)
{
    if (text.trimmed().isEmpty())
        return {.source = tool, .message = Tr::tr("%1 printed nothing.").arg(tool)};
    return {.source = tool,
            .message = Tr::tr("Cloister does not understand the output of %1.").arg(tool),
            .detail = excerpt(text),
            .kind = Failure::Kind::UnexpectedOutput};
}

QString scriptResource(const QString &name)
{
    return builtInText(u"scripts/%1.sh"_s.arg(name));
}

QString shellQuote(const QString &word)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_@%+=:,./-]+\z)");
    if (plain.match(word).hasMatch())
        return word;
    return u'\'' + QString(word).replace(u'\'', R"('\'')"_L1) + u'\'';
}

QString shellJoin(const QStringList &words)
{
    QStringList quoted;
    for (const QString &word : words)
        quoted << shellQuote(word);
    return quoted.join(u' ');
}

Command Command::onHost(const QString &address) const
{
    return runBy(fromScript("on-host", {address}));
}

Command Command::runBy(Command launcher) const
{
    launcher.arguments << words();
    launcher.input = input;
    launcher.mode = mode;
    launcher.timeLimit = timeLimit;
    launcher.printsLines = printsLines;
    return launcher;
}

} // namespace cloister
