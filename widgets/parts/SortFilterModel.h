#pragma once

#include "widgets/parts/RowOrder.h"

#include <QAbstractTableModel>

#include <functional>

namespace cloister {

// A gauge is a fraction, shown as a bar under the text, or a list of percentages, shown as a line after it.
enum TableRole { KeyRole = Qt::UserRole, ExportRole, GaugeRole };

// Sorts and filters rows, and follows each by its key. The rows in view stay usable while the next are worked out.
class SortFilterModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    // Up to this many rows are arranged at once, on the caller's thread.
    static constexpr qsizetype fewRows = 500;

    using QAbstractTableModel::QAbstractTableModel;

    // Has more than a few rows arranged on another thread. The columns must read nothing but their row.
    void allowBackgroundWork() { m_mayUseThreads = true; }
    // Whether the rows that are shown are about to be replaced.
    bool isBusy() const { return m_isWorking; }

    // For rows whose other cells would match by accident, as a date does a number.
    void filterByFirstColumn() { m_rules.filtersByFirstColumn = true; }
    void setWords(const QStringList &words);
    void sort(int column, Qt::SortOrder order) override;

    const QStringList &shownKeys() const { return m_order.shownKeys(); }
    int shownRow(const QString &key) const { return m_order.shownRow(key); }

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : m_rowCount; }
    Qt::ItemFlags flags(const QModelIndex &index) const override;

signals:
    // Around a change of which key is in which row.
    void aboutToMoveRows();
    void rowsWereMoved();
    // After each change of rows, order or filter.
    void arranged();

protected:
    using ContentsMaker = std::function<std::shared_ptr<const TableContents>()>;

    // A column's title, or in the roles for help its meaning from the glossary.
    static QVariant titleData(const QString &title, int role);

    const RowOrder &rowOrder() const { return m_order; }
    void setContents(ContentsMaker make, qsizetype size);

private:
    void request();
    void land(RowOrder next);
    void rearrange(RowOrder &next);

    RowOrder m_order;
    RowOrder::Rules m_rules;
    ContentsMaker m_makeContents; // Until its work starts
    qsizetype m_size = 0;
    int m_rowCount = 0;
    int m_ticket = 0; // Of the work whose result is awaited
    bool m_mayUseThreads = false;
    bool m_isWorking = false;
    bool m_isOutdated = false; // The work that is under way
};

} // namespace cloister
