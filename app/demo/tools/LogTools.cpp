#include "base/Text.h"
#include "demo/state/JobLogs.h"
#include "demo/tools/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

std::optional<QByteArray> logAt(const Simulation &simulation, const QString &path)
{
    for (const SimJob &job : simulation.jobs) {
        if (hasLog(job) && logPath(job) == path)
            return logText(simulation, job).toUtf8();
    }
    return std::nullopt;
}

} // namespace

Output logPiece(Simulation &simulation, const Command &command)
{
    const auto log = logAt(simulation, command.arguments.value(0));
    if (!log)
        return {.exit = {.status = 3}};
    const qint64 offset = command.arguments.value(1).toLongLong();
    return {QString::fromUtf8(offset < 0 ? log->right(-offset)
                                         : log->mid(offset, command.arguments.value(2).toLongLong()))};
}

Output searchLog(Simulation &simulation, const Command &command)
{
    const QString mode = command.arguments.value(2);
    const QString text = command.arguments.value(3);
    const QRegularExpression sought(mode == u"pattern" ? text : QRegularExpression::escape(text),
                                    mode == u"any-case" ? QRegularExpression::CaseInsensitiveOption
                                                        : QRegularExpression::NoPatternOption);
    QStringList hits;
    qsizetype offset = 0;
    for (const QByteArray &line :
         logAt(simulation, command.arguments.value(0)).value_or(QByteArray()).replace('\r', '\n').split('\n')) {
        if (const qsizetype at = QString::fromUtf8(line).indexOf(sought); at >= 0)
            hits << u"%1 %2\n"_s.arg(QString::number(offset + at), QString::fromUtf8(line));
        offset += line.size() + 1;
    }
    return {hits.mid(0, command.arguments.value(1).toInt()).join(QString())};
}

Output sampleLog(Simulation &simulation, const Command &command)
{
    const QByteArray log = logAt(simulation, command.arguments.value(0)).value_or(QByteArray());
    return {QString::number(log.size()) + u'\n' + QString::fromUtf8(log.right(MiB))};
}

Output endsOfLogs(Simulation &simulation, const Command &command)
{
    QString text;
    for (const QString &path : QString::fromUtf8(command.input).split(u'\n', Qt::SkipEmptyParts)) {
        if (const auto log = logAt(simulation, path))
            text += u"\n==> %1 <==\n%2"_s.arg(path, decodeText(log->right(400)));
    }
    return {text};
}

} // namespace cloister::demo
