#include "remote/ssh/SshLogin.h"

#include "base/Text.h"
#include "model/LoginNotices.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/SshWording.h"

#include <QFile>
#include <QScopeGuard>

#include <cstring>
#include <utility>

namespace cloister {

namespace {

constexpr int triesPerMethod = 3;
constexpr Seconds serverPatience = 180s;

QString serverText(const void *bytes, size_t size)
{
    return withoutControls(QString::fromUtf8(static_cast<const char *>(bytes), static_cast<qsizetype>(size)));
}

} // namespace

SshLogin::SshLogin(SshSession &session, SshConfig config, AskUser askUser)
    : m_session(session)
    , m_config(std::move(config))
    , m_askUser(std::move(askUser))
    , m_user(m_config.user.toUtf8())
{
}

Result<void> SshLogin::run()
{
    m_offered = offeredMethods();
    takeBanner();

    QHash<QString, int> triesLeft{{"publickey", 1}};
    if (!m_config.batchMode)
        triesLeft.insert({{"keyboard-interactive", triesPerMethod}, {"password", triesPerMethod}});
    while (!isSettled()) {
        const auto method = std::ranges::find_if(m_config.methods, [&](const QString &name) {
            return m_offered.contains(name) && triesLeft.value(name) > 0;
        });
        if (method == m_config.methods.end())
            break;
        --triesLeft[*method];

        const QStringList offeredBefore = m_offered;
        const int promptsBefore = m_promptCount;
        if (*method == u"publickey")
            tryKeys();
        else if (*method == u"password")
            tryPassword();
        else
            tryKeyboardInteractive();
        if (isSettled())
            break;

        // libssh2 reports an accepted first factor as a failure. It shows only in what the server asks for next.
        m_offered = offeredMethods();
        if (m_promptCount == promptsBefore) {
            triesLeft[*method] = 0;
        } else if (m_offered == offeredBefore && *method != u"publickey") {
            m_wasRefused = true;
            m_notice = (m_notice + u'\n' + tryAgainNotice()).trimmed();
        }
    }
    if (libssh2_userauth_authenticated(m_session.handle()) == 0)
        return fail(failure());
    return {};
}

QStringList SshLogin::offeredMethods()
{
    const char *methods = nullptr;
    attemptWithNotice([&] {
        methods = libssh2_userauth_list(m_session.handle(), m_user.constData(), static_cast<uint>(m_user.size()));
        return methods || libssh2_userauth_authenticated(m_session.handle()) != 0 ? 0 : m_session.lastError();
    });
    return methods ? QString::fromLatin1(methods).split(u',') : m_offered;
}

void SshLogin::tryKeys()
{
    tryAgent();
    for (const QString &path : std::as_const(m_config.identityFiles)) {
        if (QFile::exists(path) && !keysAreDone())
            tryKeyFile(path);
    }
}

// After a key is accepted as the first of two factors, the server stops offering keys.
bool SshLogin::keysAreDone()
{
    if (!isSettled() && m_lastResult == LIBSSH2_ERROR_PUBLICKEY_UNVERIFIED)
        m_offered = offeredMethods();
    return isSettled() || !m_offered.contains(u"publickey");
}

void SshLogin::tryAgent()
{
    if (m_config.agentSocket.isEmpty())
        return;
    LIBSSH2_AGENT *agent = libssh2_agent_init(m_session.handle());
    const auto release = qScopeGuard([agent] { libssh2_agent_free(agent); });
    libssh2_agent_set_identity_path(agent, QFile::encodeName(m_config.agentSocket).constData());
    if (libssh2_agent_connect(agent) != 0 || libssh2_agent_list_identities(agent) != 0)
        return;

    QList<QByteArray> configured;
    for (const QString &path : std::as_const(m_config.identityFiles))
        configured << inspectKeyFile(path).publicKey;

    // Keys named in the settings go first, as servers allow only a few tries.
    for (const bool wantConfigured : {true, false}) {
        libssh2_agent_publickey *key = nullptr;
        while (!keysAreDone() && libssh2_agent_get_identity(agent, &key, key) == 0) {
            const QByteArray blob(reinterpret_cast<const char *>(key->blob), static_cast<qsizetype>(key->blob_len));
            if (configured.contains(blob) != wantConfigured || (!wantConfigured && m_config.identitiesOnly))
                continue;
            m_triedKeys << blob;
            attempt([&] { return libssh2_agent_userauth(agent, m_user.constData(), key); });
        }
    }
}

void SshLogin::offerKeyFile(const QString &path, const QString &certificate, const QByteArray &passphrase)
{
    const QByteArray privatePath = QFile::encodeName(path);
    const QByteArray publicPath = QFile::encodeName(certificate);
    attempt([&] {
        return libssh2_userauth_publickey_fromfile_ex(
            m_session.handle(), m_user.constData(), static_cast<uint>(m_user.size()),
            certificate.isEmpty() ? nullptr : publicPath.constData(), privatePath.constData(), passphrase.constData());
    });
}

QByteArray SshLogin::askPassphrase(const QString &path)
{
    const Answers answers =
        ask({.instructions = Tr::tr("Leave it empty to skip this key."),
             .questions = {{.text = Tr::tr("Enter passphrase for key %1:").arg(path), .isPassword = true}}});
    return answers.value_or(QStringList()).value(0).toUtf8();
}

void SshLogin::tryKeyFile(const QString &path)
{
    const KeyFile key = inspectKeyFile(path);
    const bool refusedAlready = m_triedKeys.contains(key.publicKey);
    QStringList certificates = m_config.certificateFiles + QStringList{path + "-cert.pub"_L1};
    certificates.removeIf([](const QString &file) { return !QFile::exists(file); });
    if ((refusedAlready && certificates.isEmpty()) || (key.encrypted && m_config.batchMode))
        return;

    for (int round = 0; round < (key.encrypted ? triesPerMethod : 1); ++round) {
        const QByteArray passphrase = key.encrypted ? askPassphrase(path) : QByteArray();
        if (key.encrypted && passphrase.isEmpty())
            return;
        if (!refusedAlready)
            offerKeyFile(path, {}, passphrase);
        if (!refusedAlready && m_lastResult == LIBSSH2_ERROR_FILE) {
            if (key.encrypted)
                m_notice = Tr::tr("That passphrase did not unlock the key.");
            continue;
        }
        for (const QString &certificate : std::as_const(certificates)) {
            if (!keysAreDone())
                offerKeyFile(path, certificate, passphrase);
        }
        return;
    }
}

void SshLogin::tryPassword()
{
    const Answers answers =
        ask({.questions = {{.text = Tr::tr("Password for %1:").arg(m_config.login()), .isPassword = true}}});
    if (!answers)
        return;
    const QByteArray password = answers->value(0).toUtf8();
    attempt([&] {
        return libssh2_userauth_password_ex(m_session.handle(), m_user.constData(), static_cast<uint>(m_user.size()),
                                            password.constData(), static_cast<uint>(password.size()), nullptr);
    });
}

void SshLogin::tryKeyboardInteractive()
{
    m_session.login = this;
    const auto call = [this] {
        return libssh2_userauth_keyboard_interactive_ex(m_session.handle(), m_user.constData(),
                                                        static_cast<uint>(m_user.size()), &SshLogin::answerChallenge);
    };
    attemptWithNotice(call, Tr::tr("The server is waiting. If it sent a push to your phone, approve it."));
}

// The macro names the parameters.
LIBSSH2_USERAUTH_KBDINT_RESPONSE_FUNC(SshLogin::answerChallenge)
{
    SshLogin *login = static_cast<SshSession *>(*abstract)->login;
    Prompt prompt{.instructions = (serverText(name, static_cast<size_t>(name_len)) + u'\n'
                                   + serverText(instruction, static_cast<size_t>(instruction_len)))
                                      .trimmed()};
    for (int i = 0; i < num_prompts; ++i)
        prompt.questions << Prompt::Question{serverText(prompts[i].text, prompts[i].length), prompts[i].echo != 0};
    if (num_prompts == 0) {
        login->m_notice = (login->m_notice + u'\n' + prompt.instructions).trimmed();
        return;
    }

    const Answers answers = login->ask(prompt);
    if (!answers) {
        // libssh2 would send empty answers, which the server would count as a wrong password.
        login->m_session.abandon();
        return;
    }
    for (int i = 0; i < num_prompts; ++i) {
        const QByteArray answer = answers->value(i).toUtf8();
        responses[i].text = strdup(answer.constData()); // libssh2 frees it
        responses[i].length = static_cast<uint>(std::strlen(answer.constData()));
    }
}

void SshLogin::attempt(const std::function<int()> &call)
{
    m_lastResult = m_session.complete(call, serverPatience);
    if (isFatalSshError(m_lastResult) || m_session.hasEnded())
        m_lostBecause = m_session.lastErrorText();
}

void SshLogin::attemptWithNotice(const std::function<int()> &call, const QString &hint)
{
    attempt([&] {
        const int result = call();
        if (result == LIBSSH2_ERROR_EAGAIN && !m_declined && m_session.staysQuietFor(quietBeforeNotice))
            showNotice(hint);
        return result;
    });
}

void SshLogin::showNotice(const QString &hint)
{
    takeBanner();
    // After an answer, the pause may be only the penalty for a wrong one.
    const QString text = (m_notice + u'\n' + (m_promptCount == 0 ? hint : QString())).trimmed();
    if (text.isEmpty() || std::exchange(m_shownNotice, text) == text)
        return;
    m_declined = !m_askUser({.host = m_config.login(), .instructions = text});
    if (m_declined)
        m_session.abandon();
}

void SshLogin::takeBanner()
{
    char *banner = nullptr;
    if (m_hasBanner || libssh2_userauth_banner(m_session.handle(), &banner) != 0 || !banner)
        return;
    m_hasBanner = true;
    m_notice = (m_notice + u'\n' + serverText(banner, std::strlen(banner))).trimmed();
}

Answers SshLogin::ask(Prompt prompt)
{
    prompt.host = m_config.login();
    prompt.instructions = (std::exchange(m_notice, {}) + u'\n' + prompt.instructions).trimmed();
    prompt.isRetry = std::exchange(m_wasRefused, false);
    ++m_promptCount;
    const Answers answers = m_declined ? Answers() : m_askUser(prompt);
    m_declined = !answers;
    return answers;
}

bool SshLogin::isSettled() const
{
    return m_declined || !m_lostBecause.isEmpty() || libssh2_userauth_authenticated(m_session.handle()) != 0;
}

Failure SshLogin::failure() const
{
    if (m_declined)
        return ssh::loginCancelled(m_config.login());
    // A link that drops before anything was offered says nothing about the login.
    if (!m_lostBecause.isEmpty() && m_offered.isEmpty())
        return ssh::noSession(m_config.hostName, m_lostBecause);
    if (!m_lostBecause.isEmpty())
        return ssh::loginCutShort(m_config.hostName, m_lostBecause);
    const QString accepted = Tr::tr("It accepts: %1.").arg(m_offered.join(", "_L1));
    return ssh::loginRefused(m_config.hostName, m_config.user, (excerpt(m_notice) + u'\n' + accepted).trimmed());
}

} // namespace cloister
