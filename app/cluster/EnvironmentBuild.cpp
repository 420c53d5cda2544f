#include "cluster/EnvironmentBuild.h"

#include "recipes/EnvironmentScript.h"
#include "sources/software/Conda.h"

#include <QRegularExpression>

namespace cloister {

Plan planEnvironment(const EnvironmentForm &form, const Choices &choices)
{
    return recipes::planEnvironment(form, choices);
}

QString environmentArch(const EnvironmentForm &form, const Choices &choices)
{
    return recipes::environmentArch(form, choices);
}

QString environmentPrefix(const EnvironmentForm &form, const Choices &choices)
{
    return recipes::environmentPrefix(form, choices);
}

void checkEnvironment(Cluster &cluster, const EnvironmentForm &form, QObject *context, const Callback<QString> &done)
{
    cluster.connection().ask(conda::checkPlaceQuery(environmentPrefix(form, cluster.choices())), context, done);
}

EnvironmentBuild::EnvironmentBuild(Cluster &cluster, const Plan &plan, QObject *parent)
    : QObject(parent)
    , m_process(cluster.connection().start(plan.command, this))
{
    connect(m_process, &Process::output, this, &EnvironmentBuild::logged);
    connect(m_process, &Process::errorOutput, this, &EnvironmentBuild::logged);
    connect(m_process, &Process::output, this, &EnvironmentBuild::findSteps);
    connect(m_process, &Process::finished, this, [this, &cluster](const Exit &exit) {
        cluster.environments().expire();
        emit finished(exit);
    });
}

void EnvironmentBuild::findSteps(const QByteArray &bytes)
{
    static const QRegularExpression step(R"(^==> Step (\d+) of (\d+): (.*))");
    QByteArrayList lines = (m_lastLine + bytes).split('\n');
    m_lastLine = lines.takeLast().left(200);
    for (const QByteArray &line : std::as_const(lines)) {
        if (const auto match = step.match(QString::fromUtf8(line)); match.hasMatch())
            emit stepStarted(match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3));
    }
}

} // namespace cloister
