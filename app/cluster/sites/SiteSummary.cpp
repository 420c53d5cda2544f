#include "cluster/sites/SiteSummary.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/wording/Wording.h"

namespace cloister {

namespace {

template<typename T>
QDateTime staleSince(const SiteSummary::Part<T> &part)
{
    return part.isStale ? part.updated : QDateTime();
}

QDateTime oldestAnswer(const SiteSummary &site)
{
    const QDateTime &nodes = site.accelerators.updated;
    const QDateTime &jobs = site.jobs.updated;
    return nodes.isValid() && jobs.isValid() ? std::min(nodes, jobs) : std::max(nodes, jobs);
}

// Of several logins to one cluster, the first that is current speaks for its accelerators.
QList<SiteSummary> oneForEachCluster(const QList<SiteSummary> &sites)
{
    QList<SiteSummary> chosen;
    for (const SiteSummary &site : sites) {
        const auto twin = std::ranges::find(chosen, site.clusterKey, &SiteSummary::clusterKey);
        if (twin == chosen.end())
            chosen << site;
        else if (twin->accelerators.isStale && !site.accelerators.isStale)
            *twin = site;
    }
    return chosen;
}

void addToModels(QList<FreeModel> &models, const FreeAtSite &free)
{
    const Accelerator &count = free.count;
    auto model = std::ranges::find_if(models, [&count](const FreeModel &other) {
        return other.sum.kind == count.kind && other.sum.model.compare(count.model, Qt::CaseInsensitive) == 0;
    });
    if (model == models.end())
        model = models.insert(models.cend(), {.sum = {.kind = count.kind, .model = count.model}});
    model->sites << free;
    model->sum.total += count.total;
    if (free.staleSince.isValid())
        return;
    if (count.free)
        model->sum.free = model->sum.free.value_or(0) + *count.free;
    if (count.allocated)
        model->sum.allocated = model->sum.allocated.value_or(0) + *count.allocated;
}

} // namespace

QString SiteJob::key() const
{
    return QString::number(siteKey) + u'/' + id;
}

QList<FreeModel> freeByModel(const QList<SiteSummary> &sites, bool simulated)
{
    QList<FreeModel> models;
    for (const SiteSummary &site : oneForEachCluster(sites)) {
        if (site.isSimulated != simulated)
            continue;
        for (const Accelerator &count : site.accelerators.items)
            addToModels(models, {site.key, site.label, count, staleSince(site.accelerators)});
    }
    // By total and not by what is free, so that nothing moves between two polls.
    std::ranges::stable_sort(models, {}, [](const FreeModel &model) {
        return std::pair(model.sum.kind == Accelerator::Kind::Slice, -model.sum.total);
    });
    return models;
}

QList<SiteJob> jobsAcross(const QList<SiteSummary> &sites)
{
    // A job that is seen through several logins is listed once, and by one that is current if there is any.
    QHash<std::pair<QString, QString>, const SiteSummary *> listers;
    for (const SiteSummary &site : sites) {
        for (const Job &job : foldArrays(site.jobs.items)) {
            const SiteSummary *&lister = listers[{site.clusterKey, job.id}];
            if (!lister || (lister->jobs.isStale && !site.jobs.isStale))
                lister = &site;
        }
    }
    QList<SiteJob> all;
    for (const SiteSummary &site : sites) {
        QList<Job> jobs = foldArrays(site.jobs.items);
        jobs.removeIf([&](const Job &job) { return listers.value({site.clusterKey, job.id}) != &site; });
        std::ranges::stable_partition(jobs, &Job::isRunning);
        for (const Job &job : std::as_const(jobs))
            all << SiteJob{job, site.key, markedLabel(site.label, site.isSimulated), staleSince(site.jobs), all.size()};
    }
    return all;
}

QString markedLabel(const QString &label, bool isSimulated)
{
    return isSimulated ? Tr::tr("%1 (simulated)").arg(label) : label;
}

QString stateText(const SiteSummary &site, const QDateTime &now)
{
    if (site.state != SiteSession::State::Online)
        return site.state == SiteSession::State::Connecting ? Tr::tr("connecting…") : Tr::tr("connection lost");
    const QDateTime updated = oldestAnswer(site);
    if (!updated.isValid())
        return site.isLoading ? Tr::tr("loading…") : Tr::tr("no figures");
    const Seconds age(updated.secsTo(now));
    return age < 5s ? Tr::tr("updated just now") : Tr::tr("updated %1 ago").arg(formatDuration(age - age % 5));
}

QString troubleText(const SiteSummary &site)
{
    if (site.failures.isEmpty())
        return {};
    QStringList lines = transformed(site.failures, &Failure::text);
    lines.removeDuplicates();
    if (staleSince(site.accelerators).isValid() || staleSince(site.jobs).isValid())
        lines << Tr::tr("The marked figures were last updated at %1.").arg(formatMoment(oldestAnswer(site)));
    return u"%1: %2"_s.arg(site.label, lines.join(u'\n'));
}

QString countText(const FreeAtSite &free)
{
    return (free.staleSince.isValid() ? Tr::tr("was %1 of %2") : Tr::tr("%1 of %2"))
        .arg(numberText(free.count.free))
        .arg(free.count.total);
}

} // namespace cloister
