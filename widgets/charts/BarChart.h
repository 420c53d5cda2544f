#pragma once

#include "widgets/charts/ValueAxis.h"

#include <QWidget>

namespace cloister {

// Upright bars from zero, each with its label under it and its description on hover.
class BarChart : public QWidget
{
    Q_OBJECT

public:
    struct Item
    {
        QString label;
        std::optional<double> value;
        QString description;
    };

    explicit BarChart(const QString &name);

    void setItems(const QList<Item> &items);
    const QList<Item> &items() const { return m_items; }

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    QRectF slotOf(qsizetype index) const;

    QList<Item> m_items;
    ValueAxis m_axis;
    qsizetype m_pointed = -1;
};

} // namespace cloister
