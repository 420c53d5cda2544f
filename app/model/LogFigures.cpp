#include "model/LogFigures.h"

#include "base/Text.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>

namespace cloister {

namespace {

constexpr qsizetype mostFigures = 40;
constexpr qsizetype mostFigurePoints = 400;

struct PrintedValue
{
    double value = 0;
    std::optional<double> step;
    std::optional<double> epoch;
};

std::optional<double> counterIn(QStringView line, const QRegularExpression &counter)
{
    const QRegularExpressionMatch match = counter.matchView(line);
    bool isInRange = false;
    const double count = match.capturedView(1).toDouble(&isInRange);
    return isInRange ? std::optional(count) : std::nullopt;
}

double printedNumber(QStringView text)
{
    return text.endsWith(u"nan", Qt::CaseInsensitive) ? qQNaN() : text.toDouble();
}

// A counter that starts again in each epoch, or stands still for many values, cannot place them.
bool risesThroughout(const QList<PrintedValue> &values, std::optional<double> PrintedValue::*counter)
{
    qsizetype rises = 0;
    for (qsizetype i = 0; i < values.size(); ++i) {
        if (!(values[i].*counter) || (i > 0 && values[i].*counter < values[i - 1].*counter))
            return false;
        rises += i > 0 && values[i].*counter > values[i - 1].*counter ? 1 : 0;
    }
    constexpr qsizetype mostWorkers = 8; // Each may print every step
    return rises > 0 && rises * mostWorkers >= values.size() - mostWorkers;
}

// The mean of each run of points.
QList<QPointF> thinned(const QList<QPointF> &points)
{
    const qsizetype run = (points.size() + mostFigurePoints - 1) / mostFigurePoints;
    QList<QPointF> means;
    for (qsizetype first = 0; first < points.size(); first += run) {
        const QList<QPointF> part = points.mid(first, run);
        const auto addShare = [&part](QPointF sum, QPointF point) { return sum + point / double(part.size()); };
        means << std::accumulate(part.begin(), part.end(), QPointF(), addShare);
    }
    // The line still starts and ends at what was printed.
    return run > 1 ? QList{points.first()} + means + QList{points.last()} : means;
}

LogFigure figureOf(const QString &name, const QList<PrintedValue> &values)
{
    LogFigure figure{.name = name, .endsAsNan = !std::isfinite(values.last().value)};
    std::optional<double> PrintedValue::*counter = nullptr;
    if (risesThroughout(values, &PrintedValue::step))
        std::tie(counter, figure.counter) = std::pair(&PrintedValue::step, u"step"_s);
    else if (risesThroughout(values, &PrintedValue::epoch))
        std::tie(counter, figure.counter) = std::pair(&PrintedValue::epoch, u"epoch"_s);
    QList<QPointF> points;
    for (qsizetype i = 0; i < values.size(); ++i) {
        if (std::isfinite(values[i].value)) {
            points << QPointF(counter ? (values[i].*counter).value_or(0) : double(i + 1), values[i].value);
            figure.latest = values[i].value;
        }
    }
    figure.points = thinned(points);
    return figure;
}

int figureRank(const LogFigure &figure)
{
    static const QRegularExpression score("acc|f1|auc|bleu|ppl|perplexity|reward|score|error",
                                          QRegularExpression::CaseInsensitiveOption);
    if (figure.name.contains("loss"_L1, Qt::CaseInsensitive))
        return 0;
    return figure.name.contains(score) ? 1 : 2;
}

} // namespace

QList<LogFigure> figuresIn(const QString &log)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    // A number that goes on as a time, a version, a fraction or a word is no figure.
    static const QRegularExpression figure(
        R"((?<![\w/.-])((?:(?:train(?:ing)?|val(?:id(?:ation)?)?|test|eval|avg|best) )?[a-z][\w/@.-]{0,39}+)['"]? ?[=:] {0,4})"
        R"((?:tensor\(|['"])?([-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?+|nan|inf))(?![\w/]|[:.-]\d))",
        anyCase);
    static const QRegularExpression step(R"(\b(?:global_)?(?:step|iter|iteration)s?['"]?[=: ]+\[?(\d+))", anyCase);
    static const QRegularExpression epoch(R"(\bepoch['"]?[=: ]+\[?(\d+(?:\.\d+)?))", anyCase);
    static const QRegularExpression notMeasured(
        R"(\A(.*(step|iter|iteration|epoch|rank|pid|port|seed|line|exitcode)s?|batch|cuda|gpu|device|id|eta|.*\.(py|cc|cpp|cu|h))\z)",
        anyCase);
    static const QRegularExpression lineEnd("[\r\n]");

    QStringList names;
    QHash<QString, QList<PrintedValue>> values;
    for (const QStringView line : QStringView(log).split(lineEnd, Qt::SkipEmptyParts)) {
        std::optional<PrintedValue> place;
        QHash<QString, int> inLine;
        for (const QRegularExpressionMatch &match : figure.globalMatchView(line)) {
            QString name = match.captured(1);
            if (name.contains(notMeasured))
                continue;
            if (const int count = ++inLine[name]; count > 1)
                name += u" (%1)"_s.arg(count);
            if (!values.contains(name) && names.size() < 10 * mostFigures)
                values.insert(names.emplace_back(name), {});
            if (!values.contains(name))
                continue;
            if (!place)
                place = PrintedValue{0, counterIn(line, step), counterIn(line, epoch)};
            place->value = printedNumber(match.capturedView(2));
            values[name] << *place;
        }
    }

    QList<LogFigure> figures;
    for (const QString &name : std::as_const(names)) {
        const QList<PrintedValue> &printed = values[name];
        const auto differs = [&printed](const PrintedValue &other) { return other.value != printed.first().value; };
        if (printed.size() > 1 && std::ranges::any_of(printed, differs))
            figures << figureOf(name, printed);
    }
    std::ranges::stable_sort(figures, {}, figureRank);
    return figures.mid(0, mostFigures);
}

} // namespace cloister
