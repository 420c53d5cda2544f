#include "cluster/apps/Route.h"

#include "base/Text.h"
#include "remote/route/Relay.h"
#include "remote/system/Sockets.h"
#include "tools/apps/RelayReports.h"

namespace cloister {

Route::Route(JobFeeds &feeds, AppPlace place)
    : m_feeds(feeds)
    , m_place(std::move(place))
{
    m_openingLimit.setSingleShot(true);
    m_openingLimit.callOnTimeout(
        this, [this] { close(apps::explainEndOfRelay(m_place.text(), {.exit = {.kind = Exit::Kind::TimedOut}})); });
}

Async<void> Route::open(QObject *context)
{
    co_return co_await tellApp("look", {}, context);
}

std::optional<AppRecord> Route::app(const QString &id) const
{
    const auto found = std::ranges::find(m_apps, id, &AppRecord::id);
    return found != m_apps.end() ? std::optional(*found) : std::nullopt;
}

Async<void> Route::tellApp(QByteArray verb, QString id, QObject *context)
{
    co_return (co_await ask(verb, id, context)).map([](const QByteArray &) {});
}

Async<QList<ListeningPort>> Route::ports(QObject *context)
{
    co_return (co_await ask("ports", {}, context)).and_then(apps::parseListeningPorts);
}

void Route::carry(std::unique_ptr<NonBlockingSocket> socket, const QByteArray &target, const QByteArray &alreadyRead,
                  const std::shared_ptr<void> &keeper)
{
    if (m_isOpen)
        m_relay->carry(std::move(socket), target, alreadyRead, keeper);
}

Result<FileDescriptor> Route::connectTo(const QByteArray &target)
{
    auto ends = os::makeSocketPair(MiB);
    if (!ends)
        return fail({"relay", qt_error_string()});
    carry(std::make_unique<NonBlockingSocket>(std::make_shared<FileDescriptor>(std::move(ends->first))), target);
    return std::move(ends->second);
}

Async<Command> Route::commandHere(Command command, QObject *context)
{
    if (m_place.job.isEmpty())
        co_return m_feeds.session().onHost(m_place.host, command);
    // A job's page can learn of its job before the user's own list has come.
    if (!m_feeds.mine().hasData()) {
        const QList<Feed *> mine{&m_feeds.mine()};
        co_await fetchAll(mine, context);
    }
    const auto job = findRunningJob(m_feeds.mine().value(), m_place.job);
    if (!job)
        co_return fail(job.error());
    co_return co_await m_feeds.session().scheduler().inJob(*job, command, context);
}

Task<> Route::startRelay()
{
    m_isOpening = true;
    const auto allowed = co_await m_feeds.session().checkForwarding(this);
    const auto command = co_await commandHere(apps::relayCommand(), this);
    if (!allowed || !command) {
        close(allowed ? command.error() : allowed.error());
        co_return;
    }
    m_relay = new Relay(m_feeds.session().connection(), *command, this);
    connect(m_relay, &Relay::reported, this, &Route::takeReport);
    connect(m_relay, &Relay::ended, this,
            [this](const Output &output) { close(apps::explainEndOfRelay(m_place.text(), output)); });
    m_openingLimit.start(2min);
}

Async<QByteArray> Route::ask(QByteArray verb, QString subject, QObject *context)
{
    const std::shared_ptr<Route> inUse = shared_from_this();
    if (!m_isOpen && !m_isOpening)
        launch(startRelay());
    while (m_isOpening)
        co_await nextSignal(this, &Route::changed, context);
    if (m_isOpen) {
        if (const auto answer = co_await m_relay->ask(verb, subject.toUtf8(), context))
            co_return *answer;
    }
    co_return fail(m_failure);
}

void Route::takeReport(const QByteArray &json)
{
    m_apps = apps::parseAppRecords(json).value_or(m_apps);
    m_isOpen = true;
    m_isOpening = false;
    m_openingLimit.stop();
    emit changed();
}

void Route::close(const Failure &why)
{
    if (m_relay) {
        m_relay->disconnect(this);
        std::exchange(m_relay, nullptr)->deleteLater();
    }
    m_isOpen = m_isOpening = false;
    m_openingLimit.stop();
    m_failure = why;
    emit changed();
}

std::shared_ptr<Route> Routes::to(const AppPlace &place)
{
    m_routes.removeIf([](const auto &entry) { return entry.value().expired(); });
    if (auto route = m_routes.value(place.key()).lock())
        return route;
    // The last holder may let go inside one of the route's own signals, or after this has deleted the route.
    auto *made = new Route(m_feeds, place);
    made->setParent(this);
    const std::shared_ptr<Route> route(made, [guard = QPointer(made)](Route *) {
        if (guard)
            guard->deleteLater();
    });
    m_routes.insert(place.key(), route);
    return route;
}

Result<Job> findRunningJob(const QList<Job> &jobs, const QString &id)
{
    auto job = std::ranges::find(jobs, id, &Job::id);
    if (job == jobs.end())
        job = std::ranges::find_if(jobs, [&id](const Job &each) { return each.isKnownAs(id); });
    if (job == jobs.end())
        return fail({"job", Tr::tr("You have no running job %1.").arg(id)});
    if (!job->isRunning())
        return fail(
            {"job",
             (job->isWaiting() ? Tr::tr("Job %1 has not started yet.") : Tr::tr("Job %1 is not running.")).arg(id)});
    return *job;
}

} // namespace cloister
