#include "widgets/window/SnapshotView.h"

#include "model/Snapshot.h"
#include "widgets/overview/OverviewPage.h"
#include "widgets/window/Sidebar.h"

namespace cloister {

SnapshotView::SnapshotView(const Site &site, const Snapshot &snapshot, const Sites &sites)
    : m_cluster(site, snapshot, sites)
    , m_controller(m_cluster, this)
    , m_overview(new OverviewPage(m_controller))
    , m_age(makeLabel({}, "warning"))
    , m_notice(new Notice)
{
    setObjectName("snapshot");
    auto *login = new ElidedLabel("muted", snapshot.user + u'@' + m_cluster.identity().shortHostName());
    auto *sidebar = new Sidebar(snapshot.siteName, login);
    sidebar->addPage("overview", "overview", {});
    sidebar->present("overview", [](const QString &) { return tr("Overview"); });

    QHBoxLayout *header = makeRow({makeLabel(tr("Overview"), "title"), nullptr, m_age}, 10);
    QVBoxLayout *content = makeColumn({header, m_notice, stretched(m_overview)}, 10);
    content->setContentsMargins(20, 14, 20, 14);
    setLayout(makeRow({sidebar, content}, 0));

    connect(sidebar, &Sidebar::siteMenuOpening, this, &SnapshotView::siteMenuOpening);
    connect(m_notice, &Notice::actionClicked, this, &SnapshotView::signInRequested);
    m_ageTick.callOnTimeout(this, &SnapshotView::presentAge);
    m_ageTick.start(10s);
    presentAge();
}

// The page refers to members, and children outlive members.
SnapshotView::~SnapshotView()
{
    delete m_overview;
}

void SnapshotView::showSigningIn()
{
    m_notice->warn(tr("These figures were saved at %1. Logging in…").arg(formatMoment(m_cluster.nodes().updated())));
}

void SnapshotView::offerSignIn(const std::optional<Failure> &failure)
{
    const QString saved =
        tr("These figures were saved at %1, and are not being updated.").arg(formatMoment(m_cluster.nodes().updated()));
    m_notice->warn(failure ? failure->text() + u'\n' + saved : saved, tr("Log in"));
}

// The page has made its rows by now.
void SnapshotView::showEvent(QShowEvent * /*event*/)
{
    for (QAbstractButton *button : m_overview->findChildren<QAbstractButton *>())
        button->hide();
}

void SnapshotView::presentAge()
{
    const Seconds age(m_cluster.nodes().updated().secsTo(QDateTime::currentDateTimeUtc()));
    m_age->setText(tr("not live: from %1 ago").arg(formatDuration(std::max<Seconds>(age, 1s))));
}

} // namespace cloister
