#pragma once

#include "remote/ssh/SshSession.h"

namespace cloister {

// Authenticates a session by the methods that the server and the user's settings share. Blocks.
class SshLogin
{
public:
    SshLogin(SshSession &session, SshConfig config, AskUser askUser);

    Result<void> run();

private:
    QStringList offeredMethods();
    void tryKeys();
    void tryAgent();
    void tryKeyFile(const QString &path);
    void offerKeyFile(const QString &path, const QString &certificate, const QByteArray &passphrase);
    QByteArray askPassphrase(const QString &path);
    void tryPassword();
    void tryKeyboardInteractive();

    void attempt(const std::function<int()> &call);
    // For a step that the server may hold up until the user acts elsewhere. `hint` stands in if it does not say so.
    void attemptWithNotice(const std::function<int()> &call, const QString &hint = {});
    void showNotice(const QString &hint);
    void takeBanner();
    Answers ask(Prompt prompt);
    bool isSettled() const;
    bool keysAreDone();
    Failure failure() const;

    static LIBSSH2_USERAUTH_KBDINT_RESPONSE_FUNC(answerChallenge);

    SshSession &m_session;
    SshConfig m_config;
    AskUser m_askUser;
    QByteArray m_user;
    QStringList m_offered;
    QList<QByteArray> m_triedKeys;
    QString m_notice; // Shown with the next prompt
    QString m_shownNotice;
    QString m_lostBecause;
    int m_promptCount = 0;
    int m_lastResult = 0;
    bool m_wasRefused = false; // Since the last prompt
    bool m_declined = false;
    bool m_hasBanner = false;
};

} // namespace cloister
