#include "demo/Programs.h"

#include "demo/JobTools.h"
#include "demo/SystemTools.h"
#include "demo/Words.h"
#include "model/Text.h"

#include <QRegularExpression>

#include <utility>

namespace cloister::demo {

namespace {

// As on a node with no device cgroups, nvidia-smi lists every GPU, the job's or not.
QString monitorLines(const QString &node, const QString &ids, const std::function<int(int)> &load, qint64 time)
{
    QString text;
    for (int index = 0; index < gpusPerNode; ++index)
        text += u"gpu\t%1\t%2\t4\t%3\n"_s.arg(node, ids, gpuRow(node, index, load(index), time));
    return text + u"end\t%1\n"_s.arg(node);
}

} // namespace

Program::Program(World &world, Command command)
    : m_world(world)
    , m_command(std::move(command))
{
}

void MonitorProgram::receive(const QByteArray &bytes)
{
    if (!bytes.contains("sample"))
        return;
    QString text;
    world().visit([&](Simulation &simulation) {
        if (command().program != u"srun") {
            text = monitorLines(
                demoLoginNode, "all", [](int index) { return hostGpuLoad(demoLoginNode, index); }, simulation.now);
            return;
        }
        const SimJob *job = simulation.find(Options::parse(command().arguments).values["jobid"].toLongLong());
        if (!job || !job->isRunning())
            return;
        for (const auto &[node, indices] : job->placement.asKeyValueRange()) {
            QStringList ids;
            for (const int index : indices)
                ids << QString::number(index);
            text += monitorLines(node, ids.join(u','), [job](int) { return job->load; }, simulation.now);
        }
    });
    if (text.isEmpty())
        emit finished(1);
    else
        emit printed(text);
}

void LogProgram::start()
{
    m_pace.callOnTimeout(this, &LogProgram::printNews);
    m_pace.start(2s);
    printNews();
    if (!command().arguments.contains(u"follow"))
        emit finished(0);
}

void LogProgram::printNews()
{
    QString text;
    world().visit([&](Simulation &simulation) {
        for (const SimJob &job : std::as_const(simulation.jobs)) {
            if (job.user == demoUser && logPath(job) == command().arguments.value(0))
                text = logText(job, simulation.now);
        }
    });
    emit printed(text.mid(std::exchange(m_printed, text.size())).right(256 * KiB));
}

void NotebookProgram::receive(const QByteArray & /*bytes*/)
{
    emit printed(
        u"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<!DOCTYPE html><title>JupyterLab (simulated)</title>"
        "<body style='font-family: sans-serif; margin: 4em'><h1>JupyterLab (simulated)</h1>"
        "<p>On a real cluster this tab is JupyterLab, running on %1 and reached through your SSH login."_s.arg(
            command().arguments.value(0)));
    emit finished(0);
}

void BuildProgram::start()
{
    static const QRegularExpression title(R"re(^step "(.*)"$)re", QRegularExpression::MultilineOption);
    const QString &script = command().script;
    const QStringList packages = scriptSetting(script, "packages");
    m_environment = {.prefix = scriptSetting(script, "prefix").value(0),
                     .python = packages.value(0).section(u'=', 1),
                     .arch = "ppc64le",
                     .packageCount = static_cast<int>(21 + 6 * packages.size()),
                     .hasJupyter = !packages.filter("jupyterlab").isEmpty()};
    world().visit([this](Simulation &simulation) {
        const auto old = std::ranges::find(simulation.environments, m_environment.prefix, &Environment::prefix);
        if (old == simulation.environments.end())
            return;
        m_environment.python = old->python;
        m_environment.packageCount += old->packageCount;
        m_environment.hasJupyter |= old->hasJupyter;
    });

    QStringList fetched;
    for (const QString &package : packages)
        fetched << u"  + %1 (simulated)"_s.arg(package);
    const QList<QStringList> details{
        {},
        scriptSetting(script, "modules"),
        {"Using the demo's conda. Nothing is downloaded."},
        QStringList{"Solving environment: done"} + fetched + QStringList{"Executing transaction: done"},
        {u"Python %1 on ppc64le"_s.arg(m_environment.python), "The environment is ready: "_L1 + m_environment.prefix}};
    qsizetype step = 0;
    for (const QRegularExpressionMatch &match : title.globalMatch(script))
        m_lines << "\n==> "_L1 + match.captured(1) << details.value(step++);
    m_pace.callOnTimeout(this, &BuildProgram::printNext);
    m_pace.start(250ms);
}

void BuildProgram::printNext()
{
    emit printed(m_lines.takeFirst() + u'\n');
    if (!m_lines.isEmpty())
        return;
    m_pace.stop();
    world().visit([this](Simulation &simulation) {
        simulation.environments.removeIf([this](const Environment &old) { return old.prefix == m_environment.prefix; });
        simulation.environments << m_environment;
    });
    emit finished(0);
}

} // namespace cloister::demo
