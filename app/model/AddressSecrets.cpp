#include "model/AddressSecrets.h"

#include "model/Text.h"

#include <QRegularExpression>
#include <QUrl>

namespace cloister {

namespace {

QString hostOfSite(const QString &site)
{
    return QUrl(site).host();
}

// Quoted only where it must be, since Python before 3.11 and curl before 7.84 take the quotes as part of the word.
QString netrcWord(QString word)
{
    static const QRegularExpression plain(R"(\A[^\s"#\\][^\s\\]*\z)");
    if (plain.match(word).hasMatch())
        return word;
    return u'"' + word.replace(u'\\', R"(\\)"_L1).replace(u'"', R"(\")"_L1).replace(u'\n', R"(\n)"_L1) + u'"';
}

} // namespace

QString AddressSecrets::takeLogins(const QString &text)
{
    static const QRegularExpression address(R"(\b((?:https?|ftp)://)([^/\s]+)@([^/\s@?#]+))",
                                            QRegularExpression::CaseInsensitiveOption);
    const auto decoded = [](const QString &part) { return QUrl::fromPercentEncoding(part.toUtf8()); };
    for (const QRegularExpressionMatch &match : address.globalMatch(text)) {
        const QString site = match.captured(1) + match.captured(3);
        const QString host = hostOfSite(site);
        const Login login{decoded(match.captured(2).section(u':', 0, 0)), decoded(match.captured(2).section(u':', 1))};
        if (m_logins.value(host, login) != login)
            m_hostWithTwoLogins = host;
        m_logins.insert(host, login);
        if (!m_sites.contains(site))
            m_sites << site;
    }
    return QString(text).replace(address, R"(\1\3)"_L1);
}

QString AddressSecrets::takeLoginsAndTokens(const QString &text)
{
    static const QRegularExpression address(R"(\b(https?://\S+?)/t/([A-Za-z0-9-]+)([^\s:]*))");
    QString rest = takeLogins(text);
    for (const QRegularExpressionMatch &match : address.globalMatch(rest))
        m_tokens.insert(match.captured(1) + match.captured(3), match.captured(2));
    return rest.replace(address, R"(\1\3)"_L1);
}

QByteArray AddressSecrets::lines() const
{
    const auto encoded = [](const QString &part) { return QString::fromLatin1(QUrl::toPercentEncoding(part)); };
    QString text;
    for (const auto &[host, login] : m_logins.asKeyValueRange())
        text +=
            u"logins machine %1 login %2 password %3\n"_s.arg(host, netrcWord(login.user), netrcWord(login.password));
    for (const QString &site : m_sites) {
        const Login login = m_logins[hostOfSite(site)];
        text += u"git %1://%2:%3@%4\n"_s.arg(site.section("://"_L1, 0, 0), encoded(login.user), encoded(login.password),
                                             site.section("://"_L1, 1));
    }
    for (const auto &[channel, token] : m_tokens.asKeyValueRange())
        text += u"%1.token %2\n"_s.arg(encoded(channel), token);
    return text.toUtf8();
}

QString withoutCredentials(const QString &text)
{
    return AddressSecrets().takeLoginsAndTokens(text);
}

} // namespace cloister
