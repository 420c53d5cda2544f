#pragma once

#include "widgets/parts/Page.h"

class QSplitter;
class QTabWidget;

namespace cloister {

class GpusPage;
class GpuWatch;
class StateView;
class TerminalSession;
class TerminalView;

class TerminalPage : public Page
{
    Q_OBJECT

public:
    TerminalPage(Cluster &cluster, GpuWatch &gpus);

    void openTerminal(const TerminalPlace &place);

    // Terminals whose job would end if they were closed.
    int openJobCount() const;

protected:
    void present() override;

private:
    void listPlaces(QMenu &menu);
    void closeTab(QWidget *tab);
    void showEnded(TerminalView *view, const QString &title, const Exit &exit);
    void reenterWhenOnline(TerminalSession *session, TerminalView *view, const QString &title, const Exit &exit);
    void followCharts();

    GpuWatch &m_gpus;
    QTabWidget *m_tabs;
    QPushButton *m_newShell;
    QPushButton *m_showCharts;
    StateView *m_state;
    QSplitter *m_sides;
    GpusPage *m_charts = nullptr; // Made when it is first asked for
};

} // namespace cloister
