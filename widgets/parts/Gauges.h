#pragma once

#include <QStyledItemDelegate>
#include <QWidget>

namespace cloister {

// How much of something is taken.
class Bar : public QWidget
{
public:
    // Whether the filled part is what is in use, or what is free.
    enum class Shows { Used, Free };

    explicit Bar(Shows shows = Shows::Used);

    // With no fraction there is no limit to measure against, and the track is dashed.
    void setFraction(std::optional<double> fraction, bool alarming = false);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Shows m_shows;
    std::optional<double> m_fraction;
    bool m_alarming = false;
};

// Recent percentages, as a line with no axes.
class Sparkline : public QWidget
{
public:
    Sparkline();

    void setValues(const QList<double> &values);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<double> m_values;
};

// Adds a cell's GaugeRole to it.
class GaugeDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
};

} // namespace cloister
