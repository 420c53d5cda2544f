#pragma once

#include "model/Glossary.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/SortFilterModel.h"

namespace cloister {

// A table of values that are known by key, so that a refresh moves neither the selection nor the scroll position.
template<typename T>
class KeyedModel : public SortFilterModel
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
        std::function<QVariant(const T &)> gauge; // Called on the GUI thread only
    };

    using Key = std::function<QString(const T &)>;
    using Preparation = std::function<QList<T>(const QList<T> &)>;

    KeyedModel(Key key, QList<Column> columns, QObject *parent)
        : SortFilterModel(parent)
        , m_key(std::move(key))
        , m_columns(std::move(columns))
    {
    }

    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
            return {};
        const Column &column = m_columns[section];
        if (role == ExportRole)
            return column.exportText ? column.exportTitle : column.title;
        return titleData(column.title, role);
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid() || index.row() >= shownKeys().size())
            return {};
        const T &row = rowAt(rowOrder().sourceRow(index.row()));
        const Column &column = m_columns[index.column()];
        switch (role) {
        case Qt::DisplayRole:
            return column.text(row).replace(u'\n', u' ');
        case Qt::ToolTipRole:
            if (const std::optional<Term> term = termFor(column.text(row)))
                return plainToolTip(term->text());
            return plainToolTip(column.text(row));
        case Qt::DecorationRole:
            if (const QIcon icon = column.icon ? column.icon(row) : QIcon(); !icon.isNull())
                return icon;
            return {};
        case ExportRole:
            return (column.exportText ? column.exportText : column.text)(row);
        case GaugeRole:
            return column.gauge ? column.gauge(row) : QVariant();
        case KeyRole:
            return m_key(row);
        default:
            return {};
        }
    }

    // As they were last given, whether or not they are shown yet.
    const QList<T> &rows() const { return m_given; }

    // Those that pass the filter, unsorted.
    QList<T> matchingRows() const
    {
        QList<T> matching;
        matching.reserve(rowCount());
        for (const int row : rowOrder().matchingSourceRows())
            matching << rowAt(row);
        return matching;
    }

    std::optional<T> find(const QString &key) const
    {
        const std::optional<int> row = rowOrder().sourceRow(key);
        return row ? std::optional(rowAt(*row)) : std::nullopt;
    }

    // `prepare` makes the rows to show of those given, on whichever thread arranges them.
    void setRows(const QList<T> &rows, const Preparation &prepare = {})
    {
        m_given = rows;
        setContents([key = m_key, columns = m_columns, rows,
                     prepare] { return std::make_shared<const Rows>(key, columns, rows, prepare); },
                    rows.size());
    }

    // The same, for about `count` rows that are made of something else. rows() is then empty.
    void makeRows(const std::function<QList<T>()> &make, qsizetype count)
    {
        m_given.clear();
        setContents([key = m_key, columns = m_columns,
                     make] { return std::make_shared<const Rows>(key, columns, make(), Preparation()); },
                    count);
    }

private:
    class Rows : public TableContents
    {
    public:
        Rows(Key key, QList<Column> columns, const QList<T> &given, const Preparation &prepare)
            : m_key(std::move(key))
            , m_columns(std::move(columns))
            , m_given(given)
            , m_rows(prepare ? prepare(given) : given)
        {
        }

        const T &at(int row) const { return m_rows[row]; }
        int rowCount() const override { return int(m_rows.size()); }
        int columnCount() const override { return int(m_columns.size()); }
        QString key(int row) const override { return m_key(at(row)); }
        QString text(int row, int column) const override { return m_columns[column].text(at(row)); }
        bool isNumeric(int column) const override { return bool(m_columns[column].number); }
        qint64 number(int row, int column) const override { return m_columns[column].number(at(row)).value_or(-1); }

    private:
        Key m_key;
        QList<Column> m_columns;
        QList<T> m_given; // Held so that they are freed with the contents, off the GUI thread
        QList<T> m_rows;
    };

    const T &rowAt(int sourceRow) const { return static_cast<const Rows &>(*rowOrder().contents()).at(sourceRow); }

    Key m_key;
    QList<Column> m_columns;
    QList<T> m_given;
};

} // namespace cloister
