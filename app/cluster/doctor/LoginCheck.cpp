#include "cluster/doctor/LoginCheck.h"

#include "cluster/doctor/LoginFindings.h"

#include <QFuture>

namespace cloister {

QStringList LoginDialogue::questions() const
{
    QStringList texts;
    for (const Prompt &prompt : prompts) {
        for (const Prompt::Question &question : prompt.questions)
            texts << question.text.trimmed().section(u'\n', -1);
    }
    return texts;
}

LoginCheck::LoginCheck(SiteSession &session)
    : m_session(session)
{
}

Task<> LoginCheck::run(Prompter prompter)
{
    if (m_session.site().access != Site::Access::Ssh) {
        co_await logIn(prompter);
        if (!m_session.isOnline())
            emit found(Finding::of(tr("Login"), m_session.failure()));
        co_return;
    }

    // Not on the connection's thread for parsing, where a slow name server would hold up the dashboard.
    const RouteCheck check = co_await onThreadPool(this, std::bind_front(checkRoute, m_session.site().destination));
    report(check.findings);
    if (!check.route)
        co_return;
    const SshRoute route = *check.route;
    m_sshUser = route.config.user;

    co_await logIn(prompter);
    const auto asked = m_dialogue ? std::optional(m_dialogue->questions()) : std::nullopt;
    report(co_await onThreadPool(this, std::bind_front(loginFindings, route, m_session.failure(), asked)));
}

Task<> LoginCheck::logIn(Prompter prompter)
{
    if (m_session.isOnline())
        co_return;
    m_dialogue.emplace();
    m_session.open(
        [guard = QPointer(this), prompter](const Prompt &prompt, const std::function<void(const Answers &)> &reply) {
            if (guard && guard->m_dialogue)
                guard->m_dialogue->prompts << prompt;
            prompter(prompt, [guard, reply](const Answers &answers) {
                if (guard && guard->m_dialogue)
                    guard->m_dialogue->wasDeclined = !answers;
                reply(answers);
            });
        });
    co_await m_session.awaitLogin(this);
}

void LoginCheck::report(const QList<Finding> &findings)
{
    for (const Finding &finding : findings)
        emit found(finding);
}

} // namespace cloister
