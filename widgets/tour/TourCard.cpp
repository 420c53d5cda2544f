#include "widgets/tour/TourCard.h"

#include "base/Text.h"
#include "cluster/tour/Tours.h"

namespace cloister {

namespace {

QString needsText(Tour::Needs needs)
{
    if (needs == Tour::Needs::Kubernetes)
        return TourCard::tr("Needs Kubernetes");
    if (needs == Tour::Needs::Ipus)
        return TourCard::tr("Needs IPUs");
    return needs == Tour::Needs::Slurm ? TourCard::tr("Needs Slurm") : TourCard::tr("Needs a login host");
}

} // namespace

TourCard::TourCard()
    : m_icon(new IconView(20))
    , m_title(new ElidedLabel("strong"))
    , m_summary(new ElidedLabel("muted"))
    , m_standing(makeLabel({}, "muted"))
    , m_afresh(makeButton(tr("Start over"), {}, "link"))
    , m_start(makeButton({}, {}))
{
    setRole(this, "card");
    setWidthInCharacters(m_start, 21);
    QVBoxLayout *words = makeColumn({m_title, m_summary}, 1);
    QHBoxLayout *row = makeRow({m_icon, stretched(words), m_standing, m_afresh, m_start}, gap);
    row->setContentsMargins(gap, 6, gap, 6);
    setLayout(row);
    connect(m_start, &QPushButton::clicked, this, [this] { emit chosen(Tour(m_tour), TourRun::From::WhereItWasLeft); });
    connect(m_afresh, &QPushButton::clicked, this, [this] { emit chosen(Tour(m_tour), TourRun::From::Beginning); });
}

void TourCard::present(int number, const Tour &tour, const Cluster &cluster, const TourProgress &progress)
{
    m_tour = tour;
    const QList<TourStep> steps = stepsFor(cluster.site(), tour);
    const int reached = stepReached(steps, progress);
    const bool fits = canTour(cluster, tour);
    const bool isBegun = fits && reached > 0 && !progress.isFinished;

    QString standing = tour.minutes ? tr("About %1 min").arg(*tour.minutes) : QString();
    QString verb = tr("Start");
    if (!fits) {
        standing = needsText(tour.needs);
        verb = tr("Open the demo");
    } else if (progress.isFinished) {
        standing = tr("Finished");
        verb = tr("Do it again");
    } else if (isBegun) {
        standing = tr("At step %1 of %2").arg(reached + 1).arg(steps.size());
        verb = tr("Resume");
    }
    m_icon->setIcon(progress.isFinished ? themedIcon("check", &Colours::good) : themedIcon("learn"));
    m_title->setText(tr("%1. %2").arg(QString::number(number), tour.title));
    m_summary->setText(tour.summary);
    m_summary->setHidden(tour.summary.isEmpty());
    m_standing->setText(standing);
    m_afresh->setVisible(isBegun);
    m_afresh->setObjectName("restart-"_L1 + tour.id);
    m_afresh->setAccessibleName(tr("Start over: %1").arg(tour.title));
    m_start->setText(verb);
    m_start->setObjectName("start-"_L1 + tour.id);
    m_start->setAccessibleName(tr("%1: %2").arg(verb, tour.title));
    m_start->setAccessibleDescription(tour.summary + u' ' + standing);
}

} // namespace cloister
