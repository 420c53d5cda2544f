#include "cluster/tour/Tours.h"

#include "base/Text.h"
#include "cluster/session/Sites.h"
#include "model/Workshop.h"
#include "store/TourFile.h"
#include "store/TourProgressFile.h"

namespace cloister {

AvailableTours toursFor(const Cluster &cluster)
{
    const Workshop *workshop = cluster.site().workshop.get();
    const store::OwnTours own = store::loadOwnTours();
    QList<Tour> tours = workshop && !workshop->tours.isEmpty() ? workshop->tours : store::builtInTours();
    // Progress is kept by ID, so a file with a known one takes that walkthrough's place.
    for (const Tour &tour : own.tours) {
        if (const auto same = std::ranges::find(tours, tour.id, &Tour::id); same != tours.end())
            *same = tour;
        else
            tours << tour;
    }
    return {tours, own.failures};
}

Result<Tour> openTourFile(const QString &path)
{
    return store::loadTour(path);
}

bool canTour(const Cluster &cluster, const Tour &tour)
{
    switch (tour.needs) {
    case Tour::Needs::Anything:
        return true;
    case Tour::Needs::Host:
        return cluster.capabilities().usesHost;
    case Tour::Needs::Slurm:
        return cluster.takesJobs();
    case Tour::Needs::Ipus:
        return cluster.capabilities().usesHost && cluster.inventory().isKnownToHaveIpus();
    case Tour::Needs::Kubernetes:
        return cluster.workbenches() != nullptr;
    }
    return false;
}

std::optional<Site> demoFor(const Sites &sites, const Tour &tour)
{
    const auto fits = [&tour](const Site &site) {
        if (tour.needs == Tour::Needs::Ipus)
            return !site.ipu.sdkFolder.isEmpty();
        return tour.needs == Tour::Needs::Kubernetes ? site.isKubernetes()
                                                     : !site.isKubernetes() && site.scheduler != Site::noScheduler;
    };
    const QList<Site> demos = sites.demos();
    const auto found = std::ranges::find_if(demos, fits);
    return found != demos.end() ? std::optional(*found) : std::nullopt;
}

QList<TourStep> stepsFor(const Site &site, const Tour &tour)
{
    const bool isShared = site.workshop && !site.workshop->environment.isEmpty();
    const QStringList facts{site.isSimulated() ? u"demo"_s : u"real"_s,
                            isShared ? u"shared-environment"_s : u"own-environment"_s};
    QList<TourStep> steps = tour.steps;
    steps.removeIf([&facts](const TourStep &step) {
        return std::ranges::any_of(step.when, [&facts](const QString &word) { return !facts.contains(word); });
    });
    return steps;
}

ProgressByTour tourProgress(Cluster &cluster)
{
    const auto all = store::loadTourProgress(cluster.storageKey());
    if (!all)
        cluster.reportStored(fail(all.error()));
    return all.value_or(ProgressByTour());
}

int stepReached(const QList<TourStep> &steps, const TourProgress &progress)
{
    if (progress.step < steps.size() && steps[progress.step].title == progress.stepTitle)
        return progress.step;
    const auto found = std::ranges::find(steps, progress.stepTitle, &TourStep::title);
    return found != steps.end() ? int(found - steps.begin()) : 0;
}

} // namespace cloister
