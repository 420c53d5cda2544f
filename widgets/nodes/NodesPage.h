#pragma once

#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Page.h"

class QLineEdit;
class QTabBar;

namespace cloister {

class NodeDetails;
class NodeMap;
class NodePodView;
class StateView;
class Table;

class NodesPage : public Page
{
    Q_OBJECT

public:
    explicit NodesPage(Cluster &cluster);

    bool isReady() const override;
    void reveal(const QString &key) override;

protected:
    void present() override;
    QWidget *mainView() const override;

private:
    void presentArranged();
    void presentState();
    void followSelection();
    void followTab();
    void showDetailsIfWanted();
    void chooseFeeds();

    KeyedModel<Node> *m_model;
    Table *m_table;
    QLineEdit *m_filter;
    NodeMap *m_map;
    NodeDetails *m_details;
    ElidedLabel *m_host;
    Notice *m_notice;
    QTabBar *m_tabs;
    NodePodView *m_pod;
    StateView *m_state = nullptr;
};

} // namespace cloister
