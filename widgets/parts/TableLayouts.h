#pragma once

#include "model/WindowLayout.h"

#include <QWidget>

namespace cloister {

// Holds the arrangements of all the tables inside its parent widget, which find it by themselves.
class TableLayouts : public QObject
{
    Q_OBJECT

public:
    TableLayouts(const QList<TableLayout> &tables, QWidget *window)
        : QObject(window)
        , m_layout{.tables = tables}
    {
    }

    // Null in a window that remembers nothing.
    static TableLayouts *around(const QWidget &table)
    {
        for (const QWidget *outer = &table; outer; outer = outer->parentWidget()) {
            if (auto *memory = outer->findChild<TableLayouts *>(Qt::FindDirectChildrenOnly))
                return memory;
        }
        return nullptr;
    }

    // `usual` if the user never rearranged that table.
    TableLayout recall(const TableLayout &usual) const
    {
        const auto found = std::ranges::find_if(m_layout.tables, std::bind_front(&TableLayout::isOfSameTable, &usual));
        return found != m_layout.tables.end() ? *found : usual;
    }

    void remember(const TableLayout &table)
    {
        m_layout.setTable(table);
        emit remembered(table);
    }

signals:
    void remembered(const cloister::TableLayout &table);

private:
    WindowLayout m_layout;
};

} // namespace cloister
