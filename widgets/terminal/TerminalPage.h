#pragma once

#include "widgets/parts/Page.h"

class QTabWidget;

namespace cloister {

class StateView;

class TerminalPage : public Page
{
    Q_OBJECT

public:
    explicit TerminalPage(Cluster &cluster);

    void openTerminal(const TerminalPlace &place);

    // Terminals whose job would end if they were closed.
    int openJobCount() const;

protected:
    void present() override;

private:
    void listPlaces(QMenu &menu);
    void closeTab(QWidget *tab);

    QTabWidget *m_tabs;
    QPushButton *m_newShell;
    StateView *m_state;
};

} // namespace cloister
