#pragma once

#include "cluster/Cluster.h"
#include "cluster/storage/StorageWatch.h"
#include "model/Quota.h"
#include "widgets/pages/Page.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/TermLabel.h"

namespace cloister {

// Space or files against their limits.
class UsageView : public QWidget
{
    Q_OBJECT

public:
    UsageView();

    // Otherwise its limit is the size of a disk.
    void setIsQuota(bool isQuota) { m_isQuota = isQuota; }
    void present(const QString &figure, const Usage &usage, QString (*format)(qint64));

private:
    QLabel *m_figure;
    TermLabel *m_limits;
    bool m_isQuota = true;
    Bar *m_bar;
};

class QuotaRow : public QWidget
{
    Q_OBJECT

public:
    QuotaRow();

    void present(const Quota &quota);

private:
    ElidedLabel *m_scope;
    UsageView *m_space;
    UsageView *m_files;
};

class AreaCard : public QFrame
{
    Q_OBJECT

public:
    AreaCard();

    void present(const StorageArea &area, const StorageTrend &trend);

signals:
    void searchRequested(const QString &path);
    void filesRequested(const QString &path);

private:
    ElidedLabel *m_label;
    ElidedLabel *m_path;
    ElidedLabel *m_note;
    Sparkline *m_trendLine;
    ElidedLabel *m_trend;
    QPushButton *m_search;
    Notice *m_notice;
    RowList<QuotaRow> m_quotas;
};

} // namespace cloister
