#include "Transfers.h"

#include <QProcess>

namespace cloister::test {

namespace {

const QString standInFolder = QStringLiteral("/usr/local/bin/");

// A transfer does not run in a login shell, so the site's own folder is not on its PATH.
void installStandIn(const QString &name, const QByteArray &script)
{
    shell(u"mountpoint -q %1 || mount -t tmpfs -o mode=755 tmpfs %1"_s.arg(standInFolder));
    writeFile(standInFolder + name,
              "#!/bin/bash\n" + script + "\nexec -a ${0##*/} /usr/bin/" + name.toUtf8() + " \"$@\"\n");
}

QByteArrayList recordsOf(const QString &folder, const QString &line)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start("bash", {"-c", line});
    QVERIFY2(process.waitForFinished(300'000) && process.exitCode() == 0, qPrintable(folder));
    QByteArrayList records = process.readAllStandardOutput().split('\0');
    records.removeLast();
    return records;
}

} // namespace

TransferRequest uploading(const QString &source, const QString &destination)
{
    return {.sources = {source.toUtf8()}, .destination = destination.toUtf8()};
}

TransferRequest downloading(const QString &source, const QString &destination)
{
    return {Transfer::Direction::Download, {source.toUtf8()}, destination.toUtf8()};
}

Transfer::State settle(const Transfer &transfer)
{
    waitUntil([&transfer] { return !transfer.isActive(); }, "the transfer");
    return transfer.state();
}

QString troubleOf(const Transfer &transfer)
{
    settle(transfer);
    QString lines;
    for (const FileConflict &conflict : transfer.report().conflicts)
        lines += displayName(conflict.name) + ": "_L1 + conflict.reason() + u'\n';
    for (const FileProblem &problem : transfer.report().problems)
        lines += displayName(problem.name) + ": "_L1 + problem.reason + u'\n';
    return (lines + transfer.report().failure.value_or(Failure()).text()).trimmed();
}

void verifyDone(const Transfer &transfer)
{
    QCOMPARE(troubleOf(transfer), "");
    QCOMPARE(transfer.state(), Transfer::State::Done);
}

TransferReport verifyCopied(Cluster &cluster, const TransferRequest &request)
{
    Transfer transfer(cluster, request);
    transfer.start();
    verifyDone(transfer);
    return transfer.report();
}

TreeFacts describeTree(const QString &folder)
{
    TreeFacts facts;
    const QByteArrayList records = recordsOf(
        folder, R"(find . -mindepth 1 -printf '%P\0%y %m %l' \( -type f -printf %T@ -o -true \) -printf '\0')");
    for (qsizetype at = 0; at < records.size(); at += 2)
        facts.insert(records[at], records[at + 1]);
    for (const QByteArray &line : recordsOf(folder, "find . -type f -exec /usr/bin/sha256sum -z {} +"))
        facts[line.sliced(line.indexOf("./") + 2)] += ' ' + line.first(16);
    return facts;
}

TransferGate::TransferGate(Point point)
{
    const QByteArray gate = switches.toUtf8() + "gate";
    const QByteArray wait = "{ touch " + gate + "-reached; while [ -e " + gate + " ]; do sleep 0.02; done; }";
    writeFile(switches + "gate"_L1, "");
    if (point == InsideLargeFile)
        installStandIn("dd", "[[ $* =~ (seek|skip)=([0-9]+) ]] && ((BASH_REMATCH[2] > 5 << 20)) && " + wait);
    else
        installStandIn(point == BeforeSmallFiles ? u"tar"_s : u"sha256sum"_s, wait);
}

TransferGate::~TransferGate()
{
    open();
    for (const char *name : {"dd", "tar", "sha256sum"})
        QFile::remove(standInFolder + QLatin1StringView(name));
    QFile::remove(switches + "gate-reached"_L1);
}

void TransferGate::waitForArrival() const
{
    waitUntil([] { return QFile::exists(switches + "gate-reached"_L1); }, "the transfer to reach the gate");
}

void TransferGate::open()
{
    QFile::remove(switches + "gate"_L1);
}

QScopeGuard<std::function<void()>> replaceTool(const QString &name, const QByteArray &script)
{
    installStandIn(name, script);
    return QScopeGuard<std::function<void()>>([name] { QFile::remove(standInFolder + name); });
}

} // namespace cloister::test
