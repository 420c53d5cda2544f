#pragma once

#include "cluster/StorageWatch.h"
#include "widgets/pages/Page.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/RowList.h"

namespace cloister {

class StateView;

// Space or files against their limits.
class UsageView : public QWidget
{
    Q_OBJECT

public:
    UsageView();

    void present(const QString &figure, const Usage &usage, QString (*format)(qint64));

private:
    QLabel *m_figure;
    ElidedLabel *m_limits;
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

    void present(const StorageArea &area);

private:
    ElidedLabel *m_label;
    ElidedLabel *m_path;
    ElidedLabel *m_note;
    Notice *m_notice;
    RowList<QuotaRow> m_quotas;
};

class StoragePage : public Page
{
    Q_OBJECT

public:
    StoragePage(Cluster &cluster, StorageWatch &storage);

protected:
    void present() override;

private:
    StorageWatch &m_storage;
    RowList<AreaCard> m_cards;
    StateView *m_state;
};

} // namespace cloister
