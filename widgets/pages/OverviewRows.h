#pragma once

#include "cluster/GpuWatch.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Gauges.h"

namespace cloister {

// How many of one model are free.
class FreeTile : public QFrame
{
    Q_OBJECT

public:
    FreeTile();

    void present(const Accelerator &sum);

private:
    ElidedLabel *m_model;
    QLabel *m_free;
    QLabel *m_total;
    Bar *m_bar;
};

class JobRow : public QWidget
{
    Q_OBJECT

public:
    JobRow();

    // `gpus` is null for a job that is not running on any.
    void present(const Job &job, const GpuWatch::Subject *gpus);

signals:
    void opened(const QString &jobId);

private:
    QString m_jobId;
    IconView *m_icon;
    ElidedLabel *m_name;
    ElidedLabel *m_detail;
    Sparkline *m_sparkline;
    QLabel *m_utilisation;
};

class StorageRow : public QWidget
{
    Q_OBJECT

public:
    StorageRow();

    void present(const StorageArea &area);

private:
    ElidedLabel *m_label;
    IconView *m_icon;
    QLabel *m_figure;
    Bar *m_bar;
};

} // namespace cloister
