#pragma once

#include "widgets/pages/Page.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

class StateView;
class Table;

class EnvironmentsPage : public Page
{
    Q_OBJECT

public:
    explicit EnvironmentsPage(Cluster &cluster);

signals:
    void jobRequested(const QString &prefix);

protected:
    void present() override;

private:
    KeyedModel<Environment> *m_model;
    Table *m_table;
    QPushButton *m_use;
    StateView *m_state;
};

} // namespace cloister
