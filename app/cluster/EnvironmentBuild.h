#pragma once

#include "cluster/Cluster.h"

namespace cloister {

Plan planEnvironment(const EnvironmentForm &form, const Choices &choices);
QString environmentArch(const EnvironmentForm &form, const Choices &choices);
QString environmentPrefix(const EnvironmentForm &form, const Choices &choices);

// Asks the cluster whether the environment's place is free and writable. Changes nothing.
void checkEnvironment(Cluster &cluster, const EnvironmentForm &form, QObject *context, const Callback<QString> &done);

// Runs an environment's plan. Deleting it cancels the build.
class EnvironmentBuild : public QObject
{
    Q_OBJECT

public:
    EnvironmentBuild(Cluster &cluster, const Plan &plan, QObject *parent = nullptr);

    void cancel() { m_process->stop(); }
    bool isRunning() const { return !m_process->isFinished(); }

signals:
    void logged(const QByteArray &bytes);
    void stepStarted(int number, int count, const QString &title);
    void finished(const cloister::Exit &exit);

private:
    void findSteps(const QByteArray &bytes);

    Process *m_process;
    QByteArray m_lastLine;
};

} // namespace cloister
