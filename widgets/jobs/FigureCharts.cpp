#include "widgets/jobs/FigureCharts.h"

#include "base/Lists.h"
#include "base/Text.h"

namespace cloister {

FigureCharts::FigureCharts(SiteSession &session)
    : m_session(session)
    , m_hint(makeParagraph(
          tr("To chart a figure such as the loss, have your program print it as loss=0.42 or loss: 0.42."), "muted"))
{
    for (Slot &slot : m_slots) {
        slot = {.choice = new QComboBox,
                .latest = new ElidedLabel("muted"),
                .chart = new LineChart(tr("A figure from the log"))};
        slot.choice->setAccessibleName(tr("Which figure to chart"));
        slot.choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        slot.card = makeCard(makeColumn({makeRow({slot.choice, nullptr, slot.latest}), stretched(slot.chart)}, 2));
        followZoom(slot.chart, [chart = slot.chart] { chart->setMinimumHeight(Theme::scaled(130)); });
        connect(slot.choice, &QComboBox::textActivated, this, [this, &slot](const QString &name) {
            slot.chosen = name;
            presentFigures();
        });
    }
    m_slots[0].chart->shareCursorWith(m_slots[1].chart);
    setLayout(makeColumn({m_hint, stretched(makeHalves(m_slots[0].card, m_slots[1].card))}, 0));
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, [this] { launch(read()); });
    presentFigures();
}

void FigureCharts::present(const JobLogs &logs, bool mayGrow)
{
    const bool isOther = logs.output != m_logs.output;
    if (std::exchange(m_mayGrow, mayGrow) == mayGrow && !isOther)
        return;
    m_logs = logs;
    if (isOther) {
        m_reading.reset();
        m_reader = {};
        m_figures.clear();
        presentFigures();
    }
    launch(read());
}

void FigureCharts::showEvent(QShowEvent * /*event*/)
{
    launch(read());
}

void FigureCharts::hideEvent(QHideEvent * /*event*/)
{
    m_next.stop();
    m_reading.reset();
}

Task<> FigureCharts::read()
{
    if (!isVisible() || m_logs.output.isEmpty())
        co_return;
    m_reading = std::make_unique<QObject>();
    co_await m_reader.read(m_session, m_logs, m_reading.get());
    m_figures = m_reader.figures();
    presentFigures();
    if (m_mayGrow)
        m_next.start(std::max(m_reader.pause(), m_session.policy().pollInterval));
}

void FigureCharts::presentFigures()
{
    const QStringList names = transformed(m_figures, &LogFigure::name);
    m_hint->setVisible(names.isEmpty() && !m_logs.output.isEmpty());
    setSizePolicy(QSizePolicy::Preferred, names.isEmpty() ? QSizePolicy::Maximum : QSizePolicy::Expanding);
    qsizetype place = 0;
    for (Slot &slot : m_slots) {
        const qsizetype index = names.contains(slot.chosen) ? names.indexOf(slot.chosen) : place;
        slot.card->setVisible(place++ < names.size());
        if (index >= names.size())
            continue;
        if (std::exchange(slot.listed, names) != names) {
            slot.choice->clear();
            slot.choice->addItems(names);
        }
        const LogFigure &figure = m_figures.at(index);
        slot.choice->setCurrentIndex(int(index));
        const QString latest = m_reader.isSampled() ? tr("about %1, from samples of the log") : tr("latest %1");
        slot.latest->setText(figure.endsAsNan ? tr("now NaN or infinite") : latest.arg(figureText(figure.latest)));
        setRole(slot.latest, figure.endsAsNan ? "danger" : "muted");
        slot.chart->setPlot({.lines = {{0, figure.points, figure.name}}, .counter = figure.counter});
    }
}

} // namespace cloister
