#include "widgets/software/EnvironmentsPage.h"

#include "base/Text.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/software/Environments.h"
#include "cluster/storage/SpaceScan.h"
#include "cluster/wording/Wording.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/PathPicker.h"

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
    , m_find(makeButton(tr("List another environment…"), "findEnvironment", "link"))
    , m_log(makeButton(tr("Show the build"), "showBuild"))
    , m_add(makeButton(tr("Add packages…"), "addPackages"))
    , m_more(makeMenuButton(tr("More"), "moreActions", [this](QMenu &menu) { fillMenu(menu); }))
    , m_use(makeButton(tr("Use in a job"), "useEnvironment"))
    , m_sdks(new SdkPanel(cluster))
{
    QVBoxLayout *column = makeColumn(
        {stretched(m_table, 2),
         makeRow({m_packageTable->table().makeFilterBox(tr("Find a package")), nullptr, m_log, m_use, m_add, m_more}),
         stretched(m_packageState, 3)});
    connect(m_packageState, &StateView::actionClicked, this, [this] {
        if (m_listed)
            listPackagesOf(*m_listed);
    });
    m_state = new StateView(makePanel(column));
    setContent(makeColumn({m_notice, m_sdks, stretched(m_state), makeRow({m_find, nullptr})}, gap));

    const auto chosen = [this] { return selected().value_or(Environment()); };
    m_table->offerInMenu({m_log, m_use, m_add, m_more});
    connect(m_table, &Table::menuOpening, this, [this, chosen](QMenu *menu) {
        if (selected())
            menu->addAction(tr("Show in Files"), this,
                            [this, chosen] { emit pageRequested("files", pathText(chosen().prefix)); });
    });
    connect(&Theme::instance(), &Theme::changed, this, &EnvironmentsPage::presentIfShown);
    connect(m_table, &Table::selectedKeysChanged, this, &EnvironmentsPage::followSelection);
    connect(m_use, &QPushButton::clicked, this, [this, chosen] { emit jobRequested(chosen().prefix); });
    connect(m_add, &QPushButton::clicked, this,
            [this, chosen] { emit changeWanted({.prefix = chosen().prefix, .extend = true}); });
    connect(m_find, &QPushButton::clicked, this, &EnvironmentsPage::askForEnvironment);
    connect(m_log, &QPushButton::clicked, this, [this, chosen] { emit buildRequested(chosen()); });
    connect(m_state, &StateView::actionClicked, this, [this] { emit pageRequested("env-wizard"); });
    connect(this, &Page::shownChanged, this, [this](bool isShown) {
        if (isShown)
            return;
        m_measuring.reset();
        // An update leaves an environment's row as it was.
        m_listed.reset();
    });
    connect(m_sdks, &SdkPanel::terminalRequested, this, &Page::terminalRequested);
    connect(m_sdks, &SdkPanel::installRequested, this, [this] { emit pageRequested("poplar-wizard"); });
    setFeeds(
        {&cluster.environments(), &cluster.nodes(), &cluster.partitions(), &cluster.associations(), &cluster.sdks()});
}

void EnvironmentsPage::present()
{
    m_sdks->present();
    m_use->setVisible(cluster().takesJobs());
    m_find->setVisible(cluster().isOnline() && !cluster().site().isSimulated());
    m_model->setRows(cluster().environments().value());
    // A short list leaves the room to its packages.
    m_table->setMaximumHeight(m_table->heightForRows(std::max(3, int(m_model->rows().size()))));
    m_state->follow(cluster().environments(), !m_model->rows().isEmpty(),
                    {"environments", tr("No conda environments yet"),
                     tr("An environment holds a Python and your packages, separate from all other software."),
                     tr("New environment")});
    if (m_model->rows().size() == 1)
        m_table->selectKey(m_model->rows().constFirst().prefix);
    followSelection();
    if (!m_measuring)
        measureNext();
}

QList<KeyedModel<Environment>::Column> EnvironmentsPage::columns() const
{
    const auto size = [this](const Environment &item) { return m_sizes.value(sizeKey(item)); };
    const auto shownSize = [this, size](const Environment &item) {
        return cluster().policy().diskScans ? sizeText(size(item)) : tr("this site does not allow measuring it");
    };
    const auto kind = [](const Environment &item) {
        return splitWords("conda pixi venv").at(qToUnderlying(item.kind));
    };
    const auto icon = [](const Environment &item) {
        if (item.state == Environment::State::Ready)
            return themedIcon("check", &Colours::good);
        return item.state == Environment::State::Building ? themedIcon("running", &Colours::accent)
                                                          : themedIcon("warning", &Colours::warning);
    };
    return {{tr("Name"), &Environment::name, {}, icon},
            {tr("Kind"), kind},
            {tr("Architecture"), &Environment::arch},
            {tr("Python"), &Environment::python},
            {tr("Size"), shownSize, size},
            {tr("Packages"), contentsText},
            {tr("Folder"), &Environment::prefix}};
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
    m_add->setEnabled((isReady || isInterrupted) && environment->kind == Environment::Kind::Conda);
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
    menu.addSeparator();
    const bool isCondas = environment.kind == Environment::Kind::Conda;
    addChanges(menu, environment, isCondas && environment.state == Environment::State::Ready);
    menu.addSeparator();
    menu.addAction(tr("Export environment.yml…"), this,
                   [this, list = packageListOf(environment, packages)] {
                       saveAs(this, "environment.yml", portableFile(list).toUtf8(), m_notice);
                   })
        ->setEnabled(isReady);
    const auto saveLock = [this, environment](const Result<QString> &lock) {
        if (lock)
            saveAs(this, u"lock-%1.txt"_s.arg(environment.arch), lock->toUtf8(), m_notice);
        else
            m_notice->showFailure(lock.error());
    };
    menu.addAction(tr("Export a lock file…"), this,
                   [=, this] { whenDone(exportLock(cluster(), environment.prefix, packages, this), saveLock); })
        ->setEnabled(isReady && environment.kind != Environment::Kind::Venv && !cluster().site().isSimulated());
    menu.addSeparator();
    if (environment.state == Environment::State::Interrupted)
        menu.addAction(tr("Restore the previous version…"), this, [this, environment] {
            confirmChange(cluster(), restoreEnvironment(environment), *m_notice,
                          [this] { cluster().environments().expire(); });
        });
    menu.addAction(tr("Delete…"), this,
                   [this, environment] {
                       confirmChange(cluster(), deleteEnvironment(environment), *m_notice,
                                     [this] { cluster().environments().expire(); });
                   })
        ->setEnabled(isCondas && environment.state != Environment::State::Building
                     && !isSharedEnvironment(environment.prefix, cluster().site()));
}

void EnvironmentsPage::addChanges(QMenu &menu, const Environment &environment, bool isPossible)
{
    const auto add = [&](const QString &text, const EnvironmentForm &change) {
        menu.addAction(text, this, [this, change] { emit changeWanted(change); })->setEnabled(isPossible);
    };
    // The packages that are selected in the table fill the form.
    EnvironmentForm change{.prefix = environment.prefix, .extend = true, .change = EnvironmentForm::Change::Update};
    const QStringList chosen = m_packageTable->table().selectedKeys();
    for (const Package &package : m_packages.value_or(QList<Package>())) {
        if (chosen.contains(package.name))
            (package.isFromPip() ? change.pip : change.packages) << package.name;
    }
    add(tr("Update packages…"), change);
    change.change = EnvironmentForm::Change::Remove;
    add(tr("Remove packages…"), change);
    add(tr("Clone…"), {.name = environment.name() + "-copy"_L1, .original = environment.prefix});
}

void EnvironmentsPage::askForEnvironment()
{
    askForPath(this, cluster(), tr("The folder of an environment, or of a project that has one:"), "~/",
               [this](const QString &path) {
                   confirmChange(cluster(), rememberEnvironment(path), *m_notice,
                                 [this] { cluster().environments().expire(); });
               });
}

void EnvironmentsPage::offerKernel(const Environment &environment)
{
    if (environment.hasKernel)
        confirmChange(cluster(), registerKernel(environment), *m_notice);
    else if (environment.kind != Environment::Kind::Conda)
        m_notice->warn(tr("“%1” needs the package ipykernel to be a kernel. Add it with pip, uv or pixi.")
                           .arg(environment.name()));
    else
        confirm(this, tr("“%1” cannot be a kernel yet.").arg(environment.name()), tr("It needs the package ipykernel."),
                tr("Add ipykernel…"), tr("Not now"), [this, environment] {
                    emit changeWanted({.prefix = environment.prefix, .packages = {"ipykernel"}, .extend = true});
                });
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
    whenDone(measureFolder(cluster(), next->prefix, m_measuring.get()),
             [this, key = sizeKey(*next)](const Result<Bytes> &size) {
                 m_measuring.release()->deleteLater();
                 if (cluster().isOnline())
                     m_sizes.insert(key, size ? std::optional(*size) : std::nullopt);
                 presentIfShown();
             });
}

} // namespace cloister
