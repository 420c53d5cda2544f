#pragma once

#include <QByteArray>
#include <QStringList>

namespace cloister {

// What a key's file tells before its passphrase is asked for.
struct KeyFile
{
    bool encrypted = false;
    QByteArray publicKey; // Empty if it cannot be had without the passphrase

    // A public key starts with the length of its type's name, and then that name.
    bool isOnHardware() const { return publicKey.mid(4).startsWith("sk-"); }
};

KeyFile inspectKeyFile(const QString &path);

// The signature algorithms that the libssh2 client uses, for hosts' keys and the user's, best first.
QStringList keyAlgorithms();

// Whether a public key or a certificate is an RSA one of fewer than that many bits.
bool isShortRsaKey(QByteArray publicKey, qint64 requiredBits);

} // namespace cloister
