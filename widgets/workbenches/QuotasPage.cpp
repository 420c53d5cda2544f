#include "widgets/workbenches/QuotasPage.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "cluster/workbenches/WorkbenchReports.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/StateView.h"
#include "widgets/parts/Table.h"

namespace cloister {

using kube::Claim;

namespace {

template<typename T>
void followSeen(StateView &view, const Feed &feed, const kube::Seen<T> &seen, const StateView::Message &empty)
{
    if (seen.hidden)
        view.showFailure(*seen.hidden);
    else
        view.follow(feed, !seen.items.isEmpty(), empty);
}

QIcon claimIcon(const Claim &claim)
{
    if (claim.state.compare(u"bound", Qt::CaseInsensitive) == 0)
        return themedIcon("check", &Colours::good);
    return claim.state.compare(u"lost", Qt::CaseInsensitive) == 0 ? themedIcon("failed", &Colours::danger)
                                                                  : themedIcon("wait");
}

} // namespace

// One line of a ResourceQuota.
class QuotasPage::LimitRow : public QWidget
{
public:
    LimitRow() { setLayout(makeColumn({makeRow({m_name, nullptr, m_amount}), m_bar}, 3)); }

    void present(const kube::ResourceLimit &limit)
    {
        const auto fraction = Usage{.used = limit.used, .hard = limit.hard}.fraction();
        m_name->setText(kube::resourceText(limit));
        m_amount->setText(kube::amountText(limit));
        setRole(m_amount, fraction >= nearlyFull ? "warning" : "muted");
        m_bar->setFraction(fraction, fraction >= nearlyFull);
        setToolTip(plainToolTip(QuotasPage::tr("%1, in the quota %2").arg(limit.resource, limit.quota)));
    }

private:
    ElidedLabel *m_name = new ElidedLabel;
    QLabel *m_amount = makeLabel();
    Bar *m_bar = new Bar;
};

QuotasPage::QuotasPage(Cluster &cluster)
    : Page(cluster, tr("Storage"))
    , m_limits(makeColumn({nullptr}, 14))
    , m_claims(new KeyedModel<Claim>(
          &Claim::name,
          {{tr("Volume"), &Claim::name},
           {tr("Size"), [](const Claim &claim) { return sizeText(claim.size); }, &Claim::size},
           {tr("State"), [](const Claim &claim) { return stateWord(claim.state); }, {}, claimIcon},
           {tr("Class"), &Claim::storageClass},
           {tr("Used by"), std::bind_front(&QuotasPage::usersOf, this)}},
          this))
    , m_limitsState(new StateView(makeScrolling(m_limits.layout())))
    , m_claimsState(new StateView(new Table(m_claims, tr("Volume claims"))))
{
    const auto makeSection = [](const QString &title, const QString &note, QWidget *content) {
        return makeCard(makeColumn({makeLabel(title, "heading"), makeParagraph(note, "muted"), stretched(content)}));
    };
    QFrame *quotas = makeSection(tr("Quotas"), tr("What everyone in the project may hold at once."), m_limitsState);
    QFrame *claims = makeSection(tr("Volume claims"), tr("Kubernetes knows a volume's size, but not how full it is."),
                                 m_claimsState);
    setContent(makeRow({stretched(quotas, 2), stretched(claims, 3)}, gap));
    setFeeds({&cluster.workbenches()->storage(), &cluster.myJobs()});
}

void QuotasPage::present()
{
    const auto &feed = cluster().workbenches()->storage();
    m_limits.show(feed.value().limits.items, &LimitRow::present);
    m_claims->setRows(feed.value().claims.items);
    followSeen(*m_limitsState, feed, feed.value().limits,
               {.icon = "storage", .title = tr("This project has no quota")});
    followSeen(*m_claimsState, feed, feed.value().claims,
               {"storage", tr("No volumes"), tr("Starting a workbench creates one.")});
}

QString QuotasPage::usersOf(const Claim &claim) const
{
    QStringList names;
    for (const Job &job : cluster().myJobs().value()) {
        if (cluster().workbenches()->api().workload(job.id).value_or(kube::Workload()).claims.contains(claim.name))
            names << job.name;
    }
    return names.join(", "_L1);
}

} // namespace cloister
