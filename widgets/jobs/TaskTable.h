#pragma once

#include "model/Sweep.h"
#include "widgets/jobs/JobController.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

#include <QTimer>

namespace cloister {

// An array's tasks, with their parameters and the last line of each one's log. All the lines come in one request.
class TaskTable : public QWidget
{
    Q_OBJECT

public:
    TaskTable(JobController &controller, Notice &notice);

    // `logPattern` is nothing until it is known.
    void present(const QList<Job> &tasks, const std::optional<QString> &logPattern);

signals:
    void taskSelected(const QString &id);
    void taskOpened(const QString &id);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    struct Row
    {
        Job task;
        QStringList values;
        QString lastLine;
        std::optional<double> meanUtilisation;
    };

    void startAfresh(const Job &array);
    QList<KeyedModel<Row>::Column> columns(const Sweep &sweep) const;
    void presentRows();
    void recallGpuUse();
    Task<> readLines();
    QList<int> failedTasks() const;

    JobController &m_controller;
    QString m_arrayId;
    QList<Job> m_tasks;
    Sweep m_sweep;
    std::optional<QString> m_logPattern;
    QHash<QString, QString> m_lastLines;
    QHash<QString, Job::Phase> m_readAt; // The phase of each task when its line was read
    QHash<QString, std::optional<double>> m_gpuUse;
    std::unique_ptr<QObject> m_questions;
    bool m_isReading = false;
    QTimer m_poll;
    QTimer m_redraw;
    QPushButton *m_open;
    QPushButton *m_again;
    QVBoxLayout *m_column;
    KeyedModel<Row> *m_model = nullptr;
    Table *m_table = nullptr;
    QWidget *m_tablePanel = nullptr;
};

} // namespace cloister
