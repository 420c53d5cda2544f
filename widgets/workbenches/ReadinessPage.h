#pragma once

#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"
#include "widgets/workbenches/ReadinessCard.h"

class QTabWidget;

namespace cloister {

class StateView;
class Table;

// Whether each vendor's accelerators can reach a workbench, and the profiles that lead to them.
class ReadinessPage : public Page
{
    Q_OBJECT

public:
    explicit ReadinessPage(Cluster &cluster);

    // A profile, by its name.
    void reveal(const QString &key) override;
    void showProfiles(bool shown);

protected:
    void present() override;

private:
    ReadinessCard *makeVendorCard();
    QWidget *makeProfilesTab();
    void presentProfiles(const kube::Platform &platform);
    void followSelection();

    RowList<ReadinessCard> m_cards;
    StateView *m_cardsState;
    KeyedModel<kube::Profile> *m_profiles;
    Table *m_table;
    StateView *m_profilesState;
    Notice *m_hidden;
    Notice *m_proposal;
    QPushButton *m_use;
    QPushButton *m_new;
    QTabWidget *m_tabs;
    QString m_awaited; // To select once it is listed
};

} // namespace cloister
