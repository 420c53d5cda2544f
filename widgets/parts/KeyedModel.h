#pragma once

#include "widgets/parts/Controls.h"

#include <QAbstractTableModel>
#include <QHash>
#include <QSet>

#include <optional>

namespace cloister {

enum TableRole { KeyRole = Qt::UserRole, SortRole, ExportRole };

// A table whose rows are merged by key, so that a refresh moves neither the selection nor the scroll position.
template<typename T>
class KeyedModel : public QAbstractTableModel
{
public:
    struct Column
    {
        QString title;
        std::function<QString(const T &)> text;
        std::function<std::optional<qint64>(const T &)> number; // To sort by, in place of the text
        std::function<QIcon(const T &)> icon;
        // For CSV, where a spreadsheet needs a plain number or date.
        QString exportTitle;
        std::function<QString(const T &)> exportText;
    };

    KeyedModel(std::function<QString(const T &)> key, QList<Column> columns, QObject *parent)
        : QAbstractTableModel(parent)
        , m_key(std::move(key))
        , m_columns(std::move(columns))
    {
    }

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }

    // Whether rows can be dragged is for the view to say.
    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == ExportRole)
            return m_columns[section].exportText ? m_columns[section].exportTitle : m_columns[section].title;
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section).title : QVariant();
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        const T &row = m_rows[index.row()];
        const Column &column = m_columns[index.column()];
        switch (role) {
        case Qt::DisplayRole:
            return column.text(row).replace(u'\n', u' ');
        case Qt::ToolTipRole:
            return plainToolTip(column.text(row));
        case Qt::DecorationRole:
            if (const QIcon icon = column.icon ? column.icon(row) : QIcon(); !icon.isNull())
                return icon;
            return {};
        case ExportRole:
            return (column.exportText ? column.exportText : column.text)(row);
        case KeyRole:
            return m_key(row);
        case SortRole:
            return column.number ? QVariant(column.number(row).value_or(-1)) : QVariant(column.text(row));
        default:
            return {};
        }
    }

    const QList<T> &rows() const { return m_rows; }

    std::optional<T> find(const QString &key) const
    {
        const auto found = std::ranges::find(m_rows, key, m_key);
        return found != m_rows.end() ? std::optional(*found) : std::nullopt;
    }

    void setRows(const QList<T> &rows)
    {
        QHash<QString, const T *> fresh;
        for (const T &row : rows)
            fresh.insert(m_key(row), &row);

        for (int last = rowCount() - 1; last >= 0; --last) {
            int first = last + 1;
            while (first > 0 && !fresh.contains(m_key(m_rows[first - 1])))
                --first;
            if (first <= last) {
                beginRemoveRows({}, first, last);
                m_rows.remove(first, last - first + 1);
                endRemoveRows();
                last = first;
            }
        }

        for (T &row : m_rows)
            row = *fresh.take(m_key(row));
        if (!m_rows.isEmpty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));

        if (fresh.isEmpty())
            return;
        beginInsertRows({}, rowCount(), rowCount() + int(fresh.size()) - 1);
        for (const T &row : rows) {
            if (fresh.remove(m_key(row)))
                m_rows << row;
        }
        endInsertRows();
    }

private:
    std::function<QString(const T &)> m_key;
    QList<Column> m_columns;
    QList<T> m_rows;
};

} // namespace cloister
