#include "widgets/workbenches/WorkloadsPage.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/jobs/JobColumns.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QLineEdit>
#include <QTabBar>

namespace cloister {

using kube::Change;
using kube::Workload;

namespace {
constexpr int projectColumn = 2;
} // namespace

WorkloadsPage::WorkloadsPage(Cluster &cluster)
    : Page(cluster, tr("Jobs"))
    , m_workbenches(*cluster.workbenches())
    , m_model(new KeyedModel<Job>(&Job::id, columns(), this))
    , m_table(new Table(m_model, tr("Pods and workbenches")))
    , m_state(new StateView(m_table))
    , m_tabs(new QTabBar)
    , m_gap(new Notice)
    , m_loss(new Notice)
    , m_notice(new Notice)
    , m_facts(new FactList)
    , m_details(makeCard(makeColumn({m_facts})))
{
    m_tabs->setAccessibleName(tr("Which jobs to show"));
    m_tabs->addTab(tr("Mine"));
    m_tabs->addTab(tr("Everyone's"));
    m_model->allowBackgroundWork();
    m_table->sortByColumn(0, Qt::AscendingOrder);
    QWidget *actions = makePanel(makeActions());
    setContent(makeColumn({makeRow({m_tabs, nullptr, m_table->makeFilterBox(tr("Filter by any column"))}), m_gap,
                           stretched(m_state), m_details, m_loss, m_notice, actions}));
    m_table->offerInMenu({actions});

    connect(m_tabs, &QTabBar::currentChanged, this, &WorkloadsPage::followTab);
    connect(m_table, &Table::selectedKeysChanged, this, &WorkloadsPage::followSelection);
    connect(this, &Page::shownChanged, this, [this](bool isShown) {
        if (!isShown)
            m_notice->hide();
    });
    connect(m_state, &StateView::actionClicked, this, [this] { emit pageRequested("job-wizard"); });
    followTab();
}

void WorkloadsPage::reveal(const QString &key)
{
    m_awaited = key;
    m_tabs->setCurrentIndex(0);
    presentIfShown();
}

void WorkloadsPage::present()
{
    const auto &feed = showsMine() ? cluster().myJobs() : cluster().allJobs();
    m_model->setRows(showsMine() ? m_workbenches.api().myJobs() : feed.value());
    m_gap->showFailure(showsMine() ? cluster().scheduler().jobsGap() : std::nullopt);
    m_state->follow(feed, !m_model->rows().isEmpty(),
                    {"jobs", tr("No pods or workbenches in %1").arg(m_workbenches.login().project),
                     tr("A workbench is JupyterLab with the hardware that you choose."), tr("New workbench")});
    if (const auto awaited = m_workbenches.api().workload(m_awaited)) {
        m_awaited.clear();
        m_table->selectKey(awaited->job.id);
    }
    followSelection();
}

QList<KeyedModel<Job>::Column> WorkloadsPage::columns() const
{
    const auto kind = [](const Job &job) {
        return job.id.section(u'/', -1) == job.rawId ? tr("Pod") : tr("Workbench");
    };
    return {{tr("Name"), &Job::name},
            {tr("Kind"), kind},
            {tr("Project"), &Job::account},
            {tr("State"), qOverload<const Job &>(stateText), {}, stateIcon},
            {tr("Accelerators"), &Job::gpuText, &Job::acceleratorCount},
            {tr("Node"), &Job::nodeList},
            {tr("Ran for"), [](const Job &job) { return durationText(job.elapsed); },
             [](const Job &job) { return job.elapsed.value_or(0s).count(); }},
            {tr("Note"), [](const Job &job) { return job.isRunning() ? QString() : progressText(job); }}};
}

QLayout *WorkloadsPage::makeActions()
{
    QHBoxLayout *row = makeRow({nullptr});
    const auto add = [this, row](const QString &text, const QString &name,
                                 const std::function<bool(const Workload &)> &applies,
                                 const std::function<void(const Workload &)> &act) {
        QPushButton *button = makeButton(text, name);
        connect(button, &QPushButton::clicked, this, [this, act] {
            if (const auto workload = selected())
                act(*workload);
        });
        row->addWidget(button);
        m_actions.append({button, applies});
    };
    const auto isWorkbench = [](const Workload &item) { return !item.workbench.isEmpty(); };
    add(
        tr("Open in the browser"), "openWorkbench",
        [=](const Workload &item) { return isWorkbench(item) && item.job.isRunning(); },
        std::bind_front(&WorkloadsPage::openWorkbench, this));
    add(
        tr("Readings"), "podReadings",
        [](const Workload &item) { return item.job.isRunning() && item.job.hasAccelerators(); },
        [this](const Workload &item) { emit pageRequested("gpus", item.job.id); });
    add(
        tr("Shell"), "podShell", [](const Workload &item) { return item.job.isRunning(); },
        [this](const Workload &item) { emit terminalRequested(jobTerminal(cluster(), item.job)); });
    add(
        tr("Ports…"), "podPorts",
        [this](const Workload &item) { return item.job.isRunning() && !cluster().site().isSimulated(); },
        [this](const Workload &item) { emit portsRequested(item.job); });
    add(
        tr("Log"), "podLog", [](const Workload &item) { return !item.pod.isEmpty(); },
        [this](const Workload &item) { emit terminalRequested(m_workbenches.logTerminal(item)); });
    add(
        tr("Start…"), "startWorkbench", [](const Workload &item) { return item.job.isStopped(); },
        std::bind_front(&WorkloadsPage::offerChange, this, Change::Start));
    add(
        tr("Stop…"), "stopWorkbench",
        [=](const Workload &item) { return isWorkbench(item) && !item.job.isStoppedOrStopping(); },
        std::bind_front(&WorkloadsPage::offerChange, this, Change::Stop));
    add(
        tr("Delete…"), "deleteWorkload", [](const Workload &) { return true; },
        std::bind_front(&WorkloadsPage::offerChange, this, Change::Delete));
    return row;
}

bool WorkloadsPage::showsMine() const
{
    return m_tabs->currentIndex() == 0;
}

std::optional<Workload> WorkloadsPage::selected() const
{
    return showsMine() ? m_workbenches.api().workload(m_table->selectedKeys().value(0)) : std::nullopt;
}

void WorkloadsPage::followTab()
{
    m_table->setColumnHidden(projectColumn, showsMine());
    m_notice->hide();
    setFeeds({showsMine() ? &cluster().myJobs() : &cluster().allJobs(), &cluster().nodes()});
}

void WorkloadsPage::followSelection()
{
    const auto workload = selected();
    for (const auto &[button, applies] : std::as_const(m_actions)) {
        button->setVisible(showsMine());
        button->setEnabled(workload && applies(*workload) && cluster().isOnline());
    }
    m_details->setVisible(workload.has_value());
    if (const auto loss = workload ? lossOnStopping(*workload, m_workbenches.login()) : std::nullopt)
        m_loss->warn(*loss);
    else
        m_loss->hide();
    if (!workload)
        return;
    const Job &job = workload->job;
    m_facts->setFacts({{tr("Pod"), workload->pod},
                       {tr("Image"), workload->image},
                       {tr("Asks for"), tr("%1 CPU(s) and %2 of memory", nullptr, job.cpus.value_or(0))
                                            .arg(numberText(job.cpus), sizeText(job.memory))},
                       {tr("Volumes"), workload->claims.join(", "_L1)},
                       {tr("Kubernetes says"), excerpt(job.reason)}});
}

void WorkloadsPage::openWorkbench(const Workload &workload)
{
    whenDone(m_workbenches.api().findAddress(workload, this), [this](const Result<QUrl> &address) {
        if (address)
            openInBrowser(this, *address);
        else if (cluster().site().isSimulated())
            m_notice->inform(tr("On a real cluster, this opens the workbench's JupyterLab in your browser."));
        else
            m_notice->showFailure(address.error());
    });
}

void WorkloadsPage::offerChange(Change change, const Workload &workload)
{
    const QList<QStringList> words{
        {tr("Start %1?"), tr("It holds its hardware until you stop it."), tr("Start")},
        {tr("Stop %1?"), tr("Its programs end and its hardware is freed. The files on its volume stay."), tr("Stop")},
        {tr("Delete %1?"), tr("Its programs end, and only the files on its volumes stay."), tr("Delete")}};
    const QStringList &said = words[qToUnderlying(change)];
    const auto loss = change == Change::Start ? std::nullopt : lossOnStopping(workload, m_workbenches.login());
    const Query<QString> query = m_workbenches.api().changeQuery(change, workload, false);
    confirm(this, said[0].arg(workload.job.name),
            tr("%1 This runs:\n%2").arg(loss.value_or(said[1]), shellJoin(query.command.words())), said[2],
            tr("Leave it"), [this, query] {
                whenDone(m_workbenches.change(query, this),
                         [this](const Result<QString> &result) { m_notice->showFailure(failureIn(result)); });
            });
}

} // namespace cloister
