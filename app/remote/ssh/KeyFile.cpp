#include "remote/ssh/KeyFile.h"

#include "base/Text.h"
#include "base/Units.h"

#include <QFile>
#include <QtEndian>

#include <bit>

namespace cloister {

namespace {

QByteArray readSmallFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(64 * KiB) : QByteArray();
}

QByteArray takeSshString(QByteArray &bytes)
{
    const qsizetype size = bytes.size() < 4 ? 0 : qFromBigEndian<quint32>(bytes.constData());
    const QByteArray value = bytes.mid(4, size);
    bytes = bytes.mid(4 + size);
    return value;
}

} // namespace

// OpenSSH's own format starts with the cipher, two fields for the passphrase, a count and the public key, in the clear.
KeyFile inspectKeyFile(const QString &path)
{
    const QByteArray text = readSmallFile(path);
    KeyFile key{.encrypted = text.contains("ENCRYPTED"),
                .publicKey = QByteArray::fromBase64(readSmallFile(path + ".pub"_L1).split(' ').value(1))};
    if (text.startsWith("ssh-") || text.startsWith("ecdsa-") || text.startsWith("sk-"))
        key.publicKey = QByteArray::fromBase64(text.split(' ').value(1));
    if (!text.contains("BEGIN OPENSSH PRIVATE KEY"))
        return key;

    QByteArray body = QByteArray::fromBase64(text.mid(text.indexOf('\n'))).mid(sizeof "openssh-key-v1");
    key.encrypted = takeSshString(body) != "none";
    takeSshString(body);
    takeSshString(body);
    body = body.mid(4);
    key.publicKey = takeSshString(body);
    return key;
}

QStringList keyAlgorithms()
{
    return {"ssh-ed25519",         "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521", "rsa-sha2-512",        "rsa-sha2-256"};
}

// After the type come a certificate's nonce, the exponent and the modulus.
bool isShortRsaKey(QByteArray publicKey, qint64 requiredBits)
{
    const QByteArray type = takeSshString(publicKey);
    if (!type.startsWith("ssh-rsa"))
        return false;
    if (type != "ssh-rsa")
        takeSshString(publicKey);
    takeSshString(publicKey);
    const QByteArray modulus = takeSshString(publicKey);
    return modulus.isEmpty() || (8 * modulus.size()) - std::countl_zero(static_cast<quint8>(modulus[0])) < requiredBits;
}

} // namespace cloister
