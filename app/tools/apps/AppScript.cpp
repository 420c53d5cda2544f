#include "tools/apps/AppScript.h"

#include "base/Json.h"
#include "base/Text.h"
#include "tools/ScriptText.h"
#include "tools/apps/AppCheck.h"
#include "tools/software/SoftwareSetUp.h"

#include <QCryptographicHash>

namespace cloister::apps {

namespace {

constexpr auto startedMark = "Starting the app."_L1;

QString hereDocument(const QString &name, const QString &text)
{
    QString end = "END";
    while (text.split(u'\n').contains(end))
        end += u'_';
    return u"cat >\"$APP_DIR/%1\" <<'%2' || exit\n%3\n%2\n"_s.arg(name, end, text);
}

QString fieldLines(const App &app, const JobForm &form, const Identity &identity)
{
    const JobForm::Values values = form.appValues();
    QString lines;
    for (const AppField &field : app.fields) {
        const QString value = values.value(field.name, field.usual);
        lines += u"export %1=%2\n"_s.arg(field.name,
                                         field.isPath ? ShellPath::fromTyped(value, identity).word : shellQuote(value));
    }
    return lines;
}

std::optional<Seconds> idleLimit(const App &app, const JobForm &form)
{
    return app.isGraphical() && !AppPlace::fromKey(form.place).host.isEmpty() ? form.timeLimit() : std::nullopt;
}

// Apptainer may first have to fetch the image and convert it.
Seconds startLimit(const App &app, const JobForm &form)
{
    return app.startLimit + (isImageAddress(form.image) ? 30min : 0min);
}

// It has all that opening the app takes, so a Cloister that lacks the app's file can open it too.
QString aboutLines(const App &app, const JobForm &form)
{
    Json about{{"id", instanceId(form)}, {"title", app.name}, {"within", startLimit(app, form)}};
    if (app.isGraphical())
        about["graphical"] = true;
    else
        about.update({{"ready", app.readyPath}, {"open", app.openPath}});
    if (const auto limit = idleLimit(app, form))
        about["idle"] = *limit;
    return hereDocument("about", QString::fromStdString(about.dump()));
}

QString watchdogLines(const App &app, const JobForm &form)
{
    QString isUp = uR"([ -S "$APP_SOCKET" ])"_s;
    if (app.isGraphical())
        isUp = uR"([ -e "$APP_DIR/renderer" ])"_s;
    else if (app.listensOnPort)
        isUp = uR"((: <"/dev/tcp/127.0.0.1/$APP_PORT"))"_s;
    return u"# An app that never starts must not keep its job waiting.\n"
           "{ sleep %1; [ ! -d \"$APP_DIR\" ] || %2 || { echo 'The app did not start in time.' >&2; kill $$; }; } &\n"_s
               .arg(QString::number(startLimit(app, form).count()), isUp);
}

QString programLine(const App &app)
{
    const QString line = "PROGRAM="_L1 + shellQuote(app.start);
    return app.start.isEmpty() ? line + u'\n' : withQuotedShell(line);
}

QString graphicalLines(const App &app)
{
    return programLine(app) + scriptFragment("find-desktop")
           + u"choose_port() {\n%1}\n"_s.arg(scriptFragment("choose-app-port")) + scriptFragment("start-display")
           + scriptFragment("choose-renderer") + scriptFragment("run-desktop");
}

// A subshell lets the app use `exec`, and still leaves this one to tidy up after it.
QString inOwnShell(const QString &lines, const JobForm &form, const Choices &choices)
{
    if (form.image.isEmpty())
        return u"(\n%1\n)\n"_s.arg(lines.trimmed());
    return withQuotedShell(u"%1 bash -c %2"_s.arg(
        inContainer(form, choices).replace("--bind "_L1, R"(--bind /tmp --bind )"_L1), shellQuote(u'\n' + lines)));
}

QString markLine(const JobForm &form)
{
    return form.needsNewJob() ? QString() : u"echo '%1'\n"_s.arg(startedMark);
}

} // namespace

QString instanceId(const JobForm &form)
{
    if (form.needsNewJob())
        return form.app;
    const QStringList request{form.appFields, form.folder, form.environment, form.modules, form.image, form.sdk};
    const QByteArray digest = QCryptographicHash::hash(request.join(u'\n').toUtf8(), QCryptographicHash::Sha256);
    return form.app + u'.' + QString::fromLatin1(digest.toHex().first(6));
}

bool usesOwnDisplay(const JobForm &form, const Choices &choices)
{
    const App *app = choices.app(form.app);
    return app && app->isGraphical() && !app->start.isEmpty() && choices.site.access == Site::Access::Local
           && choices.whyNoX11.isEmpty()
           && AppPlace::fromKey(form.place).host.section(u'.', 0, 0) == choices.identity.shortHostName();
}

QString runLines(const JobForm &form, const Choices &choices)
{
    const App *app = choices.app(form.app);
    if (!app)
        return {};
    QString lines = fieldLines(*app, form, choices.identity) + scriptFragment("open-app-folder");
    for (const auto &[name, text] : app->files.asKeyValueRange())
        lines += hereDocument(name, text);
    if (usesOwnDisplay(form, choices)) {
        return lines + markLine(form)
               + inOwnShell(programLine(*app) + scriptFragment("find-desktop") + scriptFragment("choose-renderer")
                                + R"("${on_gpu[@]}" bash -c "$PROGRAM")"_L1,
                            form, choices);
    }

    if (app->listensOnPort && !app->isGraphical())
        lines += scriptFragment("choose-app-port");
    lines += aboutLines(*app, form) + markLine(form) + watchdogLines(*app, form);
    if (app->isGraphical() && form.needsNewJob() && choices.site.partition(form.partition).gpusComeWithNodes)
        lines += "export HAS_WHOLE_NODE=1\n"_L1;
    if (const auto limit = idleLimit(*app, form))
        lines += u"IDLE_LIMIT=%1\n"_s.arg(limit->count()) + scriptFragment("end-when-unused");
    return lines + u'\n' + inOwnShell(app->isGraphical() ? graphicalLines(*app) : app->start, form, choices);
}

JobPlan planInPlace(const JobForm &given, const Choices &choices)
{
    const JobForm form = given.pruned();
    const auto full = [&choices](const QString &typed) { return ShellPath::fromTyped(typed, choices.identity); };
    const bool isOnHost = AppPlace::fromKey(form.place).job.isEmpty();

    JobPlan plan;
    plan.problems = checkInPlace(form, choices);
    plan.places = {.folder = full(form.folder).text,
                   .environment = full(form.environment).text,
                   .image = isImageAddress(form.image) ? QString() : full(form.image).text,
                   .app = appToLookFor(form, choices),
                   .sdk = full(form.sdk).text};
    plan.script = u"#!/bin/bash\ncd %1 || exit\n"_s.arg(full(form.folder.isEmpty() ? u"~"_s : form.folder).word);
    plan.script += setUpLinesWithoutLogin(form, choices) + u'\n' + runLines(form, choices);
    // As an argument, the script and the values in it could be read by every user of the node.
    plan.command = {
        .program = "bash",
        .arguments = {isOnHost ? u"-lc"_s : u"-c"_s, R"(set -- "$APP_SCRIPT"; unset APP_SCRIPT; eval "set --; $1")"}};
    return plan;
}

Query<void> startQuery(const JobPlan &plan, const Command &launcher, const QString &title, const QString &log)
{
    Command start = Command::fromScript("start-app", {log, startedMark, launcher.shellLine()});
    start.input = plan.script.toUtf8();
    start.timeLimit = 5min;
    return {start, [title](const Output &output) -> Result<void> {
                if (output.exit.succeeded())
                    return {};
                return fail(output.exit.kind == Exit::Kind::Exited ? explainFailedStart(title, output.standardError)
                                                                   : failureOf(title, output));
            }};
}

std::optional<Failure> explainCrash(const QString &title, const QString &log)
{
    if (!log.contains("The graphical program failed"_L1))
        return std::nullopt;
    Failure failure = explainFailedStart(title, log);
    failure.message = Tr::tr("%1 ended with an error.").arg(title);
    return failure;
}

Failure explainFailedStart(const QString &title, const QString &log)
{
    Failure failure{.source = "app",
                    .message = Tr::tr("%1 did not start.").arg(title),
                    .detail = withoutControls(log).remove(startedMark + u'\n').trimmed().right(1500)};
    if (log.contains("No VNC server was found"_L1)) {
        failure.kind = Failure::Kind::NoVncServer;
        failure.advice = Tr::tr(
            "Ask the administrators to install TurboVNC or TigerVNC (the package tigervnc-server-minimal, or on Debian "
            "tigervnc-standalone-server) with Xfce and xterm, and VirtualGL for 3D. An Apptainer image that has them "
            "also works. Until then, a shell job with X11 can show single windows.");
    } else if (log.contains("No desktop or terminal program"_L1)) {
        failure.advice = Tr::tr("Ask the administrators to install Xfce, or at least xterm.");
    } else if (log.contains("The app has ended (status 0)"_L1)) {
        failure.advice = Tr::tr("If you wrote this app's file: its program must stay in the foreground.");
    } else if (log.contains("The app did not start in time"_L1)) {
        failure.advice = Tr::tr("If you wrote this app's file: its program must listen on $APP_SOCKET, or on $APP_PORT "
                                "if the file says so.");
    }
    return failure;
}

} // namespace cloister::apps
