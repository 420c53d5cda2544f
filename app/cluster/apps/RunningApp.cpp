#include "cluster/apps/RunningApp.h"

#include "base/Text.h"
#include "cluster/apps/AppEntrance.h"
#include "cluster/jobs/JobLog.h"
#include "remote/route/FirstMessage.h"
#include "tools/apps/AppScript.h"
#include "tools/system/Files.h"
#include "tools/system/Logs.h"

namespace cloister {

namespace {

// Each try starts a job step or an SSH login, and failed logins can get a user banned.
constexpr int triesToReachApp = 3;

} // namespace

RunningApp::RunningApp(Routes &routes, Origin origin)
    : m_feeds(routes.feeds())
    , m_origin(std::move(origin))
    , m_route(routes.to(m_origin.place))
    , m_state(m_origin.ownsJob ? State::Waiting : State::Starting)
{
    connect(m_route.get(), &Route::changed, this, &RunningApp::followRoute);
    connect(&m_feeds.session(), &SiteSession::stateChanged, this, &RunningApp::reach);
    m_nextTry.setSingleShot(true);
    m_nextTry.callOnTimeout(this, [this] { launch(openRoute()); });
    m_startLimit.setSingleShot(true);
    m_startLimit.callOnTimeout(this, &RunningApp::stopForLateness);
    // What is done in another viewer cannot be seen, so having one open counts as use.
    m_useCheck.callOnTimeout(this, [this] {
        if (m_entrance && m_entrance->hasConnections())
            markUsed();
    });
}

RunningApp::~RunningApp() = default;

QUrl RunningApp::link() const
{
    return m_entrance ? m_entrance->link() : QUrl();
}

QString RunningApp::logPath(const AppPlace &place, const QString &id)
{
    return u".cache/cloister/apps/%1-%2.log"_s.arg(id, QString(place.job + place.host).replace(u'/', u'-'));
}

Result<FileDescriptor> RunningApp::connectToIt()
{
    if (isOver())
        return fail({"app", tr("%1 has ended.").arg(title())});
    return m_route->connectTo(target());
}

void RunningApp::markUsed()
{
    const auto left = timeUntilIdleEnd();
    if (!isReady() || !left || (!m_nextMark.hasExpired() && *left * 2 > m_record.value_or(AppRecord()).idleLimit))
        return;
    m_nextMark.setRemainingTime(15s);
    whenDone(m_route->tellApp("use", m_origin.id, this), [](const Result<void> &) {});
}

std::optional<Seconds> RunningApp::timeUntilIdleEnd() const
{
    if (!m_record || !m_record->idleLimit)
        return std::nullopt;
    return std::max(0s, *m_record->idleLimit
                            - Seconds(m_record->lastUsed.secsTo(m_feeds.session().identity().clusterTime())));
}

void RunningApp::followJob(const std::optional<Job> &job)
{
    if (isOver() || m_isEnding)
        return;
    // One that never got ready waits for the job's last state, which says whether the user cancelled it.
    if (!job || job->hasEnded() || (job->phase == Job::Phase::Stopping && m_wasReady)
        || (job->isWaiting() && !m_origin.ownsJob)) {
        launch(end());
    } else if (job->isWaiting()) {
        // A job that was requeued starts its app afresh.
        m_record.reset();
        m_wasReady = false;
        m_startLimit.stop();
        setState(State::Waiting);
    } else if (job->isRunning() && m_state == State::Waiting) {
        setState(State::Starting);
        reach();
    }
}

void RunningApp::reach()
{
    if (m_state == State::Waiting || isOver() || !m_feeds.session().isOnline())
        return;
    m_triesLeft = triesToReachApp;
    if (m_state == State::Unreachable)
        setState(State::Reconnecting);
    launch(openRoute());
}

Async<void> RunningApp::stop(QObject *context)
{
    const QPointer self(this);
    const bool wasNew = std::exchange(m_origin.isNew, false);
    m_isStopping = true;
    Result<void> stopped;
    if (isOver() || m_origin.port > 0)
        dismiss();
    else if (m_origin.ownsJob)
        stopped = co_await m_feeds.control(JobAction::Cancel, QStringList(1, m_origin.place.job), context);
    else
        stopped = co_await m_route->tellApp("stop", m_origin.id, context);
    if (self && !stopped) {
        m_origin.isNew = wasNew;
        m_isStopping = false;
    }
    co_return stopped;
}

QByteArray RunningApp::target() const
{
    return m_origin.port > 0 ? "port " + QByteArray::number(m_origin.port) : "app " + m_origin.id.toUtf8();
}

Task<> RunningApp::openRoute()
{
    if (m_state == State::Waiting || isOver() || std::exchange(m_isOpening, true))
        co_return;
    m_nextTry.stop();
    const auto opened = co_await m_route->open(this);
    m_isOpening = false;
    if (opened)
        followRoute();
    else
        lose(opened.error());
}

void RunningApp::followRoute()
{
    if (m_isOpening || m_isEnding || m_state == State::Waiting || isOver())
        return;
    if (!m_route->isOpen()) {
        if (m_state == State::Starting || m_state == State::Ready)
            lose(m_route->failure());
        return;
    }
    if (m_origin.port > 0) {
        becomeReady();
        return;
    }

    const auto record = m_route->app(m_origin.id);
    // A job may take a while to get as far as its app.
    if (!record && (m_record || !m_origin.ownsJob)) {
        launch(end());
        return;
    }
    // One that was started earlier may only be busy, and is never stopped for that.
    // Until there is a record, the job is loading its modules and its environment, which can hang too.
    if (m_origin.isNew && !m_record && (record || !m_startLimit.isActive()))
        m_startLimit.start(record.value_or(AppRecord()).startLimit + 3s);
    m_record = record;
    if (record && (m_wasReady || record->renderer)) {
        becomeReady();
        return;
    }
    setState(State::Starting);
    if (record && !isGraphical())
        launch(awaitAnswer());
}

void RunningApp::lose(const Failure &why)
{
    if (m_isEnding || m_state == State::Waiting || isOver())
        return;
    if (!m_feeds.session().connection().isOpen()) {
        setState(State::Reconnecting);
        return;
    }
    // Most often its job has ended.
    if (!m_origin.place.job.isEmpty())
        m_feeds.mine().expire();
    if (why.kind == Failure::Kind::NoPython && m_origin.isNew && m_origin.ownsJob) {
        launch(giveUp(why));
    } else if (--m_triesLeft > 0) {
        setState(m_wasReady ? State::Reconnecting : State::Starting);
        m_nextTry.start(2s);
    } else {
        setState(State::Unreachable, why);
    }
}

Task<> RunningApp::awaitAnswer()
{
    if (std::exchange(m_isAsking, true))
        co_return;
    for (int asked = 0; m_state == State::Starting && m_route->isOpen() && m_record && !m_isEnding; ++asked) {
        m_lastStatus = co_await askWhetherReady();
        // An app that asks for its secret is up too.
        const bool isUp = (m_lastStatus >= 200 && m_lastStatus < 400) || m_lastStatus == 401 || m_lastStatus == 403;
        if (isUp && m_state == State::Starting && !m_isEnding)
            becomeReady();
        else
            co_await sleepFor(asked < 1000 ? 300ms : 5000ms, this);
    }
    m_isAsking = false;
}

Task<int> RunningApp::askWhetherReady()
{
    auto connected = connectToIt();
    if (!connected)
        co_return 0;
    NonBlockingSocket socket(std::make_shared<FileDescriptor>(std::move(*connected)));
    socket.write("GET " + QUrl(m_record.value_or(AppRecord()).readyPath).toEncoded()
                 + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    co_return (co_await readFirstMessage(socket, "\n", this))
        .value_or(QByteArray())
        .split(' ')
        .value(1)
        .left(3)
        .toInt();
}

void RunningApp::becomeReady()
{
    if (!m_entrance)
        m_entrance = std::make_unique<AppEntrance>(*m_route, target());
    if (m_record)
        m_entrance->describe(*m_record);
    m_startLimit.stop();
    if (const auto opened = m_entrance->open(m_feeds.session().storageKey() + key(), m_origin.port); !opened) {
        setState(State::Unreachable, opened.error());
        return;
    }
    if (timeUntilIdleEnd() && !m_useCheck.isActive())
        m_useCheck.start(20s);
    m_triesLeft = triesToReachApp;
    setState(State::Ready);
    if (!std::exchange(m_wasReady, true)) {
        emit becameReady();
        m_origin.isNew = false;
    }
}

void RunningApp::stopForLateness()
{
    // It may have become ready while it could not be reached.
    if (m_state != State::Starting) {
        m_startLimit.start();
        return;
    }
    const AppRecord record = m_record.value_or(AppRecord());
    launch(giveUp(
        {"app", tr("%1 was not ready within %2, so it was stopped.").arg(title(), spellDuration(record.startLimit)),
         m_lastStatus == 0
             ? QString()
             : tr("Its page %1 gave the HTTP status %2.").arg(record.readyPath, QString::number(m_lastStatus))}));
}

Task<> RunningApp::giveUp(Failure why)
{
    if (m_state != State::Starting || std::exchange(m_isEnding, true))
        co_return;
    const QString log = (co_await readEndOfLog()).value_or(QString());
    why.detail = distinct({why.detail, apps::explainFailedStart(title(), log).detail}).join(u'\n');
    if (const auto stopped = co_await stop(this); !stopped)
        why.advice = tr("It could not be stopped: %1").arg(stopped.error().text());
    setState(State::Failed, why);
}

Task<> RunningApp::end()
{
    m_isEnding = true;
    m_startLimit.stop();
    if (m_origin.ownsJob)
        m_feeds.expectChanges();
    std::optional<Failure> failure;
    if (m_origin.isNew || (isGraphical() && !m_isStopping)) {
        if (const auto log = co_await readEndOfLog())
            failure = m_origin.isNew ? apps::explainFailedStart(title(), *log) : apps::explainCrash(title(), *log);
    }
    if (!failure && m_wasReady && !m_isStopping && m_origin.port == 0)
        emit endedUnasked();
    setState(failure ? State::Failed : State::Ended, failure);
}

// Nothing if the user cancelled its job, which needs no explaining.
Task<std::optional<QString>> RunningApp::readEndOfLog()
{
    SiteSession &session = m_feeds.session();
    const AppPlace place = m_origin.place;
    QString path = session.identity().resolve(logPath(place, m_origin.id));
    if (m_origin.ownsJob) {
        const QList<Job> recent = (co_await m_feeds.findRecent(QStringList(1, place.job), this)).value_or(QList<Job>());
        const auto found = std::ranges::find(recent, place.job, &Job::id);
        const Job job = found != recent.end() ? *found : Job{.id = place.job, .rawId = JobId::localPartOf(place.job)};
        if (job.phase == Job::Phase::Cancelled)
            co_return std::nullopt;
        const JobLogs logs = (co_await findJobLogs(session, job, this)).value_or(JobLogs());
        path = logs.error.isEmpty() ? logs.output : logs.error;
    }
    Query<QString> query = machine::endOfLogQuery(path);
    query.command = session.onHost(place.host, query.command);
    const auto text = co_await session.connection().ask(query, this);
    QString log = text ? *text : tr("Its log, %1, could not be read.").arg(path);
    co_return m_record && !m_record->secret.isEmpty() ? log.replace(m_record->secret, u"…"_s) : log;
}

void RunningApp::setState(State state, const std::optional<Failure> &failure)
{
    m_state = state;
    m_failure = failure;
    if (isOver() && m_route) {
        m_startLimit.stop();
        m_entrance.reset();
        m_route->disconnect(this);
        m_route.reset();
    }
    emit changed();
}

} // namespace cloister
