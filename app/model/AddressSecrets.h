#pragma once

#include <QMap>
#include <QStringList>

namespace cloister {

// Takes the passwords and tokens out of the addresses of channels and indexes, so that no script or command holds one.
class AddressSecrets
{
public:
    // Gives the text back without the "user:password@" of its addresses.
    QString takeLogins(const QString &text);
    // The same, and without a token in the path, "/t/TOKEN". Only conda gives that a meaning.
    QString takeLoginsAndTokens(const QString &text);

    QStringList hostsWithLogins() const { return m_logins.keys(); }
    QStringList channelsWithTokens() const { return m_tokens.keys(); }
    // The tools keep one login for each host. Empty unless a host was given two.
    QString hostWithTwoLogins() const { return m_hostWithTwoLogins; }

    // The input of resources/scripts/use-secrets.sh.
    QByteArray lines() const;

private:
    struct Login
    {
        QString user;
        QString password;

        bool operator==(const Login &) const = default;
    };

    QMap<QString, Login> m_logins;   // By host
    QMap<QString, QString> m_tokens; // By channel
    QStringList m_sites;             // Such as "https://host:8443"
    QString m_hostWithTwoLogins;
};

QString withoutCredentials(const QString &text);

} // namespace cloister
