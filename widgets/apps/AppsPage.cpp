#include "widgets/apps/AppsPage.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/apps/AppInstall.h"
#include "store/AppFiles.h"

#include <QFile>

namespace cloister {

namespace {

QString iconNameOf(const App &app)
{
    if (const QString own = "app-"_L1 + app.id; QFile::exists(u":/icons/%1.svg"_s.arg(own)))
        return own;
    return app.isGraphical() ? u"desktop"_s : u"browser"_s;
}

} // namespace

AppsPage::AppsPage(AppController &controller)
    : Page(controller.cluster(), tr("Apps"))
    , m_controller(controller)
    , m_notice(new Notice)
    , m_endings(new Notice)
    , m_problems(new Notice)
    , m_runningTitle(makeLabel(tr("Your apps"), "strong"))
    , m_running(makeColumn({}),
                [this] {
                    auto *card = new RunningAppCard(m_controller, *m_notice);
                    connect(card, &RunningAppCard::x11Wanted, this, [this] { emit formRequested({.x11 = true}); });
                    return card;
                })
    , m_cards(new QGridLayout)
    , m_noneRunning(new StateView(new QWidget))
{
    m_cards->setSpacing(gap);
    QLabel *privacy = makeParagraph(
        tr("Apps run on the cluster and reach you through your SSH login. No other user can open yours."), "muted");
    setContent(makeColumn({m_notice, m_endings,
                           stretched(makeScrolling(
                               makeColumn({m_runningTitle, m_running.layout(), makeLabel(tr("Start an app"), "strong"),
                                           m_problems, m_cards, privacy, stretched(m_noneRunning)},
                                          gap)))}));
    connect(&controller.running(), &RunningApps::changed, this, &AppsPage::presentIfShown);
    connect(this, &Page::shownChanged, m_notice, &QWidget::hide);
    connect(m_endings, &Notice::actionClicked, this, [this] {
        m_controller.forgetEndings();
        present();
    });
    setFeeds({&cluster().myJobs()});
}

void AppsPage::present()
{
    const QList<RunningApp *> running = m_controller.running().all();
    m_endings->inform(m_controller.endings().join(u'\n'), tr("Close"));
    m_runningTitle->setHidden(running.isEmpty());
    if (running.isEmpty())
        m_noneRunning->showMessage(
            {"apps", tr("No apps are running"),
             tr("An app that you start is listed on this page, where you can open or stop it.")});
    else
        m_noneRunning->showContent();
    m_running.show(running, &RunningAppCard::present);
    offerApps(store::appsOf(cluster().site()));

    QList<Failure> problems = problemsWithAppFiles();
    if (!cluster().policy().tunnels)
        problems.prepend(cluster().policy().refusal(Policy::Rule::Tunnels));
    m_problems->warn(transformed(problems, &Failure::text).join(u'\n'));
}

QWidget *AppsPage::makeAppCard(const App &app)
{
    QPushButton *start = makeButton(tr("Start…"), "start-"_L1 + app.id);
    start->setAccessibleName(tr("Start %1").arg(app.name));
    connect(start, &QPushButton::clicked, this, [this, id = app.id] { emit pageRequested("app-wizard", id); });
    auto *icon = new IconView(22, themedIcon(iconNameOf(app), &Colours::accent));
    return makeCard(makeColumn({makeRow({icon, stretched(new ElidedLabel("heading", app.name))}),
                                makeParagraph(app.description, "muted"), nullptr, makeRow({start, nullptr})}));
}

void AppsPage::offerApps(const QList<App> &apps)
{
    constexpr int columns = 4;
    if (std::exchange(m_offered, apps) == apps)
        return;
    while (const std::unique_ptr<QLayoutItem> item{m_cards->takeAt(0)})
        delete item->widget();
    for (int index = 0; index < apps.size(); ++index)
        m_cards->addWidget(makeAppCard(apps[index]), index / columns, index % columns);
    for (int column = 0; column < columns; ++column)
        m_cards->setColumnStretch(column, 1);
}

} // namespace cloister
