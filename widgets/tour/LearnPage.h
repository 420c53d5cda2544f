#pragma once

#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"
#include "widgets/tour/TourCard.h"

class QTabWidget;

namespace cloister {

class MarkdownView;
class TourGuide;

// The walkthroughs, and the words that clusters use.
class LearnPage : public Page
{
    Q_OBJECT

public:
    LearnPage(Cluster &cluster, TourGuide &guide);

protected:
    void present() override;

private:
    TourCard *makeTourCard();
    void openFile(const QString &path);

    TourGuide &m_guide;
    QTabWidget *m_tabs;
    Notice *m_notice;
    RowList<TourCard> m_cards;
    MarkdownView *m_words;
    QList<Tour> m_opened; // From files, for as long as the site is open
};

} // namespace cloister
