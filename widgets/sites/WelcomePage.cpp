#include "widgets/sites/WelcomePage.h"

#include "widgets/workshop/PackList.h"

#include <QLineEdit>
#include <QProgressBar>

namespace cloister {

namespace {

QPushButton *makeSiteChoice(const Site &site)
{
    const char *realIcon = site.access == Site::Access::Local ? "terminal" : "nodes";
    auto *picture =
        new IconView(22, themedIcon(QLatin1StringView(site.isSimulated() ? "play" : realIcon), &Colours::accent));
    auto *title = new ElidedLabel("heading", site.name);
    QLabel *description = makeLabel(site.description, "muted");
    description->setWordWrap(true);
    auto *button = new PanelButton(site.id, "choice");
    button->setFace(makeColumn({makeRow({picture, title}), description, nullptr}, 6), {16, gap, 16, gap});
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    button->setAccessibleName(site.name);
    button->setAccessibleDescription(site.description);
    return button;
}

} // namespace

WelcomePage::WelcomePage(const Sites &sites)
    : m_sites(sites)
    , m_packs(new PackList(sites))
    , m_realSites(makeColumn({}))
    , m_back(makeButton({}, "back"))
    , m_host(new QLineEdit)
    , m_recent(makeRow({}, 4))
    , m_configured(makeRow({}, 4))
    , m_notice(new Notice)
    , m_progressText(makeParagraph())
{
    QWidget *here = makeLocalOffer();
    QWidget *login = makeLogin();
    listSites();
    m_choices = makePanel(makeColumn({here, m_packs, login, m_realSites, makeDemoChoices()}, gap));
    connect(m_packs, &PackList::chosen, this, &WelcomePage::chosen);
    connect(m_packs, &PackList::forgotten, this,
            [this](const Result<void> &result) { showChoices(failureIn(result)); });

    auto *busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setTextVisible(false);
    QPushButton *cancel = makeButton(tr("Cancel"), "cancelConnecting");
    connect(cancel, &QPushButton::clicked, this, &WelcomePage::cancelled);
    QVBoxLayout *progress = makeColumn({m_progressText, busy});
    m_progress = makeCard(makeRow({stretched(progress), cancel}, 16));
    connect(m_back, &QPushButton::clicked, this, &WelcomePage::backRequested);

    auto *logo = new IconView(56, themedIcon("cloister"));
    QHBoxLayout *heading = makeRow(
        {logo,
         makeColumn(
             {makeLabel(tr("Cloister"), "figure"),
              makeLabel(tr("What is free, what your jobs are doing, and how much storage you have left."), "muted")},
             0),
         nullptr, m_back},
        16);
    QWidget *centre = makePanel(makeColumn({heading, m_notice, m_progress, m_choices}, 16));
    setWidthInCharacters(centre, 128);
    setLayout(makeColumn({makeScrolling(makeColumn({nullptr, makeRow({nullptr, centre, nullptr}), nullptr}))}));
}

QWidget *WelcomePage::makeLocalOffer()
{
    QPushButton *open = makeButton(tr("Open this machine"), "openHere", "primary");
    connect(open, &QPushButton::clicked, this, [this] { emit chosen("local"); });
    QVBoxLayout *words = makeColumn({makeLabel(tr("You are on a cluster already"), "heading"),
                                     makeParagraph(tr("Slurm is set up on %1, so there is no need to log in again.")
                                                       .arg(QSysInfo::machineHostName().section(u'.', 0, 0)),
                                                   "muted")},
                                    2);
    QWidget *card = makeCard(makeRow({stretched(words), open}, 16));
    if (!Sites::isOnACluster())
        card->hide();
    return card;
}

void WelcomePage::listSites()
{
    QList<Site> real = m_sites.listed();
    real.removeIf([](const Site &site) { return site.isSimulated(); });
    if (!Sites::isOnACluster()) {
        real << Site{.id = "local",
                     .name = tr("This machine"),
                     .description = tr("You are already on a login or visualisation node."),
                     .access = Site::Access::Local};
    }
    if (const QLayoutItem *earlier = m_realSites->itemAt(0))
        delete earlier->widget();
    m_realSites->addWidget(makePanel(makeChoices(real)));
}

void WelcomePage::showChoices(const std::optional<Failure> &failure)
{
    const QList<Failure> problems = failure ? QList{*failure} : m_sites.problems();
    m_notice->warn(problems.value(0).text());
    m_progress->hide();
    m_choices->setEnabled(true);
    m_packs->reload();
    const QStringList recent = Sites::recent();
    const QStringList configured = Sites::sshHosts();
    listHosts(*m_recent, tr("Recent:"), recent.mid(0, 3), "recent");
    listHosts(*m_configured, tr("From ~/.ssh/config:"), configured, "sshHost");
    m_host->setFocus();
    // After a failure it is there to be corrected. Otherwise it is the last site's, and typing replaces it.
    if (!failure)
        m_host->selectAll();
}

void WelcomePage::showConnecting(const QStringList &names)
{
    if (names.isEmpty())
        return;
    m_notice->hide();
    m_progressText->setText(tr("Connecting to %1…").arg(QLocale().createSeparatedList(names)));
    m_progress->show();
    m_choices->setEnabled(false);
}

void WelcomePage::setWayBack(const QString &name)
{
    m_back->setText(tr("Back to %1").arg(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideRight, 170))));
    m_back->setShortcut(Qt::Key_Escape); // Setting the text clears it
    m_back->setHidden(name.isEmpty());
}

QWidget *WelcomePage::makeLogin()
{
    m_host->setObjectName("host");
    m_host->setAcceptDrops(false); // The window takes a file that is dropped here
    m_host->setAccessibleName(tr("Your login"));
    m_host->setPlaceholderText(tr("user@host, an alias from ~/.ssh/config, or kube:CONTEXT"));
    m_host->setMinimumHeight(30);
    QPushButton *connectButton = makeButton(tr("Connect"), "connect", "primary");
    connectButton->setEnabled(false);
    connect(m_host, &QLineEdit::textChanged, this,
            [connectButton](const QString &text) { connectButton->setEnabled(!text.trimmed().isEmpty()); });
    connect(m_host, &QLineEdit::returnPressed, connectButton, &QPushButton::click);
    connect(connectButton, &QPushButton::clicked, this, [this] { emit chosen(m_host->text().trimmed()); });
    QPushButton *add = makeButton(tr("Add a site…"), "addSite", "link");
    add->setIcon(themedIcon("plus", &Colours::accent));
    add->setToolTip(tr("Log in, find out what the cluster has, and keep it here or share it"));
    connect(add, &QPushButton::clicked, this, [this] { emit addRequested(m_host->text().trimmed()); });
    QPushButton *pack = makeButton(tr("Open a workshop pack…"), "choosePack", "link");
    pack->setIcon(themedIcon("file", &Colours::accent));
    pack->setToolTip(tr("The .cloister file from your trainer. You can also drop it on this window"));
    connect(pack, &QPushButton::clicked, this, &WelcomePage::packRequested);
    return makeCard(makeColumn(
        {makeRow({makeLabel(tr("Connect to your cluster"), "heading"), nullptr, pack, add}),
         makeParagraph(tr("All you need is your SSH, oc or kubectl login. Nothing is installed on the cluster."),
                       "muted"),
         makeRow({m_host, connectButton}), m_recent, m_configured}));
}

QLayout *WelcomePage::makeChoices(const QList<Site> &sites)
{
    constexpr int mostColumns = 3;
    auto *grid = new QGridLayout;
    grid->setSpacing(gap);
    grid->setContentsMargins({});
    for (int index = 0; index < sites.size(); ++index) {
        QPushButton *choice = makeSiteChoice(sites[index]);
        connect(choice, &QPushButton::clicked, this, [this, site = sites[index]] { offerLogin(site); });
        grid->addWidget(choice, index / mostColumns, index % mostColumns);
        grid->setColumnStretch(index % mostColumns, 1);
    }
    return grid;
}

QWidget *WelcomePage::makeDemoChoices()
{
    const QList<Site> demos = m_sites.demos();
    QPushButton *all = makeButton(tr("Open all %n at once", nullptr, int(demos.size())), "allDemos", "link");
    all->setIcon(themedIcon("sites", &Colours::accent));
    connect(all, &QPushButton::clicked, this, &WelcomePage::demosChosen);
    QWidget *panel = makePanel(
        makeColumn({makeRow({makeLabel(tr("Or try a simulated site"), "heading"), nullptr, all}), makeChoices(demos)}));
    panel->layout()->setContentsMargins(0, 6, 0, 0);
    if (demos.size() < 2)
        all->hide();
    if (demos.isEmpty())
        panel->hide();
    return panel;
}

// The name on a cluster is seldom the one on the laptop, and sites ban addresses that guess.
void WelcomePage::offerLogin(const Site &site)
{
    if (site.access != Site::Access::Ssh || site.destination.contains(u'@')) {
        emit chosen(site.id);
        return;
    }
    const QString placeholder = tr("USER");
    m_host->setText(placeholder + u'@' + site.id);
    m_host->setSelection(0, int(placeholder.size()));
    m_host->setFocus();
    m_notice->inform(tr("Type your user name on %1, then press Enter.").arg(site.name));
}

void WelcomePage::listHosts(QHBoxLayout &row, const QString &title, const QStringList &hosts, const QString &objectName)
{
    constexpr qsizetype mostLinks = 4;
    while (const std::unique_ptr<QLayoutItem> item{row.takeAt(0)}) {
        if (item->widget())
            item->widget()->deleteLater();
    }
    if (hosts.isEmpty())
        return;
    row.addWidget(makeLabel(title, "muted"));
    for (const QString &host : hosts.mid(0, mostLinks)) {
        QPushButton *link = makeButton(
            withoutMnemonics(fontMetrics().elidedText(host, Qt::ElideMiddle, hosts.size() < mostLinks ? 190 : 120)),
            objectName, "link");
        connect(link, &QPushButton::clicked, this, [this, host] { emit chosen(host); });
        row.addWidget(link);
    }
    if (hosts.size() > mostLinks) {
        row.addWidget(makeMenuButton(tr("%n more", nullptr, int(hosts.size() - mostLinks)), "moreHosts",
                                     [this, rest = hosts.mid(mostLinks)](QMenu &menu) {
                                         for (const QString &host : rest)
                                             menu.addAction(withoutMnemonics(host), this,
                                                            [this, host] { emit chosen(host); });
                                     }));
    }
    row.addStretch();
}

} // namespace cloister
