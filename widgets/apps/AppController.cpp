#include "widgets/apps/AppController.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/apps/AppWording.h"
#include "cluster/ssh/SshEntry.h"
#include "widgets/apps/PortsDialog.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/terminal/LogPane.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QProcess>
#include <QStandardPaths>
#include <QSysInfo>

namespace cloister {

namespace {

bool startVsCode(const QString &host, const QString &folder)
{
    const QString place = "ssh-remote+"_L1 + host + QString::fromLatin1(QUrl::toPercentEncoding(folder, "/"));
    if (const QString code = QStandardPaths::findExecutable("code"); !code.isEmpty())
        return QProcess::startDetached(code, {"--folder-uri", "vscode-remote://"_L1 + place});
    return QDesktopServices::openUrl(QUrl("vscode://vscode-remote/"_L1 + place));
}

} // namespace

AppController::AppController(Cluster &cluster, GpuWatch &gpus, DesktopNotifier &notifier, QWidget *window)
    : m_cluster(cluster)
    , m_gpus(gpus)
    , m_notifier(notifier)
    , m_window(window)
    , m_running(cluster.jobs(), RunningApps::Scope::All)
    , m_ssh(m_running.routes())
{
    m_ssh.publish();
    connect(&m_running, &RunningApps::readyToOpen, this, [this](RunningApp *app) { open(*app); });
    connect(&m_running, &RunningApps::failed, this, [this](const RunningApp *app) {
        m_notifier.show(app->failure().value_or(Failure()).message, tr("The Apps page says why."));
        QApplication::alert(m_window->window());
    });
    connect(&m_running, &RunningApps::endedUnasked, this, [this](const RunningApp *app) {
        constexpr qsizetype mostShown = 3;
        m_endings = (QStringList{endingText(*app)} + m_endings).mid(0, mostShown);
    });
    m_idleCheck.callOnTimeout(this, &AppController::warnOfIdleEnds);
    connect(&m_running, &RunningApps::changed, this, &AppController::warnOfIdleEnds);
}

std::optional<Job> AppController::jobOf(const RunningApp &app) const
{
    const QList<Job> &jobs = m_cluster.myJobs().value();
    const auto job = std::ranges::find(jobs, app.origin().place.job, &Job::id);
    return job != jobs.end() ? std::optional(*job) : std::nullopt;
}

void AppController::open(RunningApp &app)
{
    if (app.isGraphical() && !app.isOver())
        emit desktopRequested(&app);
    else if (app.isReady())
        browse(app);
    if (app.state() == RunningApp::State::Unreachable)
        app.reach();
}

void AppController::browse(const RunningApp &app)
{
    const QUrl link = app.link();
    if (startBrowser(link))
        return;
    const QString forwarding =
        u"ssh -N -L %1:127.0.0.1:%1 %2"_s.arg(QString::number(link.port()), QSysInfo::machineHostName());
    confirm(m_window, tr("%1 is ready, but no web browser could be started here.").arg(app.title()),
            tr("Paste its link into a browser. If that is on another computer, first run this there, but note that "
               "other users of that computer can then use the app too:")
                + "\n\n"_L1 + forwarding,
            tr("Copy the link"), tr("Close"),
            [link] { QApplication::clipboard()->setText(link.toString(QUrl::FullyEncoded)); });
}

void AppController::copyLink(const RunningApp &app, Notice &notice) const
{
    QApplication::clipboard()->setText(app.link().toString(QUrl::FullyEncoded));
    notice.inform(
        app.isGraphical()
            ? tr("The link is copied. Give it to your own VNC viewer, with the password %1").arg(app.password())
            : tr("The link is copied. It works only for you, on this computer, while Cloister is open."));
}

void AppController::showLog(const RunningApp &app)
{
    const RunningApp::Origin &origin = app.origin();
    if (origin.ownsJob) {
        emit pageRequested("job", origin.place.job);
        return;
    }
    auto *dialog = new QDialog(m_window);
    auto *log = new LogPane(m_cluster);
    connect(this, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    setUpDialog(*dialog, tr("The log of %1").arg(app.title()),
                makeColumn({stretched(log), makeRow({nullptr, makeCloseButton(*dialog, tr("Close"), "closeLog")})}));
    resizeDialog(*dialog, {900, 520});
    log->showLog(m_cluster.identity().resolve(RunningApp::logPath(origin.place, origin.id)), !app.isOver(),
                 origin.place.host);
    dialog->show();
}

void AppController::stop(RunningApp &app, Notice &notice)
{
    const auto stopIt = [app = QPointer(&app), notice = QPointer(&notice)] {
        if (app && notice)
            whenDone(app->stop(notice),
                     [notice](const Result<void> &result) { notice->showFailure(failureIn(result)); });
    };
    const RunningApp::Origin &origin = app.origin();
    if (origin.port > 0) {
        stopIt();
        return;
    }
    QString detail = tr("Work that is not saved is lost.");
    const QList<RunningApp *> beside = filtered(m_running.all(), [&app](const RunningApp *other) {
        return other != &app && !other->isOver() && other->origin().place == app.origin().place;
    });
    if (origin.ownsJob && !beside.isEmpty())
        detail += u' '
                  + tr("These run in the same job, and will end too: %1.")
                        .arg(transformed(beside, &RunningApp::title).join(", "_L1));
    if (origin.ownsJob)
        detail =
            tr("%1 This runs:\n%2").arg(detail, m_cluster.jobs().controlCommand(JobAction::Cancel, {origin.place.job}));
    else if (!origin.place.job.isEmpty())
        detail += u' ' + tr("The job itself keeps running.");
    confirm(notice.window(), tr("Stop %1?").arg(app.title()), detail, tr("Stop"), tr("Keep it"), stopIt);
}

void AppController::showPorts(const Job &job)
{
    auto *dialog = new PortsDialog(m_running, job, m_cluster.capabilities().usesHost, m_window);
    connect(this, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    dialog->open();
}

void AppController::openInVsCode(const Job &job, Notice &notice)
{
    withSshEntry(job, notice, [job, &notice](const QString &host) {
        if (startVsCode(host, job.folder))
            notice.inform(
                tr("VS Code is opening job %1 as the host %2. It needs its Remote - SSH extension.").arg(job.id, host));
        else
            notice.warn(tr("VS Code was not found on this computer. Start it, and choose %1 under “Remote-SSH: Connect "
                           "to Host”.")
                            .arg(host));
    });
}

void AppController::setUpSsh(const Job &job, Notice &notice)
{
    withSshEntry(job, notice, [job, &notice](const QString &host) {
        notice.inform(tr("“ssh %1” now enters job %2, and scp and rsync can use that name too.").arg(host, job.id));
    });
}

void AppController::withSshEntry(const Job &job, Notice &notice, const std::function<void(const QString &host)> &then)
{
    Result<SshEntry> entry = SshEntry::of(m_cluster.site(), m_cluster.identity().user);
    if (!m_cluster.policy().sshInJobs)
        entry = fail(m_cluster.policy().refusal(Policy::Rule::SshInJobs));
    whenDone(
        entry ? m_cluster.checkForwarding(&notice) : answerSoon<void>(&notice, fail(entry.error())),
        [this, entry = entry.value_or(SshEntry()), job, &notice, then](const Result<void> &allowed) {
            const auto goOn = [this, entry, job, &notice, then] {
                const auto installed = entry.isInstalled() ? Result<void>() : entry.install();
                notice.showFailure(failureIn(installed));
                m_ssh.choose(job.id);
                if (installed)
                    then(entry.host);
            };
            if (!allowed)
                notice.showFailure(allowed.error());
            else if (entry.isInstalled())
                goOn();
            else
                confirmScript(
                    &notice,
                    tr("Add these lines to the top of ~/.ssh/config on this computer? With them, VS Code, ssh, scp "
                       "and rsync enter your current job through Cloister's login, with no password or code. "
                       "This is needed only once."),
                    entry.text, tr("Add them"), goOn);
        });
}

void AppController::warnOfIdleEnds()
{
    QSet<QString> ending;
    bool mayEnd = false;
    for (const RunningApp *app : m_running.all()) {
        mayEnd |= app->timeUntilIdleEnd().has_value();
        if (!isNearIdleEnd(*app) || app->isOver())
            continue;
        ending.insert(app->key());
        if (!m_warned.contains(app->key())) {
            m_notifier.show(tr("%1 on %2").arg(app->title(), app->origin().place.text()),
                            tr("%1.").arg(idleText(*app)));
            QApplication::alert(m_window->window());
        }
    }
    m_warned = ending;
    if (!mayEnd)
        m_idleCheck.stop();
    else if (!m_idleCheck.isActive())
        m_idleCheck.start(20s);
}

} // namespace cloister
