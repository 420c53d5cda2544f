#include "cli/Console.h"

#include "base/PlainStream.h"
#include "base/Text.h"

#include <cstdio>

namespace cloister::cli {

namespace {

void printLine(FILE *stream, const QByteArray &line)
{
    std::fwrite(line.constData(), 1, static_cast<size_t>(line.size()), stream);
    if (!line.endsWith('\n'))
        std::fputc('\n', stream);
    std::fflush(stream);
}

} // namespace

void printResult(const QString &text)
{
    printLine(stdout, withoutControls(text).toUtf8());
}

void printNote(const QString &text)
{
    printLine(stderr, withoutControls(text).toUtf8());
}

std::function<void(const QByteArray &)> makeLogPrinter()
{
    return [log = std::make_shared<PlainStream>()](const QByteArray &bytes) {
        std::fputs(qUtf8Printable(log->add(bytes)), stderr);
    };
}

void printJson(const Json &json, int indent)
{
    QByteArray text = QByteArray::fromStdString(json.dump(indent, ' ', false, Json::error_handler_t::replace));
    // JSON lets the C1 controls stand bare, and a terminal would obey them.
    for (char32_t control = 0x80; control < 0xa0; ++control)
        text.replace(QString(QChar(control)).toUtf8(), "\\u00" + QByteArray::number(control, 16));
    printLine(stdout, text);
}

ExitStatus printFailure(const Failure &failure)
{
    printNote("cloister: "_L1 + failure.text());
    return Failed;
}

QString formatTable(const QList<QStringList> &rows)
{
    QList<qsizetype> widths(rows.value(0).size());
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < widths.size(); ++column)
            widths[column] = std::max(widths[column], row.value(column).size());
    }
    QString text;
    for (const QStringList &row : rows) {
        QString line;
        for (qsizetype column = 0; column < widths.size(); ++column)
            line += row.value(column).simplified().leftJustified(widths[column] + 2);
        text += "  "_L1 + line.trimmed() + u'\n';
    }
    return text;
}

void waitUntil(const std::function<bool()> &isDone)
{
    while (!isDone()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void fetch(const QList<Feed *> &feeds)
{
    resultOf(fetchAll(feeds, qApp));
}

Result<std::unique_ptr<Cluster>> openCluster(const Sites &sites, const QString &site)
{
    const auto resolved = sites.resolve(site);
    if (!resolved)
        return fail(resolved.error());
    auto cluster = std::make_unique<Cluster>(*resolved, sites);
    QObject::connect(cluster.get(), &Cluster::storedFileFailed, cluster.get(),
                     [](const Failure &why) { printFailure(why); });
    cluster->open(promptOnTerminal);
    waitUntil([&cluster] { return cluster->state() != Cluster::State::Connecting; });
    if (const auto failure = cluster->failure())
        return fail(*failure);
    if (const auto warning = cluster->policy().warning())
        printNote(warning->text());
    return cluster;
}

} // namespace cloister::cli
