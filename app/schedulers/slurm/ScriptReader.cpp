#include "schedulers/slurm/ScriptReader.h"

#include "base/Command.h"
#include "base/Text.h"
#include "base/Units.h"

#include <QHash>
#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// What follows such a line is for another part of a heterogeneous job.
const QRegularExpression &componentStart()
{
    static const QRegularExpression line(R"(^#SBATCH\s+(hetjob|packjob))", QRegularExpression::MultilineOption);
    return line;
}

struct Word
{
    QString text;
    QString source; // With its quotes
};

// As sbatch cuts up a directive. An unquoted # starts a comment, which is given back in `comment`.
QList<Word> splitDirective(const QString &line, QString &comment)
{
    static const QRegularExpression word(
        R"(\G\s*(?:(#.*)|((?:"(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|\\.?|[^\s"'#\\])++)))");
    QList<Word> words;
    for (const QRegularExpressionMatch &match : word.globalMatch(line)) {
        if (match.hasCaptured(1)) {
            comment = match.captured(1);
            break;
        }
        Word &next = words.emplace_back(Word{.source = match.captured(2)});
        QChar quote;
        for (qsizetype at = 0; at < next.source.size(); ++at) {
            const QChar c = next.source[at];
            if (c == u'\\')
                next.text += next.source.mid(++at, 1);
            else if (c == quote || (quote.isNull() && (c == u'"' || c == u'\'')))
                quote = quote.isNull() ? c : QChar();
            else
                next.text += c;
        }
    }
    return words;
}

const QHash<QString, QString> &fieldsByOption()
{
    static const QHash<QString, QString> fields{{"-A", "account"},       {"--account", "account"},
                                                {"-p", "partition"},     {"--partition", "partition"},
                                                {"-J", "name"},          {"--job-name", "name"},
                                                {"-t", "time"},          {"--time", "time"},
                                                {"-N", "nodes"},         {"--nodes", "nodes"},
                                                {"-c", "cpus"},          {"--cpus-per-task", "cpus"},
                                                {"--mem", "memory"},     {"-q", "qos"},
                                                {"--qos", "qos"},        {"--reservation", "reservation"},
                                                {"-D", "folder"},        {"--chdir", "folder"},
                                                {"-o", "log"},           {"--output", "log"},
                                                {"-a", "array"},         {"--array", "array"},
                                                {"-d", "dependency"},    {"--dependency", "dependency"},
                                                {"--mail-type", "mail"}, {"--mail-user", "mail-to"},
                                                {"--gres", "gpus"}};
    return fields;
}

// Nothing if the field could not say exactly what the option does.
std::optional<QString> fieldValue(const QString &field, const QString &value)
{
    static const QRegularExpression plainGpus(R"(\Agpu(?::([1-9]\d?))?\z)");
    if (field == u"gpus") {
        const QRegularExpressionMatch match = plainGpus.match(value);
        return match.hasMatch() ? std::optional(QString::number(parseInt(match.capturedView(1)).value_or(1)))
                                : std::nullopt;
    }
    if (field == u"time") {
        const Seconds time = parseWallTime(value).value_or(0s);
        return time > 0s ? std::optional(formatWallTime(time)) : std::nullopt;
    }
    const bool fits = !value.isEmpty() && (field != u"nodes" || parseInt(value))
                      && (field != u"partition" || !value.contains(u','))
                      && (field != u"folder" || (value.startsWith(u'/') && !value.contains("/.."_L1)))
                      && (field != u"dependency" || !parseInt(value));
    return fits ? std::optional(value) : std::nullopt;
}

// Gives what is left of the line once the options that `take` accepts are taken out.
QString takeOptions(const QString &line, const std::function<bool(const QString &option, const QString &value)> &take)
{
    QString comment;
    const QList<Word> words = splitDirective(line.sliced("#SBATCH"_L1.size()), comment);
    QStringList unknown;
    for (qsizetype at = 0; at < words.size(); ++at) {
        const QString &text = words[at].text;
        const bool isLong = text.startsWith("--"_L1);
        const QString option = isLong ? text.section(u'=', 0, 0) : text.left(2);
        const bool isJoined = text.size() > option.size();
        const QString typed = isJoined ? text.sliced(option.size() + (isLong ? 1 : 0)) : words.value(at + 1).text;
        if (take(option, typed))
            at += isJoined ? 0 : 1;
        else
            unknown << words[at].source;
    }
    if (unknown.size() == words.size())
        return line;
    return unknown.isEmpty() ? comment : u"#SBATCH %1 %2"_s.arg(unknown.join(u' '), comment).trimmed();
}

QString readDirective(const QString &line, JobForm::Values &values)
{
    return takeOptions(line, [&values](const QString &option, const QString &typed) {
        const QString field = fieldsByOption().value(option);
        const auto value = field.isEmpty() ? std::nullopt : fieldValue(field, typed);
        if (value)
            values.insert(field, *value);
        return value.has_value();
    });
}

} // namespace

Result<JobForm> readJobScript(const QString &text)
{
    if (text.contains(QChar::Null) || text.trimmed().isEmpty())
        return fail({"script", text.contains(QChar::Null) ? Tr::tr("This is not a script: it is not text.")
                                                          : Tr::tr("This script is empty.")});
    static const QRegularExpression generated(
        R"(\A# (Submit with: \S+ FILE|shellcheck disable=SC2016,SC1003,SC1112)\z)");
    JobForm::Values values;
    QStringList kept;
    const QStringList lines = text.trimmed().split(u'\n');
    bool isFirstComponent = true;
    qsizetype at = 0;
    // sbatch reads no further than the first command.
    for (; at < lines.size() && (lines[at].trimmed().isEmpty() || lines[at].trimmed().startsWith(u'#')); ++at) {
        const QString &line = lines[at];
        isFirstComponent = isFirstComponent && !line.contains(componentStart());
        if (isFirstComponent && line.startsWith("#SBATCH"_L1))
            kept << readDirective(line, values);
        else if (line.trimmed() != u"#!/bin/bash" && !line.contains(generated))
            kept << line;
    }
    kept.removeIf([](const QString &line) { return line.trimmed().isEmpty(); });
    return JobForm{.kind = JobForm::Kind::Batch,
                   .name = {},
                   .gpus = 0,
                   .time = {},
                   .command = lines.sliced(at).join(u'\n'),
                   .kept = kept.join(u'\n')}
        .with(values);
}

JobForm withSubmitLine(JobForm form, const QString &line)
{
    static const QRegularExpression flag(
        R"(\A(--.*=|-[A-Za-z].|-[HkOQsvW]\z|--(parsable|hold|exclusive|(no-)?requeue|wait|contiguous|oversubscribe|overcommit|quiet|verbose|no-kill|nice|spread-job)\z))");
    // Slurm records the words with no quotes, so --wrap's text runs to the end.
    const QStringList words = splitWords(line.section(" --wrap"_L1, 0, 0)).mid(1);
    qsizetype script = 0;
    while (script < words.size() && words[script].startsWith(u'-'))
        script += words[script].contains(flag) ? 1 : 2;
    QStringList options = words.mid(0, script);
    options.removeIf(
        [](const QString &word) { return QStringList{"--parsable", "--wait", "-W", "--hold", "-H"}.contains(word); });

    JobForm::Values values;
    if (const QString rest = options.isEmpty() ? QString() : readDirective("#SBATCH "_L1 + options.join(u' '), values);
        !rest.isEmpty())
        form.kept = (form.kept + u'\n' + rest).trimmed();
    if (const QStringList arguments = words.mid(script + 1); !arguments.isEmpty() && !line.contains(" --wrap"_L1))
        form.command.prepend(u"set -- %1\n"_s.arg(shellJoin(arguments)));
    return form.with(values);
}

JobForm withKeptRequest(JobForm form, const AcceleratorRequest &request)
{
    if (request.kind == Accelerator::Kind::Gpu || form.kept.contains(componentStart()))
        return form;
    std::optional<int> asked;
    const auto take = [&asked, &request](const QString &option, const QString &typed) {
        const QString value = typed == request.gres ? typed + ":1"_L1 : typed;
        const int count = parseInt(value.section(u':', -1)).value_or(0);
        const bool isRequest = count <= mostAccelerators && request.option(count) == option + u'=' + value;
        if (isRequest)
            asked = count;
        return isRequest;
    };
    QStringList lines = form.kept.split(u'\n');
    for (QString &line : lines)
        line = line.startsWith("#SBATCH"_L1) ? takeOptions(line, take) : line;
    if (!asked)
        return form;
    lines.removeAll(QString());
    form.kept = lines.join(u'\n');
    form.gpus = form.gpus > 0 ? form.gpus : *asked;
    return form;
}

bool isShellScript(const JobForm &form)
{
    static const QRegularExpression otherLanguage(R"(\A#!(?!.*\b(ba|z|k|da)?sh\b))");
    return !form.kept.contains(otherLanguage);
}

QHash<QString, QString> keptOptions(const QString &kept)
{
    static const QHash<QString, QString> longNames{
        {"-G", "gpus"},   {"-n", "ntasks"},  {"-c", "cpus-per-task"}, {"-N", "nodes"}, {"-p", "partition"},
        {"-t", "time"},   {"-A", "account"}, {"-J", "job-name"},      {"-q", "qos"},   {"-a", "array"},
        {"-o", "output"}, {"-D", "chdir"},   {"-d", "dependency"}};
    QHash<QString, QString> options;
    for (const QString &line : kept.section(componentStart(), 0, 0).split(u'\n')) {
        QString comment;
        const QList<Word> words =
            line.startsWith("#SBATCH"_L1) ? splitDirective(line.sliced("#SBATCH"_L1.size()), comment) : QList<Word>();
        for (qsizetype at = 0; at < words.size(); ++at) {
            const QString &text = words[at].text;
            const bool isLong = text.startsWith("--"_L1);
            const QString name = isLong ? text.section(u'=', 0, 0).sliced(2) : longNames.value(text.left(2));
            const QString joined = isLong ? text.section(u'=', 1) : text.mid(2);
            if (!name.isEmpty())
                options.insert(name, joined.isEmpty() ? words.value(at + 1).text : joined);
        }
    }
    return options;
}

} // namespace cloister::slurm
