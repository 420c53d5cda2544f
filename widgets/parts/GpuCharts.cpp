#include "widgets/parts/GpuCharts.h"

#include "cluster/Wording.h"
#include "model/Text.h"
#include "widgets/parts/FileDialogs.h"
#include "widgets/parts/Table.h"
#include "widgets/parts/TimeChart.h"

#include <QBuffer>
#include <QGridLayout>
#include <QHeaderView>
#include <QPainter>
#include <QPixmap>

#include <cmath>

namespace cloister {

namespace {

constexpr QSize swatchSize(26, 12);

struct Measure
{
    QString title;
    std::optional<double> (*value)(const Sample &);
    std::optional<double> (*ceiling)(const Sample &);
};

std::optional<double> gibibytes(const std::optional<Bytes> &bytes)
{
    return bytes ? std::optional(double(*bytes) / GiB) : std::nullopt;
}

QList<Measure> measures()
{
    const auto hundred = [](const Sample &) { return std::optional(100.0); };
    return {{Tr::tr("Utilisation (%)"), [](const Sample &sample) { return sample.utilisation; }, hundred},
            {Tr::tr("Memory (GB)"), [](const Sample &sample) { return gibibytes(sample.memoryUsed); },
             [](const Sample &sample) { return gibibytes(sample.memoryTotal); }},
            {Tr::tr("Power (W)"), [](const Sample &sample) { return sample.power; },
             [](const Sample &sample) {
                 return sample.powerLimit ? sample.powerLimit
                                          : std::optional(100 * std::ceil(sample.power.value_or(0) / 100));
             }},
            {Tr::tr("Temperature (°C)"), [](const Sample &sample) { return sample.temperature; }, hundred}};
}

QIcon seriesSwatch(qsizetype series)
{
    QPixmap pixmap(swatchSize * 2);
    pixmap.setDevicePixelRatio(2);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setPen(Theme::seriesPen(series));
    painter.drawLine(0, swatchSize.height() / 2, swatchSize.width(), swatchSize.height() / 2);
    painter.end();
    return pixmap;
}

} // namespace

QList<KeyedModel<GpuCharts::Latest>::Column> GpuCharts::columns()
{
    const auto of = [](QString (*text)(const Sample &)) {
        return [text](const Latest &row) { return text(row.sample); };
    };
    return {{tr("Device"), of(deviceText), {}, [](const Latest &row) { return seriesSwatch(row.series); }},
            {tr("Model"), of(modelText)},
            {tr("Busy"), of(utilisationText)},
            {tr("Memory"), of(memoryText)},
            {tr("Power"), of(powerText)},
            {tr("Temp."), of(temperatureText)},
            {tr("Processes"), of(processesText)}};
}

GpuCharts::GpuCharts(Notice &notice)
    : m_model(new KeyedModel<Latest>([](const Latest &row) { return deviceText(row.sample) + row.sample.vendor; },
                                     columns(), this))
    , m_table(new Table(m_model, tr("Latest readings")))
{
    m_table->setIconSize(swatchSize);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    auto *grid = new QGridLayout;
    grid->setSpacing(gap);
    for (const Measure &measure : measures()) {
        const int place = int(m_charts.size());
        m_charts << new TimeChart(measure.title);
        QVBoxLayout *column = makeColumn({makeLabel(measure.title, "strong"), m_charts.last()}, 2);
        column->setStretch(1, 1);
        grid->addWidget(makeCard(column), place / 2, place % 2);
    }
    QVBoxLayout *column = makeColumn({m_table, grid}, gap);
    column->setStretchFactor(grid, 1);
    QWidget *picture = makePanel(column);

    QPushButton *saveReadings = makeButton(tr("Export CSV…"), "exportReadings", "link");
    QPushButton *savePicture = makeButton(tr("Save as PNG…"), "exportCharts", "link");
    setLayout(makeColumn({picture, makeRow({nullptr, saveReadings, savePicture})}, 2));
    connect(saveReadings, &QPushButton::clicked, this,
            [this, &notice] { saveAs(this, "gpu-readings.csv", m_history.csv(), &notice); });
    connect(savePicture, &QPushButton::clicked, this, [this, picture, &notice] {
        QBuffer png;
        picture->grab().save(&png, "PNG");
        saveAs(this, "gpu-charts.png", png.data(), &notice);
    });
}

void GpuCharts::present(const GpuHistory &history)
{
    m_history = history;
    QList<Latest> latest;
    for (const QList<Sample> &device : history.devices())
        latest << Latest{device.last(), latest.size()};
    m_model->setRows(latest);
    m_table->setColumnHidden(m_model->columnCount() - 1, std::ranges::none_of(latest, [](const Latest &row) {
                                 return row.sample.processes.has_value();
                             }));
    const int rows = int(std::min<qsizetype>(latest.size(), height() > 36 * fontMetrics().height() ? 8 : 4));
    m_table->ensurePolished();
    m_table->setFixedHeight(m_table->horizontalHeader()->sizeHint().height()
                            + rows * m_table->verticalHeader()->defaultSectionSize() + 6);

    qsizetype place = 0;
    for (const Measure &measure : measures()) {
        QList<TimeChart::Line> lines;
        double ceiling = 0;
        for (qsizetype series = 0; series < history.devices().size(); ++series) {
            const QList<Sample> &device = history.devices()[series];
            lines << TimeChart::Line{series};
            for (const Sample &sample : device) {
                if (sample.followsGap)
                    lines << TimeChart::Line{series};
                if (const auto value = measure.value(sample))
                    lines.last().points << QPointF(double(sample.time.toMSecsSinceEpoch()), *value);
            }
            ceiling = std::max(ceiling, measure.ceiling(device.last()).value_or(0));
        }
        m_charts[place++]->setLines(lines, ceiling);
    }
}

} // namespace cloister
