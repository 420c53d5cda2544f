#pragma once

#include "cluster/Cluster.h"
#include "model/Tour.h"

// Which walkthroughs a site offers, and where the learner stands in them.
namespace cloister {

struct AvailableTours
{
    QList<Tour> tours;       // The pack's or else the built-in ones, and then the user's own
    QList<Failure> failures; // Of the user's files that could not be read
};

AvailableTours toursFor(const Cluster &cluster);

bool canTour(const Cluster &cluster, const Tour &tour);
// The simulated site of the kind that it needs.
std::optional<Site> demoFor(const Sites &sites, const Tour &tour);

// Those whose "when" holds for the site.
QList<TourStep> stepsFor(const Site &site, const Tour &tour);

// Empty, after telling the user, if its file is damaged.
ProgressByTour tourProgress(Cluster &cluster);
// The step that `progress` stands at, though steps were added or taken away since.
int stepReached(const QList<TourStep> &steps, const TourProgress &progress);

// Whether a step's command begins with a program that the demos' terminals do not have.
bool needsRealSite(const QString &command);

} // namespace cloister
