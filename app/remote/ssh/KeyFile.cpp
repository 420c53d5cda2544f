#include "remote/ssh/KeyFile.h"

#include "model/Text.h"
#include "model/Units.h"

#include <QFile>
#include <QtEndian>

namespace cloister {

namespace {

QByteArray readSmallFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(64 * KiB) : QByteArray();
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
    const auto takeString = [&body] {
        const qsizetype size = body.size() < 4 ? 0 : qFromBigEndian<quint32>(body.constData());
        const QByteArray value = body.mid(4, size);
        body = body.mid(4 + size);
        return value;
    };
    key.encrypted = takeString() != "none";
    takeString();
    takeString();
    body = body.mid(4);
    key.publicKey = takeString();
    return key;
}

} // namespace cloister
