#include "remote/openssh/OpenSshMessages.h"

#include "base/Text.h"
#include "remote/ssh/SshWording.h"

#include <QRegularExpression>

namespace cloister::openssh {

namespace {

QRegularExpressionMatch findLine(const QString &text, const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(text);
}

// Leaves the server's banner and instructions.
QString withoutChatter(const QString &printed)
{
    static const QRegularExpression chatter(
        R"(^(Warning: Permanently added|no such identity:|Permission denied, please try again)"
        R"(|Authenticated (to|using|with partial)).*\n?)",
        QRegularExpression::MultilineOption);
    return QString(printed).remove(chatter).trimmed();
}

// Through a proxy, ssh says the same when the proxy itself has failed, as a quiet jump host does on refusing a key.
bool closedBeforeGreeting(const QString &words, const SshConfig &config)
{
    const QString closed = R"(^((kex|ssh)_exchange_identification|banner exchange): .*(closed|reset|Broken pipe))";
    return config.proxyCommand.isEmpty() && findLine(words, closed).hasMatch();
}

QString fingerprintIn(const QString &text)
{
    return findLine(text, R"(SHA256:[A-Za-z0-9+/]+)").captured();
}

} // namespace

Prompt readPrompt(const Askpass::Request &request, const QString &printed, const SshConfig &config,
                  const QStringList &publishedFingerprints)
{
    const QString &text = request.text;
    Prompt prompt{.host = config.login(), .instructions = withoutChatter(printed)};
    const auto instruct = [&prompt](const QString &more) {
        prompt.instructions = (prompt.instructions + u'\n' + more).trimmed();
    };
    if (request.kind == u"none") {
        instruct(text);
        return prompt;
    }
    // Such as whether to add a key to the agent. The login goes on whatever the answer is.
    if (request.kind == u"confirm") {
        prompt.questions = {{text.trimmed() + " (yes/no)"_L1, true}};
        return prompt;
    }

    // ssh starts a server's own prompt with (user@host), so a server cannot pass one off as these.
    const auto login = findLine(text, R"(\A(?|\((\S+@\S+)\) |(\S+@\S+)'s (?=password)))");
    if (!login.hasMatch() && text.contains("(yes/no"_L1)) {
        const QString host = findLine(text, R"(host '([^' ]+))").captured(1);
        const bool isDestination = host == config.knownHostsName();
        prompt.kind = Prompt::Kind::NewHost;
        prompt.host = host.isEmpty() || isDestination ? config.hostName : host;
        instruct(text.left(text.lastIndexOf("Are you sure"_L1)).remove(" (<no hostip for proxy command>)"_L1));
        if (const QString fingerprint = fingerprintIn(text); !fingerprint.isEmpty())
            instruct(ssh::compareWithPublished(fingerprint, isDestination ? publishedFingerprints : QStringList()));
        return prompt;
    }

    if (login.hasMatch())
        prompt.host = login.captured(1);
    const bool isServers = login.hasMatch() && text.startsWith(u'(');
    // Older servers put PAM's messages in front of the question.
    const QString question = (isServers ? text.mid(login.capturedEnd()) : text).trimmed();
    instruct(question.section(u'\n', 0, -2));
    prompt.questions = {{question.section(u'\n', -1)}};
    return prompt;
}

Failure readFailure(const QString &printed, const SshConfig &config, bool hasAnswered)
{
    const QString words = withoutChatter(printed);
    const QString ending = excerpt(words.section(u'\n', -4));
    const QString shown = Tr::tr("It now shows the key %1.").arg(fingerprintIn(words));

    if (const auto revoked = findLine(words, R"(host key for (\S+) (is marked as|was) revoked)"); revoked.hasMatch())
        return loginFailure(Failure::Kind::UntrustedHostKey,
                            Tr::tr("The key of %1 is revoked.").arg(revoked.captured(1)), {},
                            Tr::tr("Tell the site's help desk."));
    if (const auto changed = findLine(words, R"([Hh]ost key for (\S+) has changed)"); changed.hasMatch()) {
        const QString file = findLine(words, R"(^Offending .*key in (.+):\d+$)").captured(1);
        return ssh::keyChanged(changed.captured(1), shown,
                               shellJoin({"ssh-keygen", "-R", changed.captured(1), "-f", file}));
    }
    if (words.contains("Host key verification failed"_L1))
        return loginFailure(Failure::Kind::UntrustedHostKey,
                            Tr::tr("A host key on the way to %1 was not accepted.").arg(config.hostName), ending);

    if (const auto denied = findLine(words, R"(^(\S+)@(\S+): Permission denied \((.*)\)\.$)"); denied.hasMatch()) {
        const QString accepted = Tr::tr("It accepts: %1.").arg(denied.captured(3).replace(u',', ", "_L1));
        return ssh::loginRefused(denied.captured(2), denied.captured(1),
                                 (excerpt(words.left(denied.capturedStart()).trimmed()) + u'\n' + accepted).trimmed());
    }
    if (const auto name = findLine(words, R"(^ssh: Could not resolve hostname (\S+): (.*))"); name.hasMatch())
        return ssh::unknownHost(name.captured(1), name.captured(2));
    if (const auto port = findLine(words, R"(^ssh: connect to host (\S+) port (\d+): (.*))"); port.hasMatch())
        return ssh::unreachable(port.captured(1), port.captured(2).toInt(), port.captured(3));
    if (const auto hop = findLine(words, R"(^channel \d+: open failed: (.*))"); hop.hasMatch())
        return loginFailure(Failure::Kind::NoConnection,
                            Tr::tr("A jump host could not connect onward to %1.").arg(config.hostName),
                            hop.captured(1));
    if (hasAnswered || words.contains("Too many authentication failures"_L1))
        return ssh::loginCutShort(config.hostName, ending);
    return closedBeforeGreeting(words, config) ? turnedAway(config.hostName, ending)
                                               : ssh::noSession(config.hostName, ending);
}

} // namespace cloister::openssh
