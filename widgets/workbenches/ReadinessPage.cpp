#include "widgets/workbenches/ReadinessPage.h"

#include "base/Text.h"
#include "cluster/workbenches/WorkbenchReports.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

#include <QTabBar>
#include <QTabWidget>

namespace cloister {

using kube::Profile;

namespace {

QList<KeyedModel<Profile>::Column> profileColumns()
{
    return {{Tr::tr("Profile"), &Profile::title},
            {Tr::tr("Accelerator"),
             [](const Profile &profile) {
                 return profile.accelerator().isEmpty() ? Tr::tr("none") : profile.accelerator();
             }},
            {Tr::tr("Count"), kube::countsText},
            {Tr::tr("State"),
             [](const Profile &profile) {
                 if (!profile.isEnabled)
                     return Tr::tr("Disabled");
                 return profile.isForWorkbenches ? Tr::tr("Enabled") : Tr::tr("Not for workbenches");
             },
             {},
             [](const Profile &profile) {
                 return profile.isEnabled && profile.isForWorkbenches ? themedIcon("check", &Colours::good)
                                                                      : themedIcon("paused");
             }},
            {Tr::tr("Kind"), [](const Profile &profile) { return kube::kindText(profile.kind); }},
            {Tr::tr("Project"), &Profile::project},
            {Tr::tr("Placement"), kube::placementText}};
}

} // namespace

ReadinessPage::ReadinessPage(Cluster &cluster)
    : Page(cluster, tr("Readiness"))
    , m_cards(makeRow({}, gap), [this] { return makeVendorCard(); })
    , m_cardsState(new StateView(makeScrolling(m_cards.layout())))
    , m_profiles(new KeyedModel<Profile>(&Profile::key, profileColumns(), this))
    , m_table(new Table(m_profiles, tr("Profiles")))
    , m_profilesState(new StateView(m_table))
    , m_hidden(new Notice)
    , m_proposal(new Notice)
    , m_use(makeButton(tr("Use in a workbench"), "useProfile"))
    , m_new(makeButton(tr("New profile…"), "newProfile"))
    , m_tabs(new QTabWidget)
{
    m_cards.layout()->setContentsMargins(0, 8, 0, 0);
    m_tabs->tabBar()->setAccessibleName(tr("Readiness"));
    m_tabs->addTab(m_cardsState, tr("Vendors"));
    m_tabs->addTab(makeProfilesTab(), tr("Profiles"));
    setContent(makeColumn({m_tabs}));
    setFeeds({&cluster.workbenches()->platform()});
}

void ReadinessPage::reveal(const QString &key)
{
    m_awaited = key;
    showProfiles(true);
    presentIfShown();
}

void ReadinessPage::showProfiles(bool shown)
{
    m_tabs->setCurrentIndex(shown ? 1 : 0);
}

void ReadinessPage::present()
{
    const auto &feed = cluster().workbenches()->platform();
    const kube::Platform &platform = feed.value();
    m_cards.show(kube::checkReadiness(platform), [&platform](ReadinessCard &card, const kube::Readiness &readiness) {
        card.present(readiness, !platform.servedKinds.isEmpty());
    });
    m_cardsState->follow(feed, feed.hasData(), {});
    presentProfiles(platform);
}

ReadinessCard *ReadinessPage::makeVendorCard()
{
    auto *card = new ReadinessCard;
    connect(card, &ReadinessCard::profileWanted, this, [this](const QString &whole) {
        const QStringList offered = cluster().workbenches()->platform().value().resourcesWithoutProfile();
        const auto same = std::ranges::find(offered, kube::vendorOf(whole), kube::vendorOf);
        emit pageRequested("env-wizard", same != offered.end() ? *same : whole);
    });
    return card;
}

QWidget *ReadinessPage::makeProfilesTab()
{
    m_table->sortByColumn(0, Qt::AscendingOrder);
    QVBoxLayout *column =
        makeColumn({m_hidden, m_proposal, stretched(m_profilesState), makeRow({nullptr, m_use, m_new})});
    column->setContentsMargins(0, 8, 0, 0);
    m_table->offerInMenu({m_use});
    connect(m_table, &Table::selectedKeysChanged, this, &ReadinessPage::followSelection);
    connect(m_table, &Table::keyActivated, m_use, &QPushButton::click);
    connect(m_use, &QPushButton::clicked, this,
            [this] { emit pageRequested("job-wizard", m_table->selectedKeys().value(0)); });
    connect(m_new, &QPushButton::clicked, this, [this] { emit pageRequested("env-wizard"); });
    connect(m_proposal, &Notice::actionClicked, this, [this] {
        emit pageRequested("env-wizard",
                           cluster().workbenches()->platform().value().resourcesWithoutProfile().value(0));
    });
    return makePanel(column);
}

void ReadinessPage::presentProfiles(const kube::Platform &platform)
{
    m_profiles->setRows(platform.profiles.items);
    const bool isEmpty = platform.profiles.items.isEmpty();
    m_hidden->showFailure(isEmpty ? std::nullopt : platform.profiles.hidden);
    if (const auto &hidden = platform.profiles.hidden; hidden && isEmpty) {
        m_profilesState->showFailure(*hidden);
    } else {
        m_profilesState->follow(
            cluster().workbenches()->platform(), !isEmpty,
            {"gpus",
             platform.profiles.isServed ? tr("No profiles") : tr("This cluster does not support hardware profiles"),
             tr("In OpenShift AI, a profile is what lets a workbench ask for an accelerator.")});
    }
    const QStringList unprofiled = platform.resourcesWithoutProfile();
    m_proposal->inform(
        unprofiled.isEmpty()
            ? QString()
            : tr("Nodes offer %1, but there is no enabled profile for it.").arg(unprofiled.join(", "_L1)),
        tr("Propose one"));
    m_new->setEnabled(!platform.servedKinds.isEmpty());

    const QList<Profile> &rows = m_profiles->rows();
    if (const auto awaited = std::ranges::find(rows, m_awaited, &Profile::name); awaited != rows.end()) {
        m_awaited.clear();
        m_table->selectKey(awaited->key());
    }
    followSelection();
}

void ReadinessPage::followSelection()
{
    const QList<Profile> usable = cluster().workbenches()->platform().value().usableProfiles();
    m_use->setEnabled(std::ranges::count(usable, m_table->selectedKeys().value(0), &Profile::key) > 0);
}

} // namespace cloister
