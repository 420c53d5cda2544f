#include "remote/ssh/KnownHosts.h"

#include "model/Text.h"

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
    for (const QString &file : config.userKnownHosts + config.globalKnownHosts) {
        if (!QFileInfo(file).isFile())
            continue;
        const Output found = runOpenSshTool("ssh-keygen", {"-F", config.knownHostsName(), "-f", file});
        // 1 is "not found". After any other failure, a changed key would pass for a new one.
        if (found.exit.kind != Exit::Kind::Exited || found.exit.status > 1)
            return fail(failureOf("ssh-keygen", found));
        for (const QString &line : found.standardOutput.split(u'\n', Qt::SkipEmptyParts)) {
            const QStringList words = splitWords(line);
            const bool revoked = words.value(0) == u"@revoked";
            if (words.size() < 3 || line.startsWith(u'#') || words.first() == u"@cert-authority")
                continue;
            known.m_entries << Entry{{QByteArray::fromBase64(words.value(revoked ? 3 : 2).toLatin1())}, file, revoked};
        }
    }
    return known;
}

QByteArray KnownHosts::preferredAlgorithms() const
{
    QStringList algorithms{"ssh-ed25519",         "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384",
                           "ecdsa-sha2-nistp521", "rsa-sha2-512",        "rsa-sha2-256"};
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
            return fail({.source = "host key",
                         .message = Tr::tr("The key of %1 is revoked in %2.").arg(m_config.hostName, entry.file),
                         .detail = shown,
                         .advice = Tr::tr("Tell the site's help desk.")});
        }
        matched |= entry.key.blob == key.blob;
        if (!entry.revoked)
            other = &entry;
    }
    if (matched)
        return {};
    if (other) {
        const QString forget = shellJoin({"ssh-keygen", "-R", m_config.knownHostsName(), "-f", other->file});
        return fail(
            {.source = "host key",
             .message = Tr::tr("The host key of %1 has changed, so Cloister did not log in.").arg(m_config.hostName),
             .detail = shown,
             .advice = Tr::tr("Someone may be intercepting the connection. If the site confirms the new key, "
                              "forget the old one with: %1")
                           .arg(forget)});
    }
    return confirmNew(key, publishedFingerprints, askUser);
}

Result<void> KnownHosts::confirmNew(const HostKey &key, const QStringList &publishedFingerprints,
                                    const AskUser &askUser) const
{
    static const QStringList acceptWithoutAsking{"accept-new", "false", "no", "off"};
    const QString shown = Tr::tr("Its %1 key has the fingerprint\n%2").arg(key.type(), key.fingerprint());
    if (!acceptWithoutAsking.contains(m_config.strictHostKeyChecking)) {
        QString verdict = Tr::tr("Compare it with the one that the site publishes.");
        if (publishedFingerprints.contains(key.fingerprint()))
            verdict = Tr::tr("This matches a fingerprint that the site publishes.");
        else if (!publishedFingerprints.isEmpty())
            verdict = Tr::tr("WARNING: this is NOT one of the fingerprints that the site publishes.");

        const Prompt prompt{
            .kind = Prompt::Kind::NewHost,
            .host = m_config.hostName,
            .instructions =
                Tr::tr("You have not connected to %1 before. %2\n%3").arg(m_config.knownHostsName(), shown, verdict)};
        const bool mayAsk = m_config.strictHostKeyChecking == u"ask" && !m_config.batchMode;
        if (!mayAsk || !askUser(prompt)) {
            return fail(
                {.source = "host key",
                 .message =
                     Tr::tr("%1 is not a known host, and its key was not accepted.").arg(m_config.knownHostsName()),
                 .detail = shown,
                 .advice = mayAsk ? QString() : Tr::tr("Your SSH settings forbid asking about new hosts.")});
        }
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
