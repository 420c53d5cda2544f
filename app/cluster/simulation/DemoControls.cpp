#include "cluster/simulation/DemoControls.h"

#include "base/Text.h"
#include "cluster/gpus/GpuWatch.h"
#include "store/JobRecords.h"

namespace cloister {

namespace {

struct ScenarioWords
{
    QString name;
    QString title;
    QString summary;
};

QList<ScenarioWords> scenarioWords()
{
    return {
        {"normal", Tr::tr("Normal day"), Tr::tr("Other people are running jobs, and some GPUs are free.")},
        {"full-queue", Tr::tr("Full queue"), Tr::tr("Every GPU is taken, so a new job waits for its turn.")},
        {"full-home", Tr::tr("Full home folder"), Tr::tr("Your home folder is full, so you can't save files there.")},
        {"idle-gpu", Tr::tr("Idle GPU"), Tr::tr("One of your jobs holds a GPU and does not use it.")},
        {"drained-node", Tr::tr("Drained node"), Tr::tr("A node has been taken out of service for repair.")},
        {"out-of-memory", Tr::tr("Out of memory"),
         Tr::tr("Training needs more memory than a job has, unless its batch size is lowered.")}};
}

ScenarioWords wordsForScenario(const QString &name)
{
    const QList<ScenarioWords> all = scenarioWords();
    const auto found = std::ranges::find(all, name, &ScenarioWords::name);
    return found != all.end() ? *found : ScenarioWords{name, name, {}};
}

Result<DemoSettings> readDemoOutput(const Output &output)
{
    if (!output.exit.succeeded()) {
        const QString words = output.standardError.section(": "_L1, 1).trimmed();
        return fail(words.isEmpty() ? failureOf("demo", output) : Failure{.source = "demo", .message = words});
    }
    QHash<QString, QString> values;
    for (const QString &line : output.standardOutput.split(u'\n'))
        values.insert(line.section(u':', 0, 0), line.section(u':', 1).trimmed());
    const auto speed = parseInt(values["speed"]);
    const auto seed = parseInt(values["seed"]);
    if (!speed || !seed)
        return fail(unexpectedOutput("demo", output.standardOutput));
    return DemoSettings{values["scenario"], *speed, *seed, splitWords(values["scenarios"])};
}

Async<DemoSettings> askDemo(SiteSession &session, const QStringList &arguments, QObject *context)
{
    if (!session.site().isSimulated())
        return answerSoon<DemoSettings>(context,
                                        fail({"demo", Tr::tr("%1 is not a simulated site.").arg(session.site().name)}));
    return session.connection().ask(Query<DemoSettings>{{.program = "demo", .arguments = arguments}, readDemoOutput},
                                    context);
}

void expireDemoFeeds(Cluster &cluster)
{
    for (Feed *feed : std::initializer_list<Feed *>{&cluster.nodes(), &cluster.myJobs(), &cluster.allJobs(),
                                                    &cluster.history(), &cluster.environments(), &cluster.sdks()})
        feed->expire();
    if (Workbenches *workbenches = cluster.workbenches()) {
        workbenches->platform().expire();
        workbenches->storage().expire();
    }
}

} // namespace

QStringList demoScenarioNames()
{
    QStringList names;
    for (const ScenarioWords &scenario : scenarioWords())
        names << scenario.name;
    return names;
}

QString demoScenarioTitle(const QString &name)
{
    return wordsForScenario(name).title;
}

QString demoScenarioSummary(const QString &name)
{
    return wordsForScenario(name).summary;
}

Async<DemoSettings> readDemoSettings(Cluster &cluster, QObject *context)
{
    return askDemo(cluster, {}, context);
}

Async<DemoSettings> changeDemo(Cluster &cluster, DemoChange change, QObject *context)
{
    QStringList arguments;
    if (change.reset)
        arguments << "--reset";
    if (change.seed)
        arguments << "--seed" << QString::number(*change.seed);
    if (!change.scenario.isEmpty())
        arguments << "--scenario" << change.scenario;
    if (change.speed)
        arguments << "--speed" << QString::number(*change.speed);
    auto settings = co_await askDemo(cluster, arguments, context);
    // The next jobs get the same IDs again.
    if (settings && (change.reset || change.seed))
        store::JobRecords(cluster.storageKey()).removeAll();
    if (settings)
        expireDemoFeeds(cluster);
    co_return settings;
}

DemoWatch::DemoWatch(Cluster &cluster, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
{
    if (!cluster.site().isSimulated())
        return;
    connect(&cluster, &Cluster::stateChanged, this, &DemoWatch::followConnection);
    followConnection();
}

void DemoWatch::keepFresh()
{
    connect(this, &DemoWatch::settingsChanged, this, [this] { expireDemoFeeds(m_cluster); });
    connect(this, &DemoWatch::jobsChanged, this, [this] { m_cluster.jobs().expectChanges(); });
    connect(this, &DemoWatch::jobsChanged, &m_cluster.history(), &Feed::expire);
    connect(this, &DemoWatch::environmentsChanged, &m_cluster.environments(), &Feed::expire);
    connect(this, &DemoWatch::filesChanged, &m_cluster.storage(), &Feed::expire);
}

void DemoWatch::keepInStep(GpuWatch &gpus)
{
    const auto readSpeed = [&cluster = m_cluster, &gpus] {
        if (!cluster.site().isSimulated() || !cluster.isOnline())
            return;
        whenDone(readDemoSettings(cluster, &gpus), [&gpus](const Result<DemoSettings> &settings) {
            if (settings)
                gpus.setClockSpeed(settings->speed);
        });
    };
    connect(this, &DemoWatch::settingsChanged, &gpus, readSpeed);
    connect(&m_cluster, &Cluster::stateChanged, &gpus, readSpeed);
    readSpeed();
}

void DemoWatch::followConnection()
{
    delete m_process;
    if (!m_cluster.isOnline())
        return;
    m_process = m_cluster.connection().start(
        {.program = "demo", .arguments = {"--watch"}, .mode = Command::Mode::Stream, .timeLimit = 0s}, this);
    connect(m_process, &Process::output, this, &DemoWatch::read);
}

// The demo prints a whole line at a time, which names what changed.
void DemoWatch::read(const QByteArray &bytes)
{
    // One that was typed in the terminal did not come through changeDemo.
    if (bytes.contains("reset")) {
        store::JobRecords(m_cluster.storageKey()).removeAll();
        emit wasReset();
    }
    if (bytes.contains("settings"))
        emit settingsChanged();
    if (bytes.contains("jobs"))
        emit jobsChanged();
    if (bytes.contains("environments"))
        emit environmentsChanged();
    if (bytes.contains("files"))
        emit filesChanged();
}

} // namespace cloister
