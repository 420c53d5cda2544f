#include "cluster/sites/SiteDiscovery.h"

#include "base/Text.h"
#include "tools/storage/Areas.h"
#include "tools/system/Tools.h"

#include <QRegularExpression>

namespace cloister {

namespace {

QStringList condaPrograms()
{
    return {"conda", "mamba", "micromamba"};
}

Finding listedFinding(const QString &step, const std::optional<Failure> &failure, const QStringList &items,
                      QStringView separator)
{
    if (items.isEmpty() && !failure)
        return {Finding::Verdict::Absent, step, Tr::tr("none found")};
    return Finding::of(step, failure, items.join(separator));
}

// Data from an earlier answer will do.
std::optional<Failure> gapIn(const Feed &feed)
{
    return feed.hasData() ? std::nullopt : feed.failure();
}

QStringList partitionLines(const Choices &choices)
{
    QStringList lines;
    for (const PartitionChoice &choice : choices.partitions) {
        QStringList facts{describeAccelerators(choice.accelerators), choice.arch};
        if (choice.limits.maxTime)
            facts << Tr::tr("up to %1").arg(formatDuration(*choice.limits.maxTime));
        facts.removeAll(QString());
        if (choices.live && !choice.limits.hidden)
            lines << (facts.isEmpty() ? choice.limits.name : u"%1: %2"_s.arg(choice.limits.name, facts.join(", "_L1)));
    }
    return lines;
}

} // namespace

SiteDiscovery::SiteDiscovery(Cluster &cluster, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_missingTools(condaPrograms())
{
}

void SiteDiscovery::start()
{
    connect(&m_cluster, &Cluster::stateChanged, this, &SiteDiscovery::followLogin);
    if (m_cluster.isOnline())
        ask();
}

QList<Feed *> SiteDiscovery::feeds() const
{
    return {&m_cluster.nodes(), &m_cluster.partitions(), &m_cluster.associations(), &m_cluster.modules(),
            &m_cluster.environments()};
}

void SiteDiscovery::followLogin()
{
    if (m_cluster.state() == Cluster::State::Offline)
        finish();
    else if (m_cluster.isOnline() && m_stage == Stage::Waiting)
        ask();
}

template<typename T>
void SiteDiscovery::keep(Async<T> question, Result<T> &answer)
{
    ++m_unanswered;
    whenDone(std::move(question), [this, &answer](const Result<T> &result) {
        answer = result;
        --m_unanswered;
        advance();
    });
}

void SiteDiscovery::ask()
{
    // The host's own folders and tools say nothing of a Kubernetes cluster.
    if (!m_cluster.capabilities().usesHost) {
        finish();
        return;
    }
    m_stage = Stage::Asking;
    // A demo has no configuration and no PATH to look at.
    if (!m_cluster.site().isSimulated()) {
        keep(m_cluster.scheduler().fetchClusterName(this), m_clusterName);
        keep(m_cluster.connection().ask(machine::missingToolsQuery(condaPrograms()), this), m_missingTools);
    }
    for (Feed *feed : feeds()) {
        connect(feed, &Feed::changed, this, &SiteDiscovery::advance);
        if (!feed->hasData() && !feed->isLoading())
            feed->refresh();
    }
    // A demo that is open may have answered everything already.
    QMetaObject::invokeMethod(this, &SiteDiscovery::advance, Qt::QueuedConnection);
}

// Project folders are named after accounts, so this comes second.
void SiteDiscovery::searchStorage()
{
    m_stage = Stage::Searching;
    for (const storage::AreaSearch &search :
         storage::planAreaSearches(m_cluster.site(), m_cluster.identity(), m_cluster.choices().accounts())) {
        Search &added = m_searches.emplace_back(Search{search.pattern, QList<StorageArea>()});
        if (search.candidates.isEmpty())
            added.found = QList{search.pattern};
        else
            keep(m_cluster.connection().ask(storage::findAreasQuery(search), this), added.found);
    }
    advance();
}

void SiteDiscovery::advance()
{
    const auto isAwaited = [](const Feed *feed) { return feed->isLoading() && !feed->hasData(); };
    if (m_unanswered > 0)
        return;
    if (m_stage == Stage::Searching)
        finish();
    else if (m_stage == Stage::Asking && std::ranges::none_of(feeds(), isAwaited))
        searchStorage();
}

void SiteDiscovery::finish()
{
    if (std::exchange(m_stage, Stage::Finished) != Stage::Finished)
        emit finished();
}

Site SiteDiscovery::site() const
{
    SiteFacts facts{.choices = m_cluster.choices(), .clusterName = m_clusterName.value_or(QString())};
    facts.choices.site = m_cluster.scheduler().siteAsReached();
    for (const Search &search : m_searches) {
        SiteFacts::Place place{.pattern = search.pattern};
        for (const StorageArea &area : search.found.value_or(QList<StorageArea>()))
            place.paths << area.path;
        if (!place.paths.isEmpty())
            facts.places << place;
    }
    return describeSite(facts);
}

Finding SiteDiscovery::storageFinding() const
{
    QStringList paths;
    std::optional<Failure> failure;
    for (const Search &search : m_searches) {
        if (!search.found)
            failure = search.found.error();
        for (const StorageArea &area : search.found.value_or(QList<StorageArea>()))
            paths << area.path;
    }
    paths.removeDuplicates();
    return listedFinding(tr("Storage"), failure, paths, u"\n");
}

Finding SiteDiscovery::condaFinding() const
{
    static const QRegularExpression condaModule("conda|mamba|miniforge", QRegularExpression::CaseInsensitiveOption);
    QStringList ways;
    for (const QString &program : condaPrograms()) {
        if (m_missingTools && !m_missingTools->contains(program))
            ways << tr("%1 is on the PATH").arg(program);
    }
    for (const QString &name : m_cluster.modules().value().filter(condaModule).mid(0, 5))
        ways << tr("the module %1").arg(name);
    if (const qsizetype count = m_cluster.environments().value().size(); count > 0)
        ways << tr("%n environment(s) of yours", nullptr, static_cast<int>(count));
    const std::optional<Failure> failure = m_missingTools ? gapIn(m_cluster.environments()) : m_missingTools.error();
    if (ways.isEmpty() && !failure)
        return {Finding::Verdict::Absent, tr("Conda"), tr("none found; it is installed with the first environment")};
    return Finding::of(tr("Conda"), failure, ways.join(u'\n'));
}

QList<Finding> SiteDiscovery::findings() const
{
    const Identity &identity = m_cluster.identity();
    const Finding login = Finding::of(tr("Login"), m_cluster.failure(),
                                      tr("%1 on %2 (%3)").arg(identity.user, identity.hostName, identity.arch));
    if (!m_cluster.isOnline() || !m_cluster.capabilities().usesHost)
        return {login};

    const Choices choices = m_cluster.choices();
    const auto nodeCount = static_cast<int>(m_cluster.nodes().value().size());
    const auto moduleCount = static_cast<int>(choices.modules.size());
    const QString name = m_clusterName.value_or(QString());
    return {login,
            listedFinding(tr("Cluster name"), failureIn(m_clusterName),
                          name.isEmpty() ? QStringList() : QStringList{name}, u""),
            Finding::of(tr("Nodes"), gapIn(m_cluster.nodes()), tr("%n node(s)", nullptr, nodeCount)),
            listedFinding(tr("Partitions"), gapIn(m_cluster.partitions()), partitionLines(choices), u"\n"),
            listedFinding(tr("Accounts"), gapIn(m_cluster.associations()), choices.accounts(), u", "),
            storageFinding(),
            listedFinding(tr("Modules"), gapIn(m_cluster.modules()),
                          moduleCount > 0 ? QStringList{tr("%n module(s)", nullptr, moduleCount)} : QStringList(), u""),
            condaFinding()};
}

} // namespace cloister
