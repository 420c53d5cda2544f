#include "cluster/Cluster.h"

#include "base/Lists.h"
#include "model/Snapshot.h"
#include "store/AppFiles.h"
#include "store/RecipeFiles.h"
#include "tools/software/Conda.h"
#include "tools/software/Modules.h"
#include "tools/software/Poplar.h"

namespace cloister {

Cluster::Cluster(Site site, const Sites &sites, Identity identity)
    : SiteSession(std::move(site), sites, std::move(identity))
    , m_inventory(*this)
    , m_jobs(*this, m_inventory)
    , m_workbenches(scheduler().workbenchApi() ? std::make_unique<Workbenches>(*scheduler().workbenchApi(), m_jobs)
                                               : nullptr)
    , m_qos([this](QObject *context) { return scheduler().fetchQos(context); })
    , m_fairShares([this](QObject *context) { return scheduler().fetchFairShares(context); })
    , m_environments([this](QObject *context) {
        const auto query = conda::environmentsQuery(choices());
        m_environmentPlaces = query.command.arguments;
        return connection().ask(query, context);
    })
    , m_sdks([this](QObject *context) {
        return capabilities().usesHost ? connection().ask(poplar::sdksQuery(choices()), context)
                                       : answerSoon<QList<PoplarSdk>>(context);
    })
    , m_modules([this](QObject *context) { return connection().ask(lmod::availableQuery(), context); })
    , m_storage(*this, associations(), m_workbenches ? &m_workbenches->storage() : nullptr)
{
    poll(m_fairShares, Polling::Seldom, &PollCosts::fairShares);
    for (Feed *feed : std::initializer_list<Feed *>{&m_qos, &m_environments, &m_sdks, &m_modules})
        poll(*feed, Polling::OnRequest);
    followEnvironments();
    connect(this, &SiteSession::changeExpected, this, [this](Change what) {
        if (what == Change::Jobs)
            m_jobs.expectChanges();
        else if (what == Change::Environments)
            m_environments.expire();
        else
            m_sdks.expire();
    });
}

Cluster::Cluster(const Site &site, const Snapshot &snapshot, const Sites &sites)
    : Cluster(Site{.id = site.id,
                   .name = snapshot.siteName,
                   .scheduler = snapshot.hasScheduler ? QString() : Site::noScheduler},
              sites, {.user = snapshot.user, .hostName = snapshot.hostName})
{
    nodes().restore(snapshot.nodes, snapshot.time);
    myJobs().restore(snapshot.jobs, snapshot.time);
    m_storage.restore(snapshot.storage, snapshot.time);
}

Choices Cluster::choices() const
{
    QString whyNoX11;
    if (site().isSimulated())
        whyNoX11 = tr("The demo has no programs with windows.");
    else if (qEnvironmentVariableIsEmpty("DISPLAY"))
        whyNoX11 = tr("This computer has no X display for the windows. On macOS, install XQuartz.");
    const NodeAccess access = m_inventory.access();
    const auto isUsable = [&access](const Reservation &each) { return access.mayUse(each) && !each.isMaintenance(); };
    return {.site = site(),
            .identity = identity(),
            .live = m_inventory.isLive(),
            .associations = access.associations,
            .partitions = m_inventory.partitionChoices(),
            .environments = m_environments.value(),
            .qos = m_qos.value(),
            .whyNoX11 = whyNoX11,
            .recipes = store::recipeBook(),
            .modules = m_modules.value(),
            .sdks = m_sdks.value(),
            .policy = policy(),
            .scheduler = schedulerId(),
            .reservations = transformed(filtered(access.reservations, isUsable), &Reservation::name),
            .apps = store::appsOf(site()),
            .takesJobs = capabilities().takesScripts,
            .arrayLimits = scheduler().arrayLimits()};
}

void Cluster::followEnvironments()
{
    connect(&m_environments, &Feed::changed, this, [this] {
        const bool isBuilding =
            std::ranges::count(m_environments.value(), Environment::State::Building, &Environment::state) > 0;
        if (isBuilding && !m_nextEnvironmentLook.isActive())
            m_nextEnvironmentLook.start(std::max(std::min<Seconds>(30s, site().pollInterval), policy().pollInterval));
    });
    m_nextEnvironmentLook.setSingleShot(true);
    m_nextEnvironmentLook.callOnTimeout(&m_environments, &Feed::expire);
    // The site's places are named after accounts and architectures, which may come in after the first listing.
    for (const Feed *feed : std::initializer_list<const Feed *>{&associations(), &partitions(), &nodes()}) {
        connect(
            feed, &Feed::changed, this,
            [this] {
                if ((m_environments.hasData() || m_environments.isLoading())
                    && conda::environmentsQuery(choices()).command.arguments != m_environmentPlaces)
                    m_environments.expire();
            },
            Qt::SingleShotConnection);
    }
}

} // namespace cloister
