#include "base/Text.h"
#include "cluster/software/PoplarCheck.h"
#include "tools/software/Poplar.h"

#include <QCryptographicHash>
#include <QDir>

namespace cloister {

namespace {

PoplarTarball demoTarball()
{
    const QString name = "poplar_sdk-ubuntu_20_04-3.4.0+1507-69d9d03fd8";
    return {.path = name + ".tar.gz"_L1,
            .size = 310 * MiB,
            .sha256 = QString(64, u'0'),
            .folderName = name,
            .build = PoplarBuild::fromName(name),
            .unpackedSize = 700 * MiB,
            .fileCount = 9000,
            .wheels = {"poptorch-3.4.0-cp38-cp38-linux_x86_64.whl",
                       "tensorflow-2.6.3+gc3.4.0+amd_znver1-cp38-cp38-linux_x86_64.whl"},
            .isMadeUp = true};
}

Result<PoplarTarball> inspectTarball(const QString &path, const tar::IsUnwanted &isUnwanted)
{
    const QFileInfo facts(path);
    if (!facts.isFile())
        return fail(
            {"tarball",
             (facts.exists() ? Tr::tr("%1 is not a file.") : Tr::tr("%1 does not exist on this computer.")).arg(path)});
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail({"tarball", Tr::tr("%1 could not be read.").arg(path), file.errorString()});

    auto tarball = tar::listEntries(path, isUnwanted).and_then([&facts](const QList<tar::Entry> &entries) {
        return poplar::withContents({.path = facts.absoluteFilePath(), .size = facts.size()}, entries);
    });
    if (!tarball)
        return fail({"tarball", Tr::tr("%1 is refused. %2").arg(facts.fileName(), tarball.error().message),
                     tarball.error().detail, Tr::tr("Download it again from %1.").arg(poplarDownloads)});
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (QByteArray piece; !isUnwanted() && !(piece = file.read(MiB)).isEmpty();)
        hash.addData(piece);
    tarball->sha256 = QString::fromLatin1(hash.result().toHex());
    return tarball;
}

} // namespace

Async<PoplarTarball> readPoplarTarball(const QString &path, const Site &site, QObject *context)
{
    if (site.isSimulated() && path == madeUpTarball)
        return answerSoon<PoplarTarball>(context, demoTarball());
    const auto isUnwanted = std::make_shared<std::atomic_bool>();
    QObject::connect(context, &QObject::destroyed, context, [isUnwanted] { *isUnwanted = true; });
    const QString file = path.startsWith("~/"_L1) ? QDir::home().filePath(path.sliced(2)) : path;
    // Not on a connection's threads, where it would hold up every answer for many seconds.
    return onThreadPool(context, [=] { return inspectTarball(file, [&] { return isUnwanted->load(); }); });
}

QString describeTarball(const PoplarTarball &tarball)
{
    const QString what = tarball.build.version.isEmpty()
                             ? tarball.folderName
                             : Tr::tr("Poplar %1 for %2").arg(tarball.build.version, systemTitle(tarball.build.system));
    return Tr::tr("%1. %2, and %3 unpacked.").arg(what, formatSize(tarball.size), formatSize(tarball.unpackedSize));
}

} // namespace cloister
