#pragma once

#include "base/Result.h"

#include <QStringList>

namespace cloister {

// Values to try for each of a job's parameters. An array runs one task for each combination.
class Sweep
{
public:
    struct Parameter
    {
        QString name;
        QStringList values;
    };

    // Slurm's own limit on an array, which sites lower.
    static constexpr qint64 mostTasks = 4'000'001;

    // One "NAME=V1,V2" on each line. Spaces round a value are dropped. A backslash keeps the comma or space after it.
    static Result<Sweep> parse(const QString &text);

    const QList<Parameter> &parameters() const { return m_parameters; }
    bool isEmpty() const { return m_parameters.isEmpty(); }
    qint64 taskCount() const { return stride(-1); }
    // How many tasks in a row share a value of that parameter. The last parameter changes fastest.
    qint64 stride(qsizetype parameter) const;
    // One for each parameter. Empty if the sweep has no such task.
    QStringList valuesOf(qint64 task) const;

private:
    QList<Parameter> m_parameters;
};

// Joins a command's words for the shell. Each stays as it is, except that $NAME is expanded for those names.
QString shellJoinExpanding(const QStringList &words, const QStringList &names);

// "1-3,7", as --array takes task numbers.
QString taskRanges(QList<int> tasks);

} // namespace cloister
