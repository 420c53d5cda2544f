#pragma once

#include "cluster/Cluster.h"
#include "cluster/terminal/Terminals.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Table.h"

namespace cloister {

// The Poplar SDKs on the Environments page. Without any, it shrinks to an offer, or to nothing.
class SdkPanel : public QWidget
{
    Q_OBJECT

public:
    explicit SdkPanel(Cluster &cluster);

    void present();

signals:
    void installRequested();
    void terminalRequested(const cloister::TerminalPlace &place);
    void jobRequested(const QString &path);

private:
    PoplarSdk selected() const;
    void fillTerminalMenu(QMenu &menu);
    void followSelection();

    Cluster &m_cluster;
    KeyedModel<PoplarSdk> *m_model;
    Table *m_table;
    QLabel *m_heading;
    QLabel *m_note;
    QPushButton *m_terminal;
    QPushButton *m_job;
    QPushButton *m_install;
};

} // namespace cloister
