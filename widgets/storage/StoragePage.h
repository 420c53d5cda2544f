#pragma once

#include "cluster/Cluster.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/StateView.h"
#include "widgets/storage/AreaCard.h"
#include "widgets/storage/FilesView.h"
#include "widgets/storage/SpaceView.h"

#include <QTabWidget>

namespace cloister {

class StoragePage : public Page
{
    Q_OBJECT

public:
    StoragePage(Cluster &cluster);

    int activeTransferCount() const { return m_files->activeTransferCount(); }

protected:
    void present() override;

private:
    AreaCard *makeAreaCard();

    RowList<AreaCard> m_cards;
    StateView *m_state;
    QTabWidget *m_tabs;
    SpaceView *m_space;
    FilesView *m_files;
};

} // namespace cloister
