#include "model/Sweep.h"

#include "base/Command.h"
#include "base/Lists.h"
#include "base/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

QStringList splitSweepValues(const QString &list)
{
    static const QRegularExpression comma(R"((?<!\\),)");
    static const QRegularExpression padding(R"(\A\s+|(?<![\\\s])\s+\z|(?<=\\\s)\s+\z)");
    static const QRegularExpression escape(R"(\\([, ]))");
    return transformed(list.split(comma), [](QString value) { return value.remove(padding).replace(escape, R"(\1)"); });
}

Result<Sweep::Parameter> parseSweepLine(const QString &line)
{
    static const QRegularExpression word(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    // Bash will not set some of these, and the job needs the others.
    static const QRegularExpression taken(
        R"(\A(_|sweep|rendezvous_port|PATH|HOME|USER|SHELL|IFS|E?UID|PPID|GROUPS|(OLD)?PWD|S?RANDOM|SECONDS|LINENO|OPTIND|FUNCNAME|)"
        R"(HISTCMD|DIRSTACK|PIPESTATUS|SHELLOPTS|EPOCH(SECONDS|REALTIME)|BASH.*|SLURM.*)\z)");
    const auto refuse = [](const QString &message) { return fail({"sweep", message}); };

    const QString name = line.section(u'=', 0, 0).trimmed();
    if (!line.contains(u'=') || line.section(u'=', 1).trimmed().isEmpty())
        return refuse(Tr::tr("“%1” has no values. Write a name and its values, as in lr=0.1,0.01.").arg(excerpt(line)));
    if (!name.contains(word))
        return refuse(Tr::tr("“%1” cannot be a variable's name. Use letters, digits and _, as in batch_size.")
                          .arg(excerpt(name)));
    if (name.contains(taken))
        return refuse(Tr::tr("The shell or Slurm already uses the name %1. Choose another.").arg(name));
    if (std::ranges::any_of(line, [](QChar letter) { return letter != u'\t' && letter < u' '; }))
        return refuse(Tr::tr("A value of %1 holds a control character.").arg(name));
    return Sweep::Parameter{name, splitSweepValues(line.section(u'=', 1))};
}

} // namespace

Result<Sweep> Sweep::parse(const QString &text)
{
    static const QRegularExpression lineEnd(R"(\r\n?|\n)");
    if (text.size() > MiB)
        return fail({"sweep", Tr::tr("This is larger than the limit of %1.").arg(formatSize(MiB))});
    Sweep sweep;
    qint64 tasks = 1;
    for (const QString &line : QString(text).remove(QChar::ByteOrderMark).split(lineEnd)) {
        if (line.trimmed().isEmpty())
            continue;
        const Result<Parameter> parameter = parseSweepLine(line);
        if (!parameter)
            return fail(parameter.error());
        if (std::ranges::count(sweep.m_parameters, parameter->name, &Parameter::name) > 0)
            return fail({"sweep", Tr::tr("%1 is given twice. Put all its values in one list.").arg(parameter->name)});
        tasks *= parameter->values.size();
        if (tasks > mostTasks)
            return fail(
                {"sweep", Tr::tr("This makes more than %L1 tasks, which is more than Slurm allows.").arg(mostTasks)});
        sweep.m_parameters << *parameter;
    }
    return sweep;
}

qint64 Sweep::stride(qsizetype parameter) const
{
    qint64 tasks = 1;
    for (const Parameter &later : m_parameters.mid(parameter + 1))
        tasks *= later.values.size();
    return tasks;
}

QStringList Sweep::valuesOf(qint64 task) const
{
    QStringList values;
    if (task < 0 || task >= taskCount())
        return values;
    for (const Parameter &parameter : m_parameters)
        values << parameter.values[task / stride(values.size()) % parameter.values.size()];
    return values;
}

QString shellJoinExpanding(const QStringList &words, const QStringList &names)
{
    const QRegularExpression variable(uR"(\$(?|(%1)\b|\{(%1)\}))"_s.arg(names.join(u'|')));
    const auto quote = [&](const QString &word) {
        if (names.isEmpty() || !word.contains(variable))
            return shellQuote(word);
        const auto literal = [](const QString &part) { return part.isEmpty() ? part : shellQuote(part); };
        QString quoted;
        qsizetype end = 0;
        for (const QRegularExpressionMatch &match : variable.globalMatch(word)) {
            quoted += literal(word.sliced(end, match.capturedStart() - end)) + u"\"$%1\""_s.arg(match.captured(1));
            end = match.capturedEnd();
        }
        return QString(quoted + literal(word.sliced(end)));
    };
    return transformed(words, quote).join(u' ');
}

QString taskRanges(QList<int> tasks)
{
    std::ranges::sort(tasks);
    QStringList ranges;
    for (qsizetype first = 0, last = 0; first < tasks.size(); first = ++last) {
        while (tasks.value(last + 1, -1) == tasks[last] + 1)
            ++last;
        ranges << (first == last ? QString::number(tasks[first]) : u"%1-%2"_s.arg(tasks[first]).arg(tasks[last]));
    }
    return ranges.join(u',');
}

} // namespace cloister
