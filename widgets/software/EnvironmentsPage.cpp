#include "widgets/software/EnvironmentsPage.h"

#include "base/Text.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/software/Environments.h"
#include "cluster/software/Sdks.h"
#include "cluster/storage/SpaceScan.h"
#include "cluster/wording/Wording.h"
#include "widgets/parts/ChangeConfirmation.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/FileDialogs.h"

#include <QLineEdit>
#include <utility>

namespace cloister {

namespace {

// A size is measured again once the packages have changed.
QString sizeKey(const Environment &environment)
{
    return QString::number(environment.packageCount) + environment.prefix;
}

QString contentsText(const Environment &environment)
{
    if (environment.state == Environment::State::Ready)
        return QString::number(environment.packageCount);
    if (environment.state == Environment::State::Interrupted)
        return Tr::tr("a change was interrupted");
    return environment.state == Environment::State::Building ? Tr::tr("being built") : Tr::tr("unfinished");
}

} // namespace

EnvironmentsPage::EnvironmentsPage(Cluster &cluster)
    : Page(cluster, tr("Environments"))
    , m_model(new KeyedModel<Environment>(&Environment::prefix, columns(), this))
    , m_table(new Table(m_model, tr("Environments")))
    , m_packageTable(new PackageTable(false))
    , m_packageState(new StateView(m_packageTable))
    , m_notice(new Notice)
    , m_log(makeButton(tr("Show the build"), "showBuild"))
    , m_add(makeButton(tr("Add packages…"), "addPackages"))
    , m_more(makeMenuButton(tr("More"), "moreActions", [this](QMenu &menu) { fillMenu(menu); }))
    , m_use(makeButton(tr("Use in a job"), "useEnvironment"))
    , m_sdks(new SdkPanel(cluster))
{
    QVBoxLayout *column = makeColumn(
        {m_table,
         makeRow({m_packageTable->table().makeFilterBox(tr("Find a package")), nullptr, m_log, m_use, m_add, m_more}),
         m_packageState});
    column->setStretchFactor(m_table, 2);
    column->setStretchFactor(m_packageState, 3);
    connect(m_packageState, &StateView::actionClicked, this, [this] {
        if (m_listed)
            listPackagesOf(*m_listed);
    });
    m_state = new StateView(makePanel(column));
    QVBoxLayout *content = makeColumn({m_notice, m_sdks, m_state}, gap);
    content->setStretchFactor(m_state, 1);
    setContent(content);

    const auto chosen = [this] { return selected().value_or(Environment()); };
    connect(m_table, &Table::selectedKeysChanged, this, &EnvironmentsPage::followSelection);
    connect(m_use, &QPushButton::clicked, this, [this, chosen] { emit jobRequested(chosen().prefix); });
    connect(m_add, &QPushButton::clicked, this, [this, chosen] { emit packagesWanted(chosen().prefix, {}); });
    connect(m_log, &QPushButton::clicked, this, [this, chosen] { emit buildRequested(chosen()); });
    connect(m_state, &StateView::actionClicked, this, [this] { emit pageRequested("env-wizard"); });
    connect(m_sdks, &SdkPanel::installRequested, this, [this] { emit pageRequested("poplar-wizard"); });
    setFeeds(
        {&cluster.environments(), &cluster.nodes(), &cluster.partitions(), &cluster.associations(), &cluster.sdks()});
}

void EnvironmentsPage::present()
{
    m_sdks->present();
    m_use->setVisible(cluster().takesJobs());
    m_model->setRows(cluster().environments().value());
    m_state->follow(cluster().environments(), !m_model->rows().isEmpty(),
                    {"environments", tr("No conda environments yet"),
                     tr("An environment holds a Python and your packages, apart from everything else."),
                     tr("New environment")});
    if (m_model->rows().size() == 1)
        m_table->selectKey(m_model->rows().constFirst().prefix);
    followSelection();
    if (!m_measuring)
        measureNext();
}

void EnvironmentsPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    m_measuring.reset();
}

QList<KeyedModel<Environment>::Column> EnvironmentsPage::columns() const
{
    const auto size = [this](const Environment &item) { return m_sizes.value(sizeKey(item)); };
    const auto shownSize = [this, size](const Environment &item) {
        return cluster().policy().diskScans ? sizeText(size(item)) : tr("this site allows no scans");
    };
    return {{tr("Name"), &Environment::name},     {tr("Architecture"), &Environment::arch},
            {tr("Python"), &Environment::python}, {tr("Size"), shownSize, size},
            {tr("Packages"), contentsText},       {tr("Folder"), &Environment::prefix}};
}

std::optional<Environment> EnvironmentsPage::selected() const
{
    return m_model->find(m_table->selectedKeys().value(0));
}

void EnvironmentsPage::followSelection()
{
    const auto environment = selected();
    const bool isReady = environment && environment->state == Environment::State::Ready;
    m_use->setEnabled(isReady);
    const bool isInterrupted = environment && environment->state == Environment::State::Interrupted;
    m_add->setEnabled(isReady || isInterrupted);
    m_more->setEnabled(environment && cluster().isOnline());
    m_log->setVisible(environment && !isReady);
    const bool isOther = std::exchange(m_listed, environment) != environment;
    if (!environment) {
        m_listing.reset();
        m_packageState->showMessage(
            {"environments", tr("No environment selected"), tr("Choose one to see its packages.")});
    } else if (isOther) {
        listPackagesOf(*environment);
    }
}

void EnvironmentsPage::listPackagesOf(const Environment &environment)
{
    const bool isReady = environment.state == Environment::State::Ready;
    m_packages.reset();
    m_packageState->showMessage({.icon = "wait", .title = tr("Loading…")});
    m_listing = std::make_unique<QObject>();
    whenDone(listPackages(cluster(), environment.prefix, m_listing.get()),
             [this, isReady](const Result<QList<Package>> &packages) {
                 if (!packages && isReady) {
                     m_packageState->showFailure(packages.error(), tr("Try again"));
                     return;
                 }
                 m_packages = packages.value_or(QList<Package>());
                 m_packageTable->setPackages(*m_packages);
                 m_packageState->showContent();
             });
}

void EnvironmentsPage::fillMenu(QMenu &menu)
{
    const Environment environment = selected().value_or(Environment());
    const QList<Package> packages = m_packages.value_or(QList<Package>());
    const bool isReady = environment.state == Environment::State::Ready && m_packages;
    QStringList names;
    for (const Package &package : packages)
        names << package.name;
    const auto test = gpuTestJob(environment, names, cluster().choices());

    menu.addAction(tr("Test on a GPU…"), this, [this, test] { emit formRequested(test.value_or(JobForm())); })
        ->setEnabled(isReady && test);
    menu.addAction(tr("Register as a Jupyter kernel…"), this, [this, environment] { offerKernel(environment); })
        ->setEnabled(isReady);
    menu.addAction(tr("Export environment.yml…"), this,
                   [this, list = packageListOf(environment, packages)] {
                       saveAs(this, "environment.yml", environmentYaml(list).toUtf8(), m_notice);
                   })
        ->setEnabled(isReady);
    menu.addSeparator();
    if (environment.state == Environment::State::Interrupted)
        menu.addAction(tr("Put it back as it was…"), this, [this, environment] {
            confirmChange(cluster(), restoreEnvironment(environment), *m_notice,
                          [this] { cluster().environments().expire(); });
        });
    menu.addAction(tr("Delete…"), this,
                   [this, environment] {
                       confirmChange(cluster(), deleteEnvironment(environment), *m_notice,
                                     [this] { cluster().environments().expire(); });
                   })
        ->setEnabled(environment.state != Environment::State::Building
                     && !isSharedEnvironment(environment.prefix, cluster().site()));
}

void EnvironmentsPage::offerKernel(const Environment &environment)
{
    if (environment.hasKernel)
        confirmChange(cluster(), registerKernel(environment), *m_notice);
    else
        confirm(this, tr("“%1” cannot be a kernel yet.").arg(environment.name()), tr("It needs the package ipykernel."),
                tr("Add ipykernel…"), tr("Not now"),
                [this, environment] { emit packagesWanted(environment.prefix, {"ipykernel"}); });
}

// One at a time, and only while the page shows: it walks every file.
void EnvironmentsPage::measureNext()
{
    const QList<Environment> rows = m_model->rows();
    const auto next = std::ranges::find_if(rows, [this](const Environment &item) {
        return item.state != Environment::State::Building && !m_sizes.contains(sizeKey(item));
    });
    if (next == rows.end() || !cluster().isOnline())
        return;
    m_measuring = std::make_unique<QObject>();
    measureFolder(cluster(), next->prefix, m_measuring.get(), [this, key = sizeKey(*next)](const Result<Bytes> &size) {
        m_measuring.release()->deleteLater();
        if (cluster().isOnline())
            m_sizes.insert(key, size ? std::optional(*size) : std::nullopt);
        presentIfShown();
    });
}

} // namespace cloister
