#pragma once

#include "cluster/tour/TourRun.h"

class QLayout;
class QStackedWidget;
class QWidget;

namespace cloister {

class Page;
class TerminalWatch;
class TourPanel;
class TourRing;
class TourTarget;

// Leads the learner through a walkthrough in one site's window. It turns pages, and presses nothing.
class TourGuide : public QObject
{
    Q_OBJECT

public:
    TourGuide(const SiteWatchers &site, QWidget &dashboard, const QStackedWidget &pages);
    ~TourGuide() override;

    // Where its panel will be. It takes no room until then.
    QLayout *dock() const;

    // On a site of the wrong kind, it asks for the demo instead.
    void begin(const Tour &tour, TourRun::From from);
    void leave();
    // Null unless a walkthrough is under way.
    const TourRun *run() const { return m_run.get(); }

signals:
    void pageRequested(const QString &name, const QString &key);
    void demoRequested(const cloister::Tour &tour);
    // A walkthrough began, moved to another step or was left.
    void changed();

private:
    Page *page() const;
    void makePanel();
    void move(void (TourRun::*way)(), bool isAskedFor);
    void turnToControl();
    void follow();
    StepState judge(const TourStep &step) const;
    StepState judgeWindow(const TourStep &step) const;
    std::optional<QString> obstacle(const TourStep &step) const;

    SiteWatchers m_site;
    QWidget &m_dashboard;
    const QStackedWidget &m_pages;
    QLayout *m_dock;
    TourPanel *m_panel = nullptr;
    TourRing *m_ring = nullptr;
    std::unique_ptr<TourRun> m_run;
    std::unique_ptr<TourTarget> m_target;
    std::unique_ptr<TerminalWatch> m_terminals;
    QTimer m_tick;
    QTimer m_patience;
    bool m_wasOpen = false; // The step has been seen undone, so its being done is the learner's doing
    bool m_isStuck = false;
};

} // namespace cloister
