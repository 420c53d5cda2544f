#pragma once

#include "cluster/jobs/LogReading.h"
#include "widgets/charts/LineChart.h"
#include "widgets/parts/Controls.h"

#include <QComboBox>
#include <QTimer>

#include <array>

namespace cloister {

// Charts of the figures that a job prints, such as its loss. The logs are read only while it is on screen.
class FigureCharts : public QWidget
{
    Q_OBJECT

public:
    explicit FigureCharts(SiteSession &session);

    void present(const JobLogs &logs, bool mayGrow);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    // One chart, with a box to choose its figure.
    struct Slot
    {
        QFrame *card = nullptr;
        QComboBox *choice = nullptr;
        QLabel *latest = nullptr;
        LineChart *chart = nullptr;
        QStringList listed;
        QString chosen; // By the user
    };

    Task<> read();
    void presentFigures();

    SiteSession &m_session;
    JobLogs m_logs;
    bool m_mayGrow = false;
    FigureReader m_reader;
    QList<LogFigure> m_figures;
    std::unique_ptr<QObject> m_reading;
    QTimer m_next;
    QLabel *m_hint;
    std::array<Slot, 2> m_slots;
};

} // namespace cloister
