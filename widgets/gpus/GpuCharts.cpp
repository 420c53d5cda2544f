#include "widgets/gpus/GpuCharts.h"

#include "base/Text.h"
#include "cluster/alerts/JobAlerts.h"
#include "cluster/gpus/GpuTraces.h"
#include "cluster/wording/Wording.h"
#include "widgets/charts/LineChart.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/SegmentedControl.h"
#include "widgets/parts/Table.h"

#include <QBuffer>
#include <QGridLayout>
#include <QPainter>
#include <QPixmapCache>

#include <cmath>

namespace cloister {

namespace {

QSize swatchSize()
{
    return {Theme::scaled(26), Theme::scaled(12)};
}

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

QString deviceKey(const Sample &sample)
{
    return deviceText(sample) + sample.vendor;
}

QIcon seriesSwatch(std::optional<qsizetype> series)
{
    // Qt caches what it derives from each pixmap, so a new one for every reading would fill its cache.
    const QSize size = swatchSize();
    const QString key =
        u"series-%1-%2-%3"_s.arg(series.value_or(-1)).arg(size.width()).arg(Theme::colours().surface.name());
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap))
        return pixmap;
    pixmap = QPixmap(size * 2);
    pixmap.setDevicePixelRatio(2);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setPen(series ? Theme::seriesPen(*series) : QPen(Qt::NoPen));
    painter.drawLine(0, size.height() / 2, size.width(), size.height() / 2);
    painter.end();
    QPixmapCache::insert(key, pixmap);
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
            {tr("Busy"),
             of(utilisationText),
             {},
             [](const Latest &row) { return row.isLagging ? themedIcon("warning", &Colours::warning) : QIcon(); }},
            {tr("Memory"), of(memoryText)},
            {tr("Power"), of(powerText)},
            {tr("Temp."), of(temperatureText)},
            {tr("Processes"), of(processesText)}};
}

GpuCharts::GpuCharts(Notice &notice, std::function<GpuHistory()> history)
    : m_history(std::move(history))
    , m_model(new KeyedModel<Latest>([](const Latest &row) { return deviceKey(row.sample); }, columns(), this))
    , m_table(new Table(m_model, tr("Latest readings")))
    , m_range(new SegmentedControl({"5m", "1h", "6h", "all"}, {tr("5 min"), tr("1 h"), tr("6 h"), tr("All")}, "tab"))
    , m_lagNotice(new Notice)
    , m_caption(new ElidedLabel("muted"))
{
    m_table->setRowPadding(9);
    followZoom(this, [this] { m_table->setIconSize(swatchSize()); });
    auto *grid = new QGridLayout;
    grid->setSpacing(gap);
    for (const Measure &measure : measures()) {
        const int place = int(m_charts.size());
        auto *chart = new LineChart(measure.title);
        for (LineChart *other : std::as_const(m_charts))
            chart->shareCursorWith(other);
        m_charts << chart;
        QVBoxLayout *column = makeColumn({makeLabel(measure.title, "strong"), stretched(m_charts.last())}, 2);
        grid->addWidget(makeCard(column), place / 2, place % 2);
    }
    QWidget *picture = makePanel(makeColumn({m_table, m_caption, stretched(grid)}, gap));
    connect(&Theme::instance(), &Theme::changed, this, &GpuCharts::present, Qt::QueuedConnection);

    QPushButton *saveReadings = makeButton(tr("Export CSV…"), "exportReadings", "link");
    QPushButton *savePicture = makeButton(tr("Save as PNG…"), "exportCharts", "link");
    m_range->setValue("all");
    m_range->setAccessibleName(tr("How much time to show"));
    setLayout(
        makeColumn({m_lagNotice, stretched(picture), makeRow({m_range, nullptr, saveReadings, savePicture}, 2)}, 6));
    connect(m_range, &SegmentedControl::valueChanged, this, &GpuCharts::present);
    connect(m_table, &Table::selectedKeysChanged, this, &GpuCharts::present, Qt::QueuedConnection);
    connect(saveReadings, &QPushButton::clicked, this,
            [this, &notice] { saveAs(this, "gpu-readings.csv", m_history().csv(), &notice); });
    connect(savePicture, &QPushButton::clicked, this, [this, picture, &notice] {
        QBuffer png;
        picture->grab().save(&png, "PNG");
        saveAs(this, "gpu-charts.png", png.data(), &notice);
    });
}

void GpuCharts::present()
{
    const GpuHistory history = m_history();
    const bool areMany = history.devices().size() > mostLines;
    const QStringList chosen = m_table->selectedKeys().mid(0, mostLines);
    // A host's GPUs are different people's.
    const bool isOneJob = !history.isEmpty() && !history.devices().first().last().job.isEmpty();
    const auto laggard = isOneJob ? history.laggard() : std::nullopt;
    m_lagNotice->warn(laggard && idleGpusText(history).isEmpty() ? laggingGpuText(history) : QString());
    QList<Latest> latest;
    for (const QList<Sample> &device : history.devices()) {
        const qsizetype series = areMany ? chosen.indexOf(deviceKey(device.last())) : latest.size();
        latest << Latest{device.last(), series >= 0 ? std::optional(series) : std::nullopt,
                         laggard && deviceKey(laggard->latest) == deviceKey(device.last())};
    }
    m_table->setSelectionMode(areMany ? QAbstractItemView::ExtendedSelection : QAbstractItemView::NoSelection);
    m_caption->setVisible(areMany);
    m_caption->setText(tr("The band is the range of all %1, and the thin line their mean. Select up to %2 rows to "
                          "chart them too.")
                           .arg(countedKind(latest.size(), history.kind()))
                           .arg(mostLines));
    presentTable(latest);
    presentCharts(history, latest);
}

void GpuCharts::presentTable(const QList<Latest> &latest)
{
    m_model->setRows(latest);
    m_table->setColumnHidden(m_model->columnCount() - 1, std::ranges::none_of(latest, [](const Latest &row) {
                                 return row.sample.processes.has_value();
                             }));
    const int rows = int(std::min<qsizetype>(latest.size(), height() > 36 * fontMetrics().height() ? 8 : 4));
    m_table->ensurePolished();
    m_table->setFixedHeight(m_table->heightForRows(rows));
}

void GpuCharts::presentCharts(const GpuHistory &history, const QList<Latest> &latest)
{
    const QList<Measure> all = measures();
    QList<GpuTraces::Measure> values;
    for (const Measure &measure : all)
        values << measure.value;
    const QList<GpuTraces> traces = GpuTraces::of(history, values, parseTypedDuration(m_range->value()));

    for (qsizetype place = 0; place < all.size(); ++place) {
        QList<LineChart::Line> lines;
        QList<LineChart::Band> bands;
        for (const auto &spread : latest.size() > mostLines ? traces[place].spreads() : QList<GpuTraces::Spread>()) {
            bands << LineChart::Band{spread.lowest, spread.highest};
            lines << LineChart::Line{std::nullopt, spread.mean, tr("Mean")};
        }
        double ceiling = 0;
        for (qsizetype device = 0; device < latest.size(); ++device) {
            ceiling = std::max(ceiling, all[place].ceiling(latest[device].sample).value_or(0));
            if (!latest[device].series)
                continue;
            for (const GpuTraces::Line &points : traces[place].lines(device))
                lines << LineChart::Line{latest[device].series, points, deviceText(latest[device].sample)};
        }
        m_charts[place]->setPlot({lines, bands, ceiling});
    }
}

} // namespace cloister
