#include "tools/system/Logs.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::machine {

namespace {

Query<QList<LogHit>> hitsQuery(const QString &path, int most, const QString &mode, const QString &text)
{
    Command search = Command::fromScript("search-log", {path, QString::number(most), mode, text});
    search.timeLimit = 10min;
    return makeQuery<QList<LogHit>>(search, [](const QString &lines) {
        QList<LogHit> hits;
        for (const QString &line : lines.split(u'\n', Qt::SkipEmptyParts))
            hits << LogHit{line.section(u' ', 0, 0).toLongLong(), withoutControls(line.section(u' ', 1)).trimmed()};
        return hits;
    });
}

// The pieces of a long log start and end in the middle of a line, and a log that is being written may too.
QString wholeLinesOf(const QByteArray &sample)
{
    static const QRegularExpression ragged(R"(\A[^\r\n]*+|(?<=[\r\n])[^\r\n]*+\z)");
    const QByteArrayList pieces = sample.split('\0');
    QString text;
    for (const QByteArray &piece : pieces) {
        QString lines = QString::fromUtf8(piece);
        text += pieces.size() > 1 ? lines.remove(ragged) : lines;
    }
    return withoutControls(text.replace(u'\r', u'\n'));
}

} // namespace

Command readLogCommand(const QString &path, bool follow)
{
    Command read = Command::fromScript("read-log", {path, follow ? u"follow"_s : u"once"_s});
    read.mode = Command::Mode::Stream;
    read.timeLimit = follow ? 0s : 60s;
    return read;
}

Query<QString> endOfLogQuery(const QString &path)
{
    return makeQuery<QString>({.program = "tail", .arguments = {"-n", "15", "--", path}},
                              [](const QString &text) { return text; });
}

Query<std::optional<QByteArray>> logPieceQuery(const QString &path, Bytes offset, Bytes length)
{
    Command read = Command::fromScript("log-piece", {path, QString::number(offset), QString::number(length)});
    read.printsBytes = true;
    read.timeLimit = 5min;
    return {read, [path](const Output &output) -> Result<std::optional<QByteArray>> {
                if (output.exit.kind == Exit::Kind::Exited && output.exit.status == 3)
                    return std::nullopt;
                if (!output.exit.succeeded())
                    return fail({"log", Tr::tr("%1 could not be read.").arg(path), failureOf("log", output).detail});
                return output.bytes;
            }};
}

Query<QList<LogHit>> searchLogQuery(const QString &path, const QString &text, Qt::CaseSensitivity sensitivity)
{
    return hitsQuery(path, LogHit::mostListed, sensitivity == Qt::CaseSensitive ? u"exact"_s : u"any-case"_s, text);
}

Query<QList<LogHit>> firstErrorQuery(const QString &path)
{
    // "test error: 0.12" is a figure, and "error: *** JOB 7 CANCELLED" is also what Slurm says at a restart.
    return hitsQuery(path, 1, "pattern",
                     "Traceback [(]most recent|(Error|Exception|error): +[^0-9 .*]|DUE TO "
                     "(TIME|NODE|PREEMPT)|ERROR|FATAL|Segmentation fault|"
                     "command not found|No such file or directory|Permission denied|Disk quota exceeded|"
                     "No space left on device|out of memory|Watchdog caught");
}

Query<LogSample> logFiguresQuery(const QString &path, Bytes knownSize)
{
    Command read = Command::fromScript("sample-log", {path, QString::number(knownSize)});
    read.printsBytes = true;
    return {read, [](const Output &output) -> Result<LogSample> {
                const qsizetype end = output.bytes.indexOf('\n');
                if (!output.exit.succeeded() || end < 0)
                    return fail(failureOf("log", output));
                return LogSample{output.bytes.first(end).toLongLong(),
                                 figuresIn(wholeLinesOf(output.bytes.sliced(end + 1)))};
            }};
}

Query<QHash<QString, QString>> lastLinesQuery(const QStringList &paths)
{
    Command read = Command::fromScript("ends-of-logs");
    read.input = paths.join(u'\n').toUtf8();
    return makeQuery<QHash<QString, QString>>(read, [paths](const QString &text) {
        const QSet<QString> asked(paths.begin(), paths.end());
        QHash<QString, QString> lines;
        QString path;
        static const QRegularExpression lineEnd("[\r\n]");
        for (const QString &line : text.split(lineEnd)) {
            if (const QString named = line.mid(4, line.size() - 8);
                line == u"==> %1 <=="_s.arg(named) && asked.contains(named))
                path = named;
            else if (const QString plain = withoutControls(line).trimmed(); !plain.isEmpty())
                lines.insert(path, plain);
        }
        return lines;
    });
}

} // namespace cloister::machine
