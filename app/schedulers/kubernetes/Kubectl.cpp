#include "schedulers/kubernetes/Kubectl.h"

#include "base/Text.h"
#include "tools/Sections.h"

#include <QRegularExpression>

namespace cloister::kube {

namespace {

constexpr auto requestLimit = "--request-timeout=45s"_L1;

// The tool repeats each failed try of its discovery in log lines, before it says what is wrong.
QString withoutLogLines(const QString &errors)
{
    static const QRegularExpression logLine(R"(^(?:[EWI]\d{4} |Warning: ).*\n?)", QRegularExpression::MultilineOption);
    const QString rest = QString(errors).remove(logLine);
    return rest.trimmed().isEmpty() ? errors : rest;
}

std::optional<Failure> missingPermission(const QString &errors)
{
    static const QRegularExpression refusal(
        R"re(cannot (\w+) resource \\?"([^"\\]+)\\?" in API group \\?"([^"\\]*)\\?"(?: in the namespace \\?"([^"\\]+))?)re");
    const QRegularExpressionMatch match = refusal.match(errors);
    if (!match.hasMatch())
        return std::nullopt;
    const QString resource = match.captured(2) + (match.capturedLength(3) > 0 ? u'.' + match.captured(3) : QString());
    const QString where = match.hasCaptured(4) ? Tr::tr("in %1").arg(match.captured(4)) : Tr::tr("across the cluster");
    return Failure{.source = "access to "_L1 + resource,
                   .message = Tr::tr("You don't have permission to %1 %2 %3.").arg(match.captured(1), resource, where),
                   .advice = Tr::tr("An administrator can grant it."),
                   .kind = Failure::Kind::MissingPermission};
}

Result<Login> readLogin(const KubeRules &rules, const Output &output)
{
    const QHash<QString, QString> sections = splitSections(output.standardOutput);
    Login login{.tool = sections.value("tool", "kubectl").trimmed(),
                .searchPath = sections["path"].trimmed(),
                .context = sections["context"].trimmed(),
                .project = rules.project.isEmpty() ? sections["project"].trimmed() : rules.project,
                .user = sections["user"].trimmed(),
                .server = sections["server"].trimmed(),
                .apiVersions = splitWords(sections["versions"])};
    if (sections.contains("no-tool")) {
        return fail({.source = "kubectl",
                     .message = rules.tool.isEmpty() ? Tr::tr("Neither oc nor kubectl is on the PATH.")
                                                     : Tr::tr("%1 is not on the PATH.").arg(rules.tool),
                     .advice = Tr::tr("Install it and log in with it. Cloister uses that login.")});
    }
    if (sections.contains("no-context")) {
        const QStringList known = sections["no-context"].split(u'\n', Qt::SkipEmptyParts);
        return fail({.source = login.tool,
                     .message = rules.context.isEmpty()
                                    ? Tr::tr("%1 has no current context.").arg(login.tool)
                                    : Tr::tr("%1 has no context called “%2”.").arg(login.tool, excerpt(rules.context)),
                     .advice = known.isEmpty() ? Tr::tr("Log in first. On OpenShift, that is “oc login”.")
                                               : Tr::tr("It has: %1").arg(excerpt(known.join(", "_L1)))});
    }
    if (!output.exit.succeeded())
        return fail(explainFailure(login, output));
    if (login.project.isEmpty())
        login.project = "default";
    return login;
}

} // namespace

Query<Login> loginQuery(const KubeRules &rules, const QString &morePath)
{
    Command command = Command::fromScript("kube-login", {rules.tool, rules.context, morePath});
    // A login plug-in may be waiting for the user in a browser.
    command.timeLimit = 3min;
    return {command, std::bind_front(readLogin, rules)};
}

Command toolCommand(const Login &login, const QStringList &arguments)
{
    return {.program = login.tool,
            .arguments = QStringList{"--context="_L1 + login.context} + arguments,
            .environment = login.searchPath.isEmpty() ? QStringList() : QStringList{"PATH="_L1 + login.searchPath}};
}

Query<Listing> listQuery(const Login &login, const Request &request)
{
    QStringList arguments{"get", request.resource};
    if (request.scope == Request::Scope::AllProjects || request.scope == Request::Scope::Offered)
        arguments << "--all-namespaces";
    if (request.scope == Request::Scope::Project)
        arguments << "--namespace="_L1 + request.project;
    if (!request.selector.isEmpty())
        arguments << request.selector;
    arguments << "--output=json" << requestLimit;

    return {toolCommand(login, arguments), [login](const Output &output) -> Result<Listing> {
                if (output.exit.succeeded())
                    return parseObjects(output.standardOutput, login.tool).map([](const Objects &objects) {
                        return Listing{objects};
                    });
                const QString errors = withoutLogLines(output.standardError);
                if (errors.contains(u"(Forbidden)"))
                    return Listing{.hidden = explainFailure(login, output)};
                // The tool says the same when it could not ask which kinds there are, but then logs why.
                const bool isUnknownKind = errors.contains(u"doesn't have a resource type")
                                           && !output.standardError.contains(u"server API group list");
                if (isUnknownKind || errors.contains(u"(NotFound)"))
                    return Listing{.isServed = false};
                return fail(explainFailure(login, output));
            }};
}

Failure explainFailure(const Login &login, const Output &output)
{
    const QString errors = withoutLogLines(output.standardError);
    if (const auto permission = missingPermission(errors))
        return *permission;

    Failure failure = failureOf(login.tool, {.standardError = errors, .exit = output.exit});
    if (output.exit.kind != Exit::Kind::Exited)
        return failure;
    static const QRegularExpression unreachable(
        "Unable to connect|connection .*refused|no such host|i/o timeout|Timeout exceeded");
    if (output.standardError.contains(QRegularExpression("must be logged in|Unauthorized|provide credentials"))) {
        failure.message = Tr::tr("The cluster does not accept your login. It may have expired.");
        failure.advice = Tr::tr("Log in again in a terminal (on OpenShift, with “oc login”), then try again.");
    } else if (errors.contains(unreachable)) {
        failure.message = Tr::tr("The cluster of context “%1” cannot be reached.").arg(login.context);
        failure.advice = Tr::tr("It may need a VPN.");
    } else if (errors.contains(u"exceeded quota")) {
        failure.message = Tr::tr("That is more than the project's quota allows.");
    } else if (errors.contains(u"(AlreadyExists)")) {
        failure.message = Tr::tr("That name is already in use.");
    } else if (errors.contains(u"Error from server") || errors.contains(u" is invalid")) {
        failure.message = Tr::tr("The cluster refused.");
    }
    return failure;
}

// Not `apply`, which would change an object of the same name without a word.
Query<QString> createQuery(const Login &login, const QString &manifest, bool dryRun)
{
    Command create = toolCommand(login, {"create", "--filename=-", requestLimit});
    if (dryRun)
        create.arguments << "--dry-run=server";
    create.input = manifest.toUtf8();
    return changeQuery(login, create);
}

Query<QString> changeQuery(const Login &login, const Command &command)
{
    return {command, [login](const Output &output) -> Result<QString> {
                if (!output.exit.succeeded())
                    return fail(explainFailure(login, output));
                return QString(output.standardOutput + output.standardError).trimmed();
            }};
}

Query<void> mayForwardQuery(const Login &login)
{
    const Command ask = toolCommand(login, {"auth", "can-i", "create", "pods", "--subresource=portforward",
                                            "--namespace="_L1 + login.project, requestLimit});
    return {ask, [login](const Output &output) -> Result<void> {
                if (output.exit.succeeded())
                    return {};
                if (!output.standardOutput.startsWith("no"_L1))
                    return fail(explainFailure(login, output));
                return fail(
                    {.source = "access to pods/portforward",
                     .message = Tr::tr("You don't have permission to forward pods' ports in %1.").arg(login.project),
                     .advice = Tr::tr("An administrator can grant it."),
                     .kind = Failure::Kind::MissingPermission});
            }};
}

Command inPod(const Login &login, const Workload &workload, const Command &command)
{
    QStringList arguments{"exec", workload.pod, "--namespace="_L1 + workload.project,
                          "--container="_L1 + workload.container, "--stdin"};
    if (command.mode == Command::Mode::Terminal)
        arguments << "--tty";
    return command.runBy(toolCommand(login, arguments << "--"));
}

} // namespace cloister::kube
