#pragma once

#include <QList>
#include <QPointF>
#include <QString>

namespace cloister {

// A number that a program printed again and again, such as its loss.
struct LogFigure
{
    QString name;
    QString counter;       // "step" or "epoch". Empty if x is only the order in which the values were printed
    QList<QPointF> points; // At most a few hundred
    double latest = 0;
    bool endsAsNan = false; // Or as infinity
};

// Those written as name=value or name: value that change. Losses come first, then accuracies.
QList<LogFigure> figuresIn(const QString &log);

} // namespace cloister
