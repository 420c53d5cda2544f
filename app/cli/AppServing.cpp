#include "cli/AppServing.h"

#include "base/Text.h"
#include "base/ThisSystem.h"
#include "cli/Console.h"
#include "cluster/apps/AppWording.h"
#include "cluster/apps/BrowserChoice.h"
#include "cluster/session/Reconnection.h"
#include "cluster/ssh/JobSshServer.h"
#include "cluster/wording/JobWording.h"
#include "remote/system/Terminal.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace cloister::cli {

namespace {

// Ends with one app, however that happens.
class AppServer
{
public:
    AppServer(Cluster &cluster, RunningApps &apps, RunningApp &app)
        : m_cluster(cluster)
        , m_app(&app)
        , m_origin(app.origin())
        , m_title(app.title())
        , m_reconnection(cluster)
        , m_ssh(apps.routes())
    {
        m_ssh.publish();
        cluster.myJobs().setWanted(&m_wakeUp, !m_origin.place.job.isEmpty());
        m_wakeUp.start(200ms); // A signal does not end a wait for events
        os::catchRequestsToStop();
    }

    int serve()
    {
        const int status = serveUntilInterrupted();
        if (m_ssh.hasConnections()) {
            printNote(Tr::tr("An SSH connection into a job is using this command's login, so the command waits until "
                             "it closes. Press Ctrl-C to disconnect it."));
            os::stopCatchingRequests();
            waitUntil([this] { return !m_ssh.hasConnections(); });
        }
        return status;
    }

private:
    int serveUntilInterrupted()
    {
        waitUntil([this] {
            tellOfWaiting();
            return isInterrupted() || m_app->isReady();
        });
        const bool wasReady = !isInterrupted();
        if (wasReady) {
            announce(*m_app);
            waitUntil([this] {
                tellOfWaiting();
                return isInterrupted();
            });
        }

        if (os::wasAskedToStop())
            return leave();
        if (const auto lost = m_reconnection.failure())
            return printFailure(*lost);
        if (const auto failure = m_app ? m_app->failure() : std::nullopt) {
            printFailure(*failure);
            if (!m_app->isOver())
                tellWhatIsLeft();
            return Failed;
        }
        if (!wasReady)
            return printFailure({"app", Tr::tr("%1 was stopped before it was ready.").arg(m_title)});
        printNote((m_origin.port > 0 ? Tr::tr("The job has ended.") : Tr::tr("%1 has ended.").arg(m_title)));
        return Done;
    }

    bool isInterrupted() const
    {
        const bool isOffForGood = m_reconnection.failure() && !m_reconnection.isTrying();
        return os::wasAskedToStop() || isOffForGood || !m_app || m_app->isOver() || m_app->failure();
    }

    // A desktop has windows that the user may come back to, and a job was waited for.
    bool stopsWithCommand() const { return m_origin.isNew && !m_origin.ownsJob && m_app && !m_app->isGraphical(); }

    void tellOfWaiting()
    {
        QString news;
        const QList<Job> jobs = m_cluster.myJobs().value();
        const auto job = std::ranges::find(jobs, m_origin.place.job, &Job::id);
        if (!m_cluster.isOnline())
            news = Tr::tr("The connection was lost. Cloister is trying to log in again.");
        else if (job != jobs.end() && job->isWaiting())
            news = Tr::tr("Waiting: %1").arg(progressText(*job));
        else if (m_app && isNearIdleEnd(*m_app))
            news = Tr::tr("Nobody is using %1, so it will end soon. Connect a viewer to keep it.").arg(m_title);
        if (std::exchange(m_lastNews, news) != news && !news.isEmpty())
            printNote(news);
    }

    void announce(const RunningApp &app)
    {
        if (m_origin.port > 0)
            printNote(Tr::tr("The port is forwarded until you press Ctrl-C."));
        else if (stopsWithCommand())
            printNote(Tr::tr("%1 is ready. Ctrl-C stops it.").arg(m_title));
        else
            printNote(Tr::tr("%1 is ready. Ctrl-C closes this link and leaves it running; the window finds it again.")
                          .arg(m_title));
        if (app.isGraphical()) {
            printNote(desktopNotes(app).join(u'\n'));
            tellPassword(app.password());
        }
        printResult(app.link().toString(QUrl::FullyEncoded));

        const bool hasDesktop =
            isMacOs || !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
        if (m_origin.port == 0 && !app.isGraphical() && !openInChosenBrowser(app.link()) && hasDesktop)
            QProcess::startDetached(isMacOs ? u"open"_s : u"xdg-open"_s, {app.link().toString(QUrl::FullyEncoded)});
    }

    // Output that is redirected may land where others can read it.
    void tellPassword(const QString &password)
    {
        if (os::isTerminal(stderr)) {
            printNote(Tr::tr("The viewer's password is: %1").arg(password));
            return;
        }
        m_passwordFile.setFileTemplate(QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation)
                                       + "/cloister-vnc-XXXXXX"_L1);
        const bool isSaved =
            m_passwordFile.open() && m_passwordFile.write(password.toUtf8() + '\n') > 0 && m_passwordFile.flush();
        printNote(isSaved
                      ? Tr::tr("Until this command ends, the viewer's password is in %1").arg(m_passwordFile.fileName())
                      : Tr::tr("To see the viewer's password, run this on a terminal."));
    }

    int leave()
    {
        if (!m_app || m_app->isOver() || m_origin.port > 0)
            return Done;
        if (!stopsWithCommand()) {
            tellWhatIsLeft();
            return Done;
        }
        if (const auto stopped = resultOf(m_app->stop(qApp)); !stopped)
            return printFailure(stopped.error());
        waitUntil([this] { return !m_app || m_app->isOver() || m_app->failure() || !m_cluster.isOnline(); });
        return Done;
    }

    void tellWhatIsLeft() const
    {
        if (m_origin.ownsJob)
            printNote(
                Tr::tr("Job %1 is still running. “cloister app SITE %2 --job %1 --run” opens it again, and “cloister "
                       "cancel SITE %1” ends it.")
                    .arg(m_origin.place.job, m_origin.id));
        else if (m_origin.port == 0)
            printNote(
                Tr::tr("%1 is still running. To end it, run this command with --stop in place of --run.").arg(m_title));
    }

    Cluster &m_cluster;
    QPointer<RunningApp> m_app;
    RunningApp::Origin m_origin;
    QString m_title;
    Reconnection m_reconnection;
    JobSshServer m_ssh;
    QTimer m_wakeUp;
    QTemporaryFile m_passwordFile;
    QString m_lastNews;
};

} // namespace

int serveApp(Cluster &cluster, RunningApps &apps, RunningApp &app)
{
    return AppServer(cluster, apps, app).serve();
}

int serveAppOfNewJob(Cluster &cluster, const QString &jobId, const JobForm &form)
{
    RunningApps apps(cluster.jobs(), RunningApps::Scope::OnlyThoseGiven);
    return serveApp(cluster, apps, *apps.expect(jobId, form));
}

} // namespace cloister::cli
