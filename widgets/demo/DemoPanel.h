#pragma once

#include "cluster/simulation/DemoControls.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QSpinBox;

namespace cloister {

// A card with a simulated site's scenario, speed and seed. Show it only if Site::isSimulated().
class DemoPanel : public QFrame
{
    Q_OBJECT

public:
    explicit DemoPanel(Cluster &cluster, QWidget *parent = nullptr);

private:
    void load();
    void change(const DemoChange &change);
    void present(const Result<DemoSettings> &settings);
    void askToReset();

    Cluster &m_cluster;
    DemoWatch m_watch;
    QLabel *m_scenarioLabel;
    QComboBox *m_scenario;
    QComboBox *m_speed;
    QSpinBox *m_seed;
    QLabel *m_summary;
    std::optional<DemoSettings> m_settings;
};

} // namespace cloister
