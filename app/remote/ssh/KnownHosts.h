#pragma once

#include "remote/Connection.h"
#include "remote/ssh/SshConfig.h"

namespace cloister {

struct HostKey
{
    QByteArray blob; // SSH's wire format

    QString type() const;
    QString fingerprint() const;
};

// What known_hosts says of one host. libssh2's own reader accepts revoked keys, misses wildcards and rewrites the
// file, so this asks ssh-keygen and only ever appends.
class KnownHosts
{
public:
    static Result<KnownHosts> lookUp(const SshConfig &config);

    // Whether a @cert-authority line covers the host.
    bool hasAuthority() const { return m_hasAuthority; }
    QList<HostKey> trustedKeys() const;

    // Host key algorithms with the known ones first, so that a known host does not show a key of another type.
    QByteArray preferredAlgorithms() const;

    // Refuses a changed or revoked key. Asks about a new one, and records it.
    Result<void> verify(const HostKey &key, const QStringList &publishedFingerprints, const AskUser &askUser) const;

private:
    struct Entry
    {
        HostKey key;
        QString file;
        bool revoked = false;
        bool isForOtherPort = false;
    };

    Result<void> read(const QString &name);
    Result<void> confirmNew(const HostKey &key, const QStringList &publishedFingerprints, const AskUser &askUser) const;
    void append(const HostKey &key) const;

    SshConfig m_config;
    QList<Entry> m_entries;
    bool m_hasAuthority = false;
};

} // namespace cloister
