#include "remote/ssh/KnownHosts.h"

#include "base/Text.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/SshWording.h"
#include "remote/system/LocalTools.h"

#include <QDir>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QtEndian>

#include <array>

namespace cloister {

namespace {

QByteArray hashedName(const QByteArray &name)
{
    std::array<quint32, 5> random{};
    QRandomGenerator::system()->fillRange(random.data(), random.size());
    const QByteArray salt(reinterpret_cast<const char *>(random.data()), sizeof random);
    const QByteArray hash = QMessageAuthenticationCode::hash(name, salt, QCryptographicHash::Sha1);
    return "|1|" + salt.toBase64() + '|' + hash.toBase64();
}

} // namespace

QString HostKey::type() const
{
    if (blob.size() < 4)
        return {};
    return QString::fromLatin1(blob.mid(4, qFromBigEndian<quint32>(blob.constData())));
}

QString HostKey::fingerprint() const
{
    const QByteArray hash = QCryptographicHash::hash(blob, QCryptographicHash::Sha256);
    return "SHA256:"_L1 + QString::fromLatin1(hash.toBase64(QByteArray::OmitTrailingEquals));
}

Result<KnownHosts> KnownHosts::lookUp(const SshConfig &config)
{
    KnownHosts known;
    known.m_config = config;
    Result<void> found = known.read(config.knownHostsName());
    // As in OpenSSH, a key that is known for the usual port is good for any other.
    if (found && known.m_entries.isEmpty() && config.hostKeyAlias.isEmpty() && config.port != 22)
        found = known.read(config.hostName);
    return found.map([&known] { return known; });
}

QList<HostKey> KnownHosts::trustedKeys() const
{
    QList<HostKey> keys;
    for (const Entry &entry : m_entries) {
        if (!entry.revoked)
            keys << entry.key;
    }
    return keys;
}

Result<void> KnownHosts::read(const QString &name)
{
    for (const QString &file : m_config.userKnownHosts + m_config.globalKnownHosts) {
        if (!QFileInfo(file).isFile())
            continue;
        const Output found = runLocalTool("ssh-keygen", {"-F", name, "-f", file});
        // 1 is "not found". After any other failure, a changed key would pass for a new one.
        if (found.exit.kind != Exit::Kind::Exited || found.exit.status > 1)
            return fail(failureOf("ssh-keygen", found));
        for (const QString &line : found.standardOutput.split(u'\n', Qt::SkipEmptyParts)) {
            const QStringList words = splitWords(line);
            const bool revoked = words.value(0) == u"@revoked";
            const bool isAuthority = words.value(0) == u"@cert-authority";
            m_hasAuthority |= isAuthority;
            if (words.size() < 3 || line.startsWith(u'#') || isAuthority)
                continue;
            const HostKey key{QByteArray::fromBase64(words.value(revoked ? 3 : 2).toLatin1())};
            m_entries << Entry{key, file, revoked, name != m_config.knownHostsName()};
        }
    }
    return {};
}

QByteArray KnownHosts::preferredAlgorithms() const
{
    QStringList algorithms = keyAlgorithms();
    std::ranges::stable_partition(algorithms, [this](const QString &algorithm) {
        const QString type = algorithm.startsWith("rsa-"_L1) ? u"ssh-rsa"_s : algorithm;
        return std::ranges::any_of(m_entries,
                                   [&](const Entry &entry) { return !entry.revoked && entry.key.type() == type; });
    });
    return algorithms.join(u',').toLatin1();
}

Result<void> KnownHosts::verify(const HostKey &key, const QStringList &publishedFingerprints,
                                const AskUser &askUser) const
{
    const QString shown = Tr::tr("It now shows the %1 key %2.").arg(key.type(), key.fingerprint());
    const Entry *other = nullptr;
    bool matched = false;
    for (const Entry &entry : m_entries) {
        if (entry.revoked && entry.key.blob == key.blob) {
            return fail(loginFailure(Failure::Kind::UntrustedHostKey,
                                     Tr::tr("The key of %1 is revoked in %2.").arg(m_config.hostName, entry.file),
                                     shown, Tr::tr("Tell the site's help desk.")));
        }
        matched |= entry.key.blob == key.blob;
        if (!entry.revoked && !entry.isForOtherPort)
            other = &entry;
    }
    if (matched)
        return {};
    // Login nodes that share a name may each have a key, and then the site publishes them all.
    if (other && !publishedFingerprints.contains(key.fingerprint())) {
        const QString forget = shellJoin({"ssh-keygen", "-R", m_config.knownHostsName(), "-f", other->file});
        return fail(ssh::keyChanged(m_config.hostName, shown, forget));
    }
    return confirmNew(key, publishedFingerprints, askUser);
}

Result<void> KnownHosts::confirmNew(const HostKey &key, const QStringList &publishedFingerprints,
                                    const AskUser &askUser) const
{
    static const QStringList acceptWithoutAsking{"accept-new", "false", "no", "off"};
    const QString shown = Tr::tr("Its %1 key has the fingerprint\n%2").arg(key.type(), key.fingerprint());
    const bool hasOtherKey =
        std::ranges::any_of(m_entries, [](const Entry &entry) { return !entry.revoked && !entry.isForOtherPort; });
    if (hasOtherKey || !acceptWithoutAsking.contains(m_config.strictHostKeyChecking)) {
        const QString text =
            hasOtherKey ? Tr::tr("You know %1 by another key, so this may be another of its login nodes. %2\n%3")
                        : Tr::tr("You have not connected to %1 before. %2\n%3");
        const Prompt prompt{.kind = Prompt::Kind::NewHost,
                            .host = m_config.hostName,
                            .instructions =
                                text.arg(m_config.knownHostsName(), shown,
                                         ssh::compareWithPublished(key.fingerprint(), publishedFingerprints))};
        const bool mayAsk = m_config.strictHostKeyChecking != u"true" && !m_config.batchMode;
        if (!mayAsk || !askUser(prompt))
            return fail(ssh::keyNotAccepted(m_config.knownHostsName(), shown, mayAsk));
    }
    append(key);
    return {};
}

// As in OpenSSH, a file that cannot be written does not stop the login: the user is asked again next time.
void KnownHosts::append(const HostKey &key) const
{
    if (m_config.userKnownHosts.isEmpty())
        return;
    QFile file(m_config.userKnownHosts.first());
    QDir().mkdir(QFileInfo(file).path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!file.open(QIODevice::ReadWrite | QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
        return;
    const bool lastLineOpen = file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n";
    const QByteArray name = m_config.knownHostsName().toUtf8();
    file.write((lastLineOpen ? "\n" : "") + (m_config.hashKnownHosts ? hashedName(name) : name) + ' '
               + key.type().toLatin1() + ' ' + key.blob.toBase64() + '\n');
}

} // namespace cloister
