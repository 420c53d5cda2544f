#include "widgets/overview/OverviewPage.h"

#include "cluster/jobs/SavedForms.h"
#include "cluster/wording/Wording.h"
#include "model/Inventory.h"
#include "widgets/nodes/NodeMap.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/StateView.h"

namespace cloister {

namespace {
constexpr qsizetype mostModels = 5;

// A connection that was lost has a failure to show for it.
bool holdsSnapshot(const Cluster &cluster)
{
    return cluster.state() == Cluster::State::Offline && !cluster.failure();
}

StateView::Message notInSnapshot()
{
    return {.icon = "wait", .title = OverviewPage::tr("Shown after you log in")};
}
} // namespace

OverviewPage::OverviewPage(JobController &controller)
    : Page(controller.cluster(), tr("Overview"))
    , m_controller(controller)
    , m_gpus(controller.gpus())
    , m_alertRows(makeColumn({}, 4), [this] { return makeAlertRow(); })
    , m_freeTiles(makeRow({}, gap))
    , m_jobRows(makeColumn({nullptr}), [this] { return makeJobRow(); })
    , m_storageRows(makeColumn({nullptr}))
    , m_nodesNotice(new Notice)
    , m_map(new NodeMap)
    , m_allJobs(makePageLink({}, "jobs"))
    , m_repeat(makeButton(tr("Repeat the last job"), "repeatJob", "link"))
    , m_users(new FactList)
    , m_usersState(new StateView(m_users))
    , m_jobsState(new StateView(makePanel(m_jobRows.layout())))
    , m_storageState(new StateView(makePanel(m_storageRows.layout())))
    , m_mapState(new StateView(m_map))
{
    QFrame *jobs = makeSection(tr("My jobs"), makePanel(makeRow({m_repeat, m_allJobs})), m_jobsState);
    QFrame *users = makeSection(tr("In use now"), makePageLink(tr("Readings"), "gpus"), m_usersState);
    QFrame *storage = makeSection(tr("Storage"), makePageLink(tr("Details"), "storage"), m_storageState);
    QHBoxLayout *middle = makeRow({stretched(jobs, 3), stretched(users, 3), stretched(storage, 2)}, gap);
    (hasScheduler() ? users : jobs)->hide();
    QFrame *mapSection = makeSection(tr("Nodes"), makeNodeLegend(hasScheduler()), m_mapState);
    QVBoxLayout *column =
        makeColumn({m_alertRows.layout(), m_nodesNotice, m_freeTiles.layout(), middle, stretched(mapSection)}, gap);
    setContent(makeColumn({makeScrolling(column)}));

    connect(m_map, &NodeMap::activated, this, [this](const QString &name) { emit pageRequested("nodes", name); });
    connect(m_jobsState, &StateView::actionClicked, this, [this] { emit pageRequested("job-wizard"); });
    connect(m_repeat, &QPushButton::clicked, &m_controller, &JobController::repeatLastJob);
    connect(&m_gpus, &GpuWatch::sampled, this, &OverviewPage::presentJobRows);
    connect(&m_gpus, &GpuWatch::subjectsChanged, this, &OverviewPage::presentJobs);
    connect(this, &Page::shownChanged, this, [this](bool isShown) {
        m_gpus.setJobsInView(this, isShown);
        if (isShown)
            m_repeat->setVisible(lastJobForm(cluster()).has_value());
    });
    // Queued, since a row's own button may be what takes it away.
    connect(&controller.alerts(), &JobAlerts::changed, this, &OverviewPage::presentAlerts, Qt::QueuedConnection);
    connect(&cluster().jobs().endedTasks(), &EndedTasks::changed, this, [this] {
        m_seenJobs.clear();
        presentJobs();
    });
    setFeeds({&cluster().nodes(), &cluster().myJobs(), &this->cluster().storage()});
}

bool OverviewPage::isReady() const
{
    return Page::isReady() && std::ranges::none_of(m_gpus.jobIds(), [this](const QString &id) {
               return m_gpus.subject(id)->isStarting();
           });
}

void OverviewPage::resizeEvent(QResizeEvent * /*event*/)
{
    presentJobs();
}

// As many as leave the free tiles and the map their room.
int OverviewPage::mostJobs() const
{
    return std::max(4, (height() - Theme::scaled(420)) / Theme::scaled(58));
}

void OverviewPage::present()
{
    const QList<Node> nodes = cluster().inventory().known();
    m_freeTiles.show(sumAccelerators(nodes).mid(0, mostModels), [this](FreeTile &tile, const Accelerator &sum) {
        tile.present(sum, hasScheduler(), holdsSnapshot(cluster()));
    });
    m_map->setNodes(nodes);
    m_map->setMyNodes(nodesOf(cluster().myJobs().value()));
    m_mapState->follow(cluster().nodes(), !nodes.isEmpty(), {.icon = "nodes", .title = tr("No nodes are listed")});
    m_nodesNotice->showFailure(cluster().inventory().caveat());

    QList<StorageArea> areas = cluster().storage().areas();
    if (areas.size() > mostJobs() + 1)
        std::ranges::stable_sort(areas, std::greater(),
                                 [](const StorageArea &area) { return area.quotas.value(0).fullness(); });
    m_storageRows.show(areas.mid(0, mostJobs() + 1), &StorageRow::present);
    const StateView::Message noStorage{.icon = "storage", .title = tr("No storage found")};
    m_storageState->follow(cluster().storage(), !areas.isEmpty(),
                           holdsSnapshot(cluster()) ? notInSnapshot() : noStorage);
    presentJobs();
    if (!hasScheduler())
        presentUsers();
    presentAlerts();
}

// With no scheduler, fetching the nodes also fetches the host's load and its POD.
void OverviewPage::presentUsers()
{
    const IpuPod &pod = cluster().ipuPod().value();
    QList<Sample> devices = cluster().hostLoad().value().gpus.samples;
    devices.removeIf(
        [&pod](const Sample &sample) { return sample.kind == Accelerator::Kind::Ipu && !pod.ipus.isEmpty(); });
    for (const Ipu &ipu : pod.ipus)
        devices << ipu.reading;
    const FactList::Facts users = usersOf(devices);
    m_users->setFacts(users);
    const QString names = kindPlural(cluster().inventory().acceleratorKind());
    const auto podFailure = cluster().ipuPod().failure();
    if (holdsSnapshot(cluster()))
        m_usersState->showMessage(notInSnapshot());
    else if (devices.isEmpty() && podFailure)
        m_usersState->showFailure(*podFailure);
    else
        m_usersState->follow(cluster().nodes(), !users.isEmpty(),
                             {"gpus",
                              (devices.isEmpty() ? tr("No %1 could be read") : tr("Nobody is using the %1")).arg(names),
                              cluster().hostLoad().value().gpus.errors.join(u'\n')});
}

void OverviewPage::presentAlerts()
{
    constexpr qsizetype mostAlerts = 3;
    m_alertRows.show(m_controller.alerts().current().mid(0, mostAlerts), &AlertRow::present);
}

void OverviewPage::presentJobs()
{
    if (!isVisible())
        return;
    // Each storage area that answers presents the page too. A Kubernetes session's jobs depend on more than these.
    const QList<Job> &given = cluster().myJobs().value();
    const QList<Node> &nodes = cluster().nodes().value();
    if (cluster().workbenches() || !given.isSharedWith(m_seenJobs) || !nodes.isSharedWith(m_seenNodes)) {
        m_seenJobs = given;
        m_seenNodes = nodes;
        m_jobs = foldArrays(cluster().jobs().endedTasks().addedTo(cluster().jobs().myNamedJobs()));
        std::ranges::stable_sort(m_jobs, std::greater(),
                                 [](const Job &job) { return std::pair(job.isRunning(), job.submitTime); });
    }
    presentJobRows();
    m_allJobs->setText(m_jobs.size() > mostJobs() ? tr("All %n job(s)", nullptr, int(m_jobs.size())) : tr("Details"));
    m_jobsState->follow(
        cluster().myJobs(), !m_jobs.isEmpty(),
        {"jobs", tr("You have no jobs"), {}, cluster().workbenches() ? tr("New workbench") : tr("Start a job")});
}

void OverviewPage::presentJobRows()
{
    if (isVisible())
        m_jobRows.show(m_jobs.mid(0, mostJobs()),
                       [this](JobRow &row, const Job &job) { row.present(job, m_gpus.subject(job.id)); });
}

QFrame *OverviewPage::makeSection(const QString &title, QWidget *corner, QWidget *content)
{
    return makeCard(makeColumn({makeRow({makeLabel(title, "heading"), nullptr, corner}), stretched(content)}));
}

QPushButton *OverviewPage::makePageLink(const QString &text, const QString &page)
{
    QPushButton *link = makeButton(text, page + QLatin1StringView("Link"), "link");
    connect(link, &QPushButton::clicked, this, [this, page] { emit pageRequested(page); });
    return link;
}

JobRow *OverviewPage::makeJobRow()
{
    auto *row = new JobRow;
    connect(row, &JobRow::opened, &m_controller, &JobController::open);
    return row;
}

AlertRow *OverviewPage::makeAlertRow()
{
    auto *row = new AlertRow;
    connect(row, &AlertRow::opened, this, [this](const QString &id) { emit pageRequested("job", id); });
    connect(row, &AlertRow::dismissed, &m_controller.alerts(), &JobAlerts::dismiss);
    return row;
}

} // namespace cloister
