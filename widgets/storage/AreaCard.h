#pragma once

#include "cluster/storage/StorageWatch.h"
#include "model/Quota.h"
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

    void present(const QString &figure, const Usage &usage, Quota::Scope scope, QString (*format)(qint64));

private:
    QLabel *m_figure;
    TermLabel *m_limits;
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
