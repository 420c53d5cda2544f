#include "cluster/sites/SiteDiscovery.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "tools/storage/Areas.h"
#include "tools/system/Machine.h"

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
    launch(run());
}

Task<> SiteDiscovery::run()
{
    if (!m_cluster.isOnline())
        co_await nextSignal(&m_cluster, &Cluster::stateChanged, this);
    co_await m_cluster.awaitLogin(this);

    // The host's own folders and tools say nothing of a cluster that does not use them.
    if (m_cluster.isOnline() && m_cluster.capabilities().usesHost) {
        co_await askAboutCluster();
        // Project folders are named after accounts, so this comes second.
        co_await searchStorage();
    }
    m_isFinished = true;
    emit finished();
}

Task<> SiteDiscovery::askAboutCluster()
{
    QList<Feed *> feeds{&m_cluster.nodes(), &m_cluster.partitions(), &m_cluster.associations(), &m_cluster.modules(),
                        &m_cluster.environments()};
    feeds.removeIf([](const Feed *feed) { return feed->hasData(); });
    auto fetched = fetchAll(feeds, this);
    // A demo has no configuration and no PATH to look at.
    if (!m_cluster.site().isSimulated()) {
        m_clusterName = co_await m_cluster.scheduler().fetchClusterName(this);
        m_missingTools = co_await m_cluster.connection().ask(machine::missingToolsQuery(condaPrograms()), this);
    }
    co_await fetched;
    // A demo that is open may have answered everything already, and nobody expects the end before start() returns.
    co_await sleepFor({}, this);
}

// Side by side, since any of the mounts may hang.
Task<> SiteDiscovery::searchStorage()
{
    std::vector<std::pair<StorageArea, Async<QList<StorageArea>>>> searches;
    for (const storage::AreaSearch &search :
         storage::planAreaSearches(m_cluster.site(), m_cluster.identity(), m_cluster.choices().accounts())) {
        searches.emplace_back(search.pattern, search.candidates.isEmpty()
                                                  ? answerSoon<QList<StorageArea>>(this, QList{search.pattern})
                                                  : m_cluster.connection().ask(storage::findAreasQuery(search), this));
    }
    for (auto &[pattern, question] : searches) {
        const auto found = co_await question;
        m_searches << Search{pattern, found};
    }
}

Site SiteDiscovery::site() const
{
    SiteFacts facts{.choices = m_cluster.choices(), .clusterName = m_clusterName.value_or(QString())};
    facts.choices.site = m_cluster.scheduler().siteAsReached();
    for (const Search &search : m_searches) {
        if (search.found && !search.found->isEmpty())
            facts.places << SiteFacts::Place{search.pattern, transformed(*search.found, &StorageArea::path)};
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
        else
            paths << transformed(*search.found, &StorageArea::path);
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
