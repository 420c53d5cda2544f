#pragma once

#include "cluster/doctor/Finding.h"
#include "cluster/session/Session.h"

namespace cloister {

// What the user was asked during a login. It holds no answer.
struct LoginDialogue
{
    QList<Prompt> prompts;
    bool wasDeclined = false;

    QStringList questions() const;
};

// Logs in once, unless the site is online, and reports each step up to the one that failed.
class LoginCheck : public QObject
{
    Q_OBJECT

public:
    explicit LoginCheck(Session &session);

    Task<> run(Prompter prompter);

    // Nothing if no login was tried.
    const std::optional<LoginDialogue> &dialogue() const { return m_dialogue; }
    // The name that SSH gives the server. Empty for a site that is not reached in that way.
    QString sshUser() const { return m_sshUser; }

signals:
    void found(const cloister::Finding &finding);

private:
    Task<> logIn(Prompter prompter);
    void report(const QList<Finding> &findings);

    Session &m_session;
    std::optional<LoginDialogue> m_dialogue;
    QString m_sshUser;
};

} // namespace cloister
