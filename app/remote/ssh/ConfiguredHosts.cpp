#include "remote/ssh/ConfiguredHosts.h"

#include "base/Text.h"
#include "remote/ssh/SshConfig.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace cloister {

namespace {

QStringList filesMatching(const QString &pattern, const QString &home)
{
    const QFileInfo path(
        QDir(home + "/.ssh"_L1).filePath(pattern.startsWith("~/"_L1) ? home + pattern.sliced(1) : pattern));
    QStringList files;
    for (const QFileInfo &file :
         path.dir().entryInfoList({path.fileName()}, QDir::Files | QDir::CaseSensitive, QDir::Name))
        files << file.filePath();
    return files;
}

QStringList hostsInFile(const QString &path, const QString &home, QStringList &read)
{
    static const QRegularExpression setting(R"(\A\s*(\w+)[\s=]+(.*?)(\s#.*)?\z)");
    static const QRegularExpression noLogin(R"([*?!]|\A-|(\A|\.)(github|gitlab|bitbucket|codeberg)\.)");
    QFile file(path);
    if (read.contains(QFileInfo(path).canonicalFilePath()) || !file.open(QIODevice::ReadOnly))
        return {};
    read << QFileInfo(path).canonicalFilePath();

    QStringList hosts;
    QStringList block;
    for (const QString &line : decodeText(file.read(MiB)).split(u'\n')) {
        const QRegularExpressionMatch match = setting.match(line);
        const QString keyword = match.captured(1).toLower();
        const QStringList values = QProcess::splitCommand(match.captured(2));
        if (keyword == u"host" || keyword == u"match") {
            block = keyword == u"host" ? values : QStringList();
            hosts << block;
        } else if (keyword == u"include") {
            for (const QString &pattern : values) {
                for (const QString &included : filesMatching(pattern, home))
                    hosts << hostsInFile(included, home, read);
            }
        } else if ((keyword == u"user" && values.value(0) == u"git")
                   || (keyword == u"proxycommand" && values.contains(u"proxy")
                       && line.contains("cloister"_L1, Qt::CaseInsensitive))) {
            hosts.removeIf([&block](const QString &host) { return block.contains(host); });
        }
    }
    hosts.removeIf([](const QString &host) { return host.contains(noLogin); });
    return hosts;
}

} // namespace

QStringList configuredHosts()
{
    QStringList read;
    return distinct(hostsInFile(sshHome() + "/.ssh/config"_L1, sshHome(), read));
}

} // namespace cloister
