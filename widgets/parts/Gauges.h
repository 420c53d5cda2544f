#pragma once

#include <QWidget>

namespace cloister {

// How much of something is taken.
class Bar : public QWidget
{
public:
    Bar();

    // With no fraction there is no limit to measure against, and the track is dashed.
    void setFraction(std::optional<double> fraction, bool alarming = false);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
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

} // namespace cloister
