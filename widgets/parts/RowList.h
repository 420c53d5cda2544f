#pragma once

#include <QBoxLayout>
#include <QList>

#include <functional>

namespace cloister {

// Keeps as many Row widgets in a layout as there are things to show, reusing those that it has.
template<typename Row>
class RowList
{
public:
    RowList(
        QBoxLayout *layout, std::function<Row *()> make = [] { return new Row; })
        : m_layout(layout)
        , m_make(std::move(make))
    {
    }

    QBoxLayout *layout() const { return m_layout; }

    template<typename Items, typename Fill>
    void show(const Items &items, const Fill &fill)
    {
        while (m_rows.size() > items.size())
            delete m_rows.takeLast();
        while (m_rows.size() < items.size()) {
            m_rows << m_make();
            m_layout->insertWidget(int(m_rows.size()) - 1, m_rows.last());
        }
        for (qsizetype i = 0; i < items.size(); ++i)
            std::invoke(fill, *m_rows[i], items[i]);
    }

private:
    QBoxLayout *m_layout;
    std::function<Row *()> m_make;
    QList<Row *> m_rows;
};

} // namespace cloister
