#pragma once

#include <QByteArray>
#include <QString>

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

} // namespace cloister
