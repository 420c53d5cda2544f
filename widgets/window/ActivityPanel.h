#pragma once

#include "cluster/session/ActivityLog.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

class Table;

// Every command that was run, with its time and result. Folded, it shows the last one.
class ActivityPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityPanel(const ActivityLog &log);

    void toggle();

private:
    void present();
    void copy();

    const ActivityLog &m_log;
    KeyedModel<Activity> *m_model;
    Table *m_table;
    QPushButton *m_toggle;
    QPushButton *m_copy;
    ElidedLabel *m_last;
    QTimer m_presentSoon;
};

} // namespace cloister
