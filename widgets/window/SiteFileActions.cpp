#include "widgets/window/SiteFileActions.h"

#include "widgets/parts/Dialogs.h"
#include "widgets/sites/SiteDialog.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/MainWindow.h"
#include "widgets/workshop/SiteOpener.h"

#include <QMessageBox>

namespace cloister {

namespace {

bool goesByFileOf(const Cluster &cluster, const Site &site)
{
    return cluster.site().hasFile && cluster.site().id.compare(site.id, Qt::CaseInsensitive) == 0;
}

} // namespace

SiteFileActions::SiteFileActions(MainWindow &window, const Sites &sites)
    : QObject(&window)
    , m_window(window)
    , m_sites(sites)
    , m_editable(new QMenu(tr("&Edit a site"), &window))
{
    connect(m_editable, &QMenu::aboutToShow, this, &SiteFileActions::listEditable);
}

void SiteFileActions::addTo(QMenu &menu)
{
    const Dashboard *inView = m_window.dashboard();
    const bool isBare = inView && !inView->cluster().site().hasFile;
    menu.addAction(isBare ? tr("Add this &site…") : tr("Add a &site…"), this, [this] { add(); });
    menu.addAction(tr("&Import a site file…"), this, [this] {
        chooseFile(&m_window, tr("Import a site file"), [this](const QString &path) { import(path); });
    });
    menu.addMenu(m_editable);
}

void SiteFileActions::listEditable()
{
    m_editable->clear();
    for (const Site &site : m_sites.listed()) {
        if (!site.isSimulated() && !site.workshop)
            m_editable->addAction(withoutMnemonics(site.name), this, [this, site] { edit(site); });
    }
}

void SiteFileActions::add(const QString &suggestedLogin)
{
    if (const Dashboard *inView = m_window.dashboard(); inView && !inView->cluster().site().hasFile) {
        m_window.openSite(inView->typed(), pageName);
        return;
    }
    const auto connectTo = [this](const QString &login) {
        if (!login.isEmpty())
            m_window.opener().open(login, pageName);
    };
    askForText(&m_window,
               tr("Your login on the new site, as you would give it to ssh: user@host, or an alias. Cloister logs in, "
                  "finds the partitions, storage and software, and lets you adjust the result."),
               suggestedLogin, connectTo);
}

void SiteFileActions::discover(Cluster &cluster)
{
    SiteDialog *dialog = openDialog();
    connect(dialog, &SiteDialog::saved, &cluster, [this, &cluster](const Site &site) {
        if (!cluster.site().hasFile)
            cluster.adoptSite(site);
        emit sitesChanged();
    });
    dialog->discover(cluster);
}

void SiteFileActions::edit(const Site &site)
{
    const auto draft = SiteDraft::open(site);
    if (!draft) {
        makeMessageBox(&m_window, draft.error().text())->open();
        return;
    }
    Identity owner;
    for (const Dashboard *dashboard : m_window.dashboards()) {
        if (goesByFileOf(dashboard->cluster(), site))
            owner = dashboard->cluster().identity();
    }
    openDialog()->edit(*draft, owner);
}

void SiteFileActions::import(const QString &path)
{
    if (const auto draft = SiteDraft::read(path))
        openDialog()->import(*draft);
    else
        makeMessageBox(&m_window, draft.error().text())->open();
}

SiteDialog *SiteFileActions::openDialog()
{
    auto *dialog = new SiteDialog(&m_window);
    connect(dialog, &SiteDialog::saved, this, &SiteFileActions::takeUp);
    dialog->open();
    return dialog;
}

void SiteFileActions::takeUp(const Site &site)
{
    m_sites.reread();
    for (const Dashboard *dashboard : m_window.dashboards()) {
        if (goesByFileOf(dashboard->cluster(), site))
            dashboard->cluster().adoptSite(site);
    }
    emit sitesChanged();
}

} // namespace cloister
