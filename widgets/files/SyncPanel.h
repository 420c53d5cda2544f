#pragma once

#include "cluster/Cluster.h"
#include "cluster/files/Projects.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/StateView.h"

namespace cloister {

// The projects that are kept in sync, a card for each.
class SyncPanel : public QWidget
{
    Q_OBJECT

public:
    SyncPanel(Cluster &cluster, Projects &projects, Notice &notice);

signals:
    void folderChosen(const cloister::PathText &folder);

private:
    class Card;

    void present();
    void edit(ProjectSync *old);

    Cluster &m_cluster;
    Projects &m_projects;
    Notice &m_notice;
    RowList<Card> m_cards;
    StateView *m_state = nullptr;
};

} // namespace cloister
