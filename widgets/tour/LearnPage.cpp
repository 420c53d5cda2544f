#include "widgets/tour/LearnPage.h"

#include "base/Resources.h"
#include "base/Text.h"
#include "base/Translation.h"
#include "cluster/tour/Tours.h"
#include "model/Glossary.h"
#include "model/Workshop.h"
#include "store/TourFile.h"
#include "widgets/demo/DemoPanel.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/MarkdownView.h"
#include "widgets/tour/LessonPreview.h"
#include "widgets/tour/RehearsalDialog.h"
#include "widgets/tour/TourGuide.h"
#include "widgets/tour/WorkshopHome.h"
#include "widgets/workshop/WorkshopCard.h"

#include <QRegularExpression>
#include <QStackedWidget>
#include <QTabWidget>

namespace cloister {

namespace {

QString lessonsFor(const Cluster &cluster)
{
    QStringList names{cluster.capabilities().hasJobs ? u"learn"_s : u"learn-host"_s};
    if (cluster.workbenches())
        names = {"learn-kubernetes"};
    else if (cluster.inventory().isKnownToHaveIpus())
        names << "learn-ipu";
    QString markdown;
    for (const QString &name : std::as_const(names))
        markdown += translatedData(builtInText(name + ".md"_L1)) + u'\n';
    // {Word} stands for the glossary's entry.
    for (const QRegularExpressionMatch &word : QRegularExpression(R"(\{(.+)\})").globalMatch(QString(markdown))) {
        if (const std::optional<Term> term = termFor(word.captured(1)))
            markdown.replace(word.captured(), u"**%1.** %2"_s.arg(term->word, term->meaning));
    }
    return markdown;
}

} // namespace

LearnPage::LearnPage(Cluster &cluster, TourGuide &guide, ClassLink *link)
    : Page(cluster, tr("Learn"))
    , m_guide(guide)
    , m_tabs(new QTabWidget)
    , m_notice(new Notice)
    , m_cards(makeColumn({nullptr}, 6), [this] { return makeTourCard(); })
    , m_words(new MarkdownView)
{
    QVBoxLayout *column = makeColumn({}, 10);
    m_words->setObjectName("lessons");
    m_words->setAccessibleName(tr("First steps and words"));
    m_words->document()->setDocumentMargin(20);
    QVBoxLayout *list = makeColumn({m_notice, m_cards.layout()}, 6);
    list->setContentsMargins(0, 8, 0, 0);
    QPushButton *open = makeButton(tr("Open a lesson…"), "openTour", "link");
    m_tabs->addTab(makeScrolling(list), tr("Lessons"));
    m_tabs->addTab(m_words, tr("First steps and words"));
    QPushButton *preview = makeButton(tr("Preview a lesson…"), "previewLesson", "link");
    QPushButton *rehearse = makeButton(tr("Rehearse…"), "rehearse", "link");
    m_tabs->setCornerWidget(makePanel(makeRow({rehearse, preview, open}, 0)));
    rehearse->setHidden(!cluster.site().workshop);
    connect(rehearse, &QPushButton::clicked, this, [this] { offerRehearsal(this, m_guide, taughtTours()); });
    connect(preview, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Preview a lesson in Markdown"), [this](const QString &path) {
            auto *window = new LessonPreview(path, this);
            connect(window, &LessonPreview::tryRequested, this, &LearnPage::openFile);
            window->show();
        });
    });
    setFocusProxy(m_tabs);
    if (cluster.site().workshop)
        addWorkshop(*column, link);
    else
        column->addWidget(m_tabs, 1);

    if (cluster.site().isSimulated())
        column->addWidget(new DemoPanel(cluster));
    setContent(column);

    connect(&guide, &TourGuide::changed, this, &LearnPage::presentIfShown);
    connect(open, &QPushButton::clicked, this,
            [this] { chooseFile(this, tr("Open a lesson"), [this](const QString &path) { openFile(path); }); });
}

void LearnPage::addWorkshop(QVBoxLayout &column, ClassLink *link)
{
    auto *card = new WorkshopCard(cluster());
    m_home = new WorkshopHome(m_guide, link);
    QPushButton *more = makeButton(tr("All lessons and glossary"), "allLessons", "link");
    QPushButton *back = makeButton(tr("Back to my lesson"), "myLesson", "link");
    auto *views = new QStackedWidget;
    views->addWidget(makeScrolling(makeColumn({m_home, makeRow({more, nullptr}), nullptr})));
    views->addWidget(makePanel(makeColumn({stretched(m_tabs), makeRow({back, nullptr})}, 2)));
    column.addWidget(card);
    column.addWidget(views, 1);
    setFocusProxy(m_home);
    for (QPushButton *button : {more, back}) {
        connect(button, &QPushButton::clicked, this, [this, views, showsAll = button == more] {
            views->setCurrentIndex(showsAll ? 1 : 0);
            setFocusProxy(showsAll ? static_cast<QWidget *>(m_tabs) : m_home);
            setFocus();
        });
    }
    connect(card, &WorkshopCard::pageRequested, this, [this](const QString &page) { emit pageRequested(page); });
    connect(m_home, &WorkshopHome::pageRequested, this, &Page::pageRequested);
}

// The pack's, with the user's own file in place of one that has its ID.
QList<Tour> LearnPage::taughtTours() const
{
    const QList<Tour> all = toursFor(cluster()).tours;
    const qsizetype inPack = cluster().site().workshop->tours.size();
    return inPack == 0 ? all : all.first(inPack);
}

// The files are read each time, so that a trainer sees an edit by coming back to this page.
void LearnPage::present()
{
    AvailableTours available = toursFor(cluster());
    available.tours.removeIf([this](const Tour &tour) { return std::ranges::count(m_opened, tour.id, &Tour::id) > 0; });
    QList<std::pair<int, Tour>> numbered;
    QList<Tour> tours = available.tours + m_opened;
    std::ranges::stable_partition(tours, [this](const Tour &tour) { return canTour(cluster(), tour); });
    for (const Tour &tour : std::as_const(tours))
        numbered.append({int(numbered.size()) + 1, tour});
    m_cards.show(numbered, [this, progress = tourProgress(cluster())](TourCard &card, const auto &entry) {
        card.present(entry.first, entry.second, cluster(), progress.value(entry.second.id));
    });

    if (m_home)
        m_home->present(taughtTours());

    QStringList failures;
    for (const Failure &failure : std::as_const(available.failures))
        failures << failure.text();
    m_notice->warn(failures.join(u'\n'));
    m_words->showMarkdown(lessonsFor(cluster()));
}

TourCard *LearnPage::makeTourCard()
{
    auto *card = new TourCard;
    // Queued, since beginning may take the card away.
    connect(card, &TourCard::chosen, &m_guide, &TourGuide::begin, Qt::QueuedConnection);
    return card;
}

void LearnPage::openFile(const QString &path)
{
    const Result<Tour> tour = store::loadTour(path);
    if (!tour) {
        m_tabs->setCurrentIndex(0);
        m_notice->showFailure(tour.error());
        return;
    }
    m_opened.removeIf([&tour](const Tour &other) { return other.id == tour->id; });
    m_opened << *tour;
    presentIfShown();
    m_guide.begin(*tour, TourRun::From::WhereItWasLeft);
}

} // namespace cloister
