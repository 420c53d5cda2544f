#pragma once

#include "cluster/storage/StorageWatch.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/ScriptView.h"

namespace cloister {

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
    class QuotaRow;

    ElidedLabel *m_label;
    QLabel *m_left;
    ElidedLabel *m_path;
    ElidedLabel *m_note;
    Sparkline *m_trendLine;
    ElidedLabel *m_trend;
    QPushButton *m_search;
    QPushButton *m_report;
    ScriptView *m_reportText;
    Notice *m_notice;
    RowList<QuotaRow> m_quotas;
};

} // namespace cloister
