#include "widgets/finder/Destinations.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/files/FilePlaces.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "store/AppFiles.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/theme/Icons.h"

#include <QMenu>
#include <QPointer>
#include <QRegularExpression>

namespace cloister {

namespace {

void addJobs(QList<Destination> &all, JobFeeds &feeds, const ShowPage &show)
{
    QSet<QString> listed;
    QList<Job> jobs = foldArrays(feeds.mine().value()) + foldArrays(feeds.history().value());
    std::ranges::stable_sort(jobs, std::greater(),
                             [](const Job &job) { return std::pair(!job.hasEnded(), job.submitTime); });
    for (const Job &job : std::as_const(jobs)) {
        if (!listed.contains(job.id))
            all << Destination{stateIcon(job), jobTitle(job), Tr::tr("Job · %1").arg(stateText(job)),
                               std::bind_front(show, u"job"_s, job.id)};
        listed << job.id;
    }
}

// Nothing on screen shows that a switch was flipped, so its title says which way it would go.
QString titleOfAction(const QAction &action, const QMenu &menu)
{
    if (!action.isCheckable() || action.actionGroup())
        return action.iconText();
    return (action.isChecked() ? Tr::tr("Turn off: %1 → %2") : Tr::tr("Turn on: %1 → %2"))
        .arg(menu.menuAction()->iconText(), action.iconText());
}

// Lower is closer.
int closeness(const Destination &destination, const QString &text)
{
    if (QString(destination.title).remove(u' ').compare(QString(text).remove(u' '), Qt::CaseInsensitive) == 0)
        return 0;
    if (destination.title.startsWith(text + u' ', Qt::CaseInsensitive))
        return 1;
    return destination.title.startsWith(text, Qt::CaseInsensitive) ? 2 : 3;
}

} // namespace

QList<Destination> destinationsIn(const QWidget &menuOrBar)
{
    const auto *menu = qobject_cast<const QMenu *>(&menuOrBar);
    QList<Destination> all;
    for (QAction *action : menuOrBar.actions()) {
        if (QMenu *inner = QMenu::menuInAction(action)) {
            emit inner->aboutToShow(); // Which is when menus bring their entries up to date
            all << destinationsIn(*inner);
        } else if (menu && action->isEnabled() && action->isVisible() && !action->isSeparator()) {
            const QStringList detail{action->statusTip().isEmpty() ? menu->menuAction()->iconText()
                                                                   : action->statusTip(),
                                     action->shortcut().toString(QKeySequence::NativeText)};
            all << Destination{themedIcon("right"), titleOfAction(*action, *menu), distinct(detail).join(u" · "_s),
                               [guarded = QPointer(action)] {
                                   if (guarded)
                                       guarded->trigger();
                               }};
        }
    }
    return all;
}

QList<Destination> destinationsOn(Cluster &cluster, const ShowPage &show)
{
    QList<Destination> all;
    addJobs(all, cluster.jobs(), show);
    if (!cluster.workbenches()) {
        for (const App &app : store::appsOf(cluster.site()))
            all << Destination{themedIcon("apps"), app.name, Tr::tr("Start an app"),
                               std::bind_front(show, u"app-wizard"_s, app.id)};
        for (const Environment &environment : cluster.environments().value())
            all << Destination{themedIcon("environments"), environment.name(),
                               Tr::tr("Environment · %1").arg(environment.prefix),
                               std::bind_front(show, u"environments"_s, environment.prefix)};
        for (const FilePlace &place : filePlaces(cluster, cluster.storage()))
            all << Destination{themedIcon(place.icon), place.label, Tr::tr("Folder · %1").arg(place.path),
                               std::bind_front(show, u"files"_s, place.path)};
    }
    return all;
}

QList<Destination> nodeDestinations(Cluster &cluster, const ShowPage &show)
{
    QList<Destination> all;
    const QIcon nodeIcon = themedIcon("nodes");
    for (const Node &node : cluster.inventory().known())
        all << Destination{nodeIcon, node.name, Tr::tr("Node · %1").arg(stateText(node)),
                           std::bind_front(show, u"nodes"_s, node.name)};
    return all;
}

QList<Destination> destinationsTyped(const QString &text, const Cluster &cluster, const ShowPage &show)
{
    static const QRegularExpression jobId(R"(\A\d+(_\d+)?\z)");
    if (cluster.workbenches())
        return {};
    const PathText path = text.section(u'/', 0, 0) == u"~" ? pathText(cluster.identity().home) + text.mid(1) : text;
    if (path.startsWith(u'/'))
        return {{themedIcon("folder"), text, Tr::tr("Open in Files"), std::bind_front(show, u"files"_s, path)}};
    if (cluster.takesJobs() && text.contains(jobId))
        return {
            {themedIcon("jobs"), text, Tr::tr("Look for a job with this ID"), std::bind_front(show, u"job"_s, text)}};
    return {};
}

QList<Destination> bestMatches(const QList<Destination> &all, const QString &text, qsizetype most)
{
    const QStringList words = splitWords(text);
    QList<std::pair<int, qsizetype>> ranked;
    for (qsizetype index = 0; index < all.size(); ++index) {
        const Destination &each = all[index];
        const auto holds = [&each](const QString &word) {
            return QString(each.title).remove(u' ').contains(word, Qt::CaseInsensitive)
                   || each.detail.contains(word, Qt::CaseInsensitive);
        };
        if (std::ranges::all_of(words, holds))
            ranked.emplace_back(closeness(each, text), index);
    }
    std::ranges::sort(ranked);
    return transformed(ranked.mid(0, most), [&all](const auto &match) { return all[match.second]; });
}

} // namespace cloister
