#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/state/Files.h"

#include <QRegularExpression>

#include <cmath>

namespace cloister::demo {

namespace {

struct NamedText
{
    QString name; // Empty for what came through a pipe
    QString text;
};

// The named files, or else what came through a pipe. It complains of those that it cannot read.
QList<NamedText> textsToRead(const Call &call, const QStringList &names, Output &output)
{
    if (names.isEmpty() && call.input)
        return {{.text = *call.input}};
    if (names.isEmpty())
        call.complain(output, "name a file. The demo does not read the keyboard here; try: echo TEXT > FILE");
    QList<NamedText> texts;
    for (const QString &typed : names) {
        if (const Result<QString> text = textOfFile(call.simulation, call.path(typed)))
            texts << NamedText{typed, *text};
        else
            call.complain(output, u"%1: %2"_s.arg(typed, text.error().message));
    }
    return texts;
}

QStringList wholeLines(const QString &text)
{
    QStringList lines = text.split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    for (QString &line : lines)
        line += u'\n';
    return lines;
}

Output catCommand(Call &call)
{
    Output output;
    for (const NamedText &each : textsToRead(call, call.options.rest, output))
        output.standardOutput += each.text;
    return output;
}

// head and tail.
Output linesCommand(Call &call)
{
    const QStringList arguments =
        QStringList(call.arguments).replaceInStrings(QRegularExpression(R"(\A-(?=\d+\z))"), "-n");
    const Options options =
        Options::parse(call.name, arguments, call.name == u"tail" ? u"n|lines= f|F|follow"_s : u"n|lines="_s);
    if (options.answer)
        return *options.answer;
    const int count = parseInt(options.values.value("lines", "10")).value_or(-1);
    if (count < 0)
        return toolError(call.name, u"invalid number of lines: '%1'"_s.arg(options["lines"]));
    Output output;
    for (const NamedText &each : textsToRead(call, options.rest, output)) {
        if (options.rest.size() > 1)
            output.standardOutput += u"==> %1 <==\n"_s.arg(each.name);
        const QStringList lines = wholeLines(each.text);
        const qsizetype first = call.name == u"head" ? 0 : std::max<qsizetype>(0, lines.size() - count);
        output.standardOutput += lines.mid(first, count).join(QString());
        if (options.has("follow") && call.isOnScreen && !each.name.isEmpty())
            call.pause.follows = call.path(each.name);
    }
    return output;
}

double leadingNumber(const QString &line, bool withUnit)
{
    static const QRegularExpression form(R"(\A\s*(-?\d+(?:\.\d+)?)([KMGT])?)");
    const QRegularExpressionMatch match = form.match(line);
    const qsizetype power = withUnit && match.hasCaptured(2) ? "KMGT"_L1.indexOf(match.captured(2)) + 1 : 0;
    return match.captured(1).toDouble() * std::pow(1024.0, double(power));
}

Output sortCommand(Call &call)
{
    Output output;
    QStringList lines;
    for (const NamedText &each : textsToRead(call, call.options.rest, output))
        lines << wholeLines(each.text);
    lines.sort();
    if (call.options.has("unique"))
        lines.removeDuplicates();
    if (const bool withUnit = call.options.has("human-numeric-sort"); withUnit || call.options.has("numeric-sort"))
        std::ranges::stable_sort(lines, {}, [withUnit](const QString &line) { return leadingNumber(line, withUnit); });
    if (call.options.has("reverse"))
        std::ranges::reverse(lines);
    output.standardOutput = lines.join(QString());
    return output;
}

// In a basic expression these signs are plain unless they follow a backslash, the reverse of Qt's.
QString fromBasicExpression(const QString &basic)
{
    const QString reversed = u"|+?(){}"_s;
    QString pattern;
    for (qsizetype at = 0; at < basic.size(); ++at) {
        const bool isEscaped = basic[at] == u'\\' && at + 1 < basic.size();
        at += isEscaped ? 1 : 0;
        if (isEscaped != reversed.contains(basic[at]))
            pattern += u'\\';
        pattern += basic[at];
    }
    return pattern;
}

Output grepCommand(Call &call)
{
    const Options &options = call.options;
    if (options.rest.isEmpty())
        return toolError("grep", "say what to look for. Try: squeue | grep ada", 2);
    const QString typed = options.rest.first();
    const QRegularExpression form(options.has("extended-regexp") ? typed : fromBasicExpression(typed),
                                  options.has("ignore-case") ? QRegularExpression::CaseInsensitiveOption
                                                             : QRegularExpression::NoPatternOption);
    if (!form.isValid())
        return toolError("grep", form.errorString(), 2);
    Output output;
    bool isFound = false;
    for (const NamedText &each : textsToRead(call, options.rest.mid(1), output)) {
        QStringList lines = wholeLines(each.text);
        lines.removeIf(
            [&](const QString &line) { return line.chopped(1).contains(form) == options.has("invert-match"); });
        isFound = isFound || !lines.isEmpty();
        if (options.has("count"))
            lines = QStringList{QString::number(lines.size()) + u'\n'};
        for (const QString &line : std::as_const(lines))
            output.standardOutput += options.rest.size() > 2 ? QString(each.name + u':' + line) : line;
    }
    output.exit.status = output.standardError.isEmpty() ? int(!isFound) : 2;
    return output;
}

Output wcCommand(Call &call)
{
    Output output;
    for (const NamedText &each : textsToRead(call, call.options.rest, output)) {
        QStringList parts;
        for (const auto &[option, count] : {std::pair(u"lines"_s, each.text.count(u'\n')),
                                            std::pair(u"words"_s, splitWords(each.text.simplified()).size()),
                                            std::pair(u"bytes"_s, each.text.toUtf8().size())}) {
            if (call.options.values.isEmpty() || call.options.has(option))
                parts << QString::number(count);
        }
        output.standardOutput += (parts << each.name).join(u' ').trimmed() + u'\n';
    }
    return output;
}

} // namespace

ShellCommands textCommands()
{
    return {{"cat", {catCommand, ""}},
            {"less", {catCommand, ""}},
            {"head", {linesCommand}},
            {"tail", {linesCommand}},
            {"sort", {sortCommand, "h|human-numeric-sort n|numeric-sort r|reverse u|unique"}},
            {"grep", {grepCommand, "i|ignore-case v|invert-match c|count E|extended-regexp"}},
            {"wc", {wcCommand, "l|lines w|words c|bytes"}}};
}

} // namespace cloister::demo
