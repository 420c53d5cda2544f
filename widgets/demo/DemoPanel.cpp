#include "widgets/demo/DemoPanel.h"

#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

#include <QComboBox>
#include <QSpinBox>

namespace cloister {

DemoPanel::DemoPanel(Cluster &cluster)
    : m_cluster(cluster)
    , m_watch(cluster)
    , m_scenarioLabel(makeLabel(tr("Scenario")))
    , m_scenario(new QComboBox)
    , m_speed(new QComboBox)
    , m_seed(new QSpinBox)
    , m_summary(makeParagraph({}, "muted"))
{
    setObjectName("demoPanel");
    setAccessibleName(tr("Demo controls"));
    setRole(this, "card");
    setEnabled(false);

    const auto captioned = [](QLabel *caption, QWidget *control, const char *name) {
        caption->setBuddy(control);
        control->setObjectName(name);
        control->setAccessibleName(caption->text());
        return makeRow({caption, control}, 6);
    };
    m_scenario->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_speed->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_speed->setToolTip(tr("How fast simulated time passes."));
    m_seed->setRange(1, highestDemoSeed);
    m_seed->setToolTip(tr("After a reset, the same seed gives the same course of events."));
    m_summary->setObjectName("demoSummary");
    QPushButton *reset = makeButton(tr("Reset…"), "demoReset");
    reset->setToolTip(tr("Reset the demo with this seed."));

    QVBoxLayout *column = makeColumn({makeRow({captioned(m_scenarioLabel, m_scenario, "demoScenario"),
                                               captioned(makeLabel(tr("Speed")), m_speed, "demoSpeed"), nullptr,
                                               captioned(makeLabel(tr("Seed")), m_seed, "demoSeed"), reset},
                                              gap),
                                      m_summary},
                                     6);
    column->setContentsMargins(gap, gap, gap, gap);
    setLayout(column);

    connect(m_scenario, &QComboBox::activated, this,
            [this] { change({.scenario = m_scenario->currentData().toString()}); });
    connect(m_speed, &QComboBox::activated, this, [this] { change({.speed = m_speed->currentData().toInt()}); });
    connect(reset, &QPushButton::clicked, this, &DemoPanel::askToReset);
    connect(&m_watch, &DemoWatch::settingsChanged, this, &DemoPanel::load);
    connect(&cluster, &Cluster::stateChanged, this, &DemoPanel::load);
    load();
}

void DemoPanel::load()
{
    if (m_cluster.isOnline())
        whenDone(readDemoSettings(m_cluster, this),
                 [this](const Result<DemoSettings> &settings) { present(settings); });
    else
        setEnabled(false);
}

void DemoPanel::change(const DemoChange &change)
{
    whenDone(changeDemo(m_cluster, change, this), [this](const Result<DemoSettings> &settings) { present(settings); });
}

void DemoPanel::present(const Result<DemoSettings> &settings)
{
    setRole(m_summary, settings ? "muted" : "danger");
    m_summary->setText(settings ? demoScenarioSummary(settings->scenario) : settings.error().text());
    if (!settings)
        return;
    setEnabled(true);
    // A seed that is typed but not yet used stays.
    if (!m_settings || m_settings->seed != settings->seed)
        m_seed->setValue(settings->seed);
    if (std::exchange(m_settings, *settings) == *settings)
        return;

    m_scenario->clear();
    for (const QString &name : settings->scenarios)
        m_scenario->addItem(demoScenarioTitle(name), name);
    m_scenario->setCurrentIndex(m_scenario->findData(settings->scenario));
    m_scenario->setVisible(m_scenario->count() > 1);
    m_scenarioLabel->setVisible(m_scenario->count() > 1);

    QList<int> speeds{1, 5, 20, 60};
    if (!speeds.contains(settings->speed))
        speeds.insert(std::ranges::lower_bound(speeds, settings->speed), settings->speed);
    m_speed->clear();
    for (const int speed : std::as_const(speeds))
        m_speed->addItem(speed == 1 ? tr("Real time") : tr("%1× as fast").arg(speed), speed);
    m_speed->setCurrentIndex(m_speed->findData(settings->speed));
}

void DemoPanel::askToReset()
{
    confirm(this, tr("Reset the demo?"),
            tr("The jobs, files and environments that you made in it are removed. Nothing real is touched."),
            tr("Reset"), tr("Keep it as it is"), [this] { change({.seed = m_seed->value(), .reset = true}); });
}

} // namespace cloister
