#include "cluster/jobs/LogReading.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "model/LogDiagnosis.h"
#include "tools/system/Logs.h"

namespace cloister {

namespace {

QString plainLogText(const QByteArray &bytes)
{
    return withoutControls(QString::fromUtf8(bytes).replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n'));
}

} // namespace

Async<QList<LogHit>> searchLog(SiteSession &session, const QString &path, const QString &text,
                               Qt::CaseSensitivity sensitivity, QObject *context)
{
    return session.connection().ask(machine::searchLogQuery(path, text, sensitivity), context);
}

Async<QList<LogHit>> findFirstError(SiteSession &session, const QString &path, QObject *context)
{
    return session.connection().ask(machine::firstErrorQuery(path), context);
}

Async<std::optional<QByteArray>> readLogPiece(SiteSession &session, const QString &path, Bytes offset, Bytes length,
                                              QObject *context)
{
    return session.connection().ask(machine::logPieceQuery(path, offset, length), context);
}

Async<std::pair<QString, QString>> readAround(SiteSession &session, QString path, Bytes offset, QObject *context)
{
    constexpr Bytes reach = 32 * KiB;
    const Bytes start = std::max<Bytes>(0, offset - reach);
    const auto piece = co_await readLogPiece(session, path, start, 2 * reach, context);
    co_return piece.map([&](const std::optional<QByteArray> &found) {
        const QByteArray bytes = found.value_or(QByteArray());
        const QString before = plainLogText(bytes.left(offset - start));
        return std::pair(start > 0 ? before.mid(before.indexOf(u'\n') + 1) : before,
                         plainLogText(bytes.mid(offset - start)));
    });
}

Task<std::optional<Explanation>> diagnoseEnding(SiteSession &session, JobLogs logs, bool hasFailed, QObject *context)
{
    constexpr Bytes length = 128 * KiB;
    QString ends;
    for (const QString &path : distinct({logs.output, logs.error})) {
        const auto piece = co_await readLogPiece(session, path, -length, length, context);
        ends += plainLogText(piece.value_or(std::nullopt).value_or(QByteArray()));
    }
    co_return co_await session.connection().compute(context,
                                                    std::bind_front(hasFailed ? diagnoseLog : findHiddenError, ends));
}

Async<QHash<QString, QString>> readLastLines(SiteSession &session, QList<Job> tasks, QString pattern, QObject *context)
{
    const QStringList paths =
        transformed(tasks, [&](const Job &task) { return session.scheduler().logOfTask(task, pattern); });
    const auto byPath = co_await session.connection().ask(machine::lastLinesQuery(distinct(paths)), context);
    co_return byPath.map([&](const QHash<QString, QString> &lines) {
        QHash<QString, QString> byTask;
        for (qsizetype i = 0; i < tasks.size(); ++i)
            byTask.insert(tasks[i].id, lines.value(paths[i]));
        return byTask;
    });
}

Task<> FigureReader::read(SiteSession &session, JobLogs logs, QObject *context)
{
    for (const QString &path : distinct({logs.output, logs.error})) {
        const auto sample =
            co_await session.connection().ask(machine::logFiguresQuery(path, m_sizes.value(path, -1)), context);
        if (sample && sample->size != m_sizes.value(path, -1)) {
            m_sizes.insert(path, sample->size);
            m_figures.insert(path, sample->figures);
        }
    }
}

QList<LogFigure> FigureReader::figures() const
{
    QList<LogFigure> all;
    for (const QList<LogFigure> &figures : m_figures)
        all << figures;
    std::ranges::stable_partition(
        all, [](const LogFigure &figure) { return figure.name.contains("loss"_L1, Qt::CaseInsensitive); });
    return all;
}

bool FigureReader::isSampled() const
{
    return std::ranges::any_of(m_sizes, [](Bytes size) { return size > MiB; });
}

Seconds FigureReader::pause() const
{
    return std::accumulate(m_sizes.begin(), m_sizes.end(), Bytes(0)) < 256 * KiB ? 5s : 60s;
}

} // namespace cloister
