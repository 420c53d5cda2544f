#include "widgets/usage/ProjectView.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/usage/UsageWording.h"

namespace cloister {

class ProjectView::AllocationCard : public QFrame
{
public:
    AllocationCard()
    {
        setRole(this, "card");
        setLayout(makeColumn({m_figures, m_bar, m_outlook}, 6));
        layout()->setContentsMargins(16, gap, 16, gap);
    }

    void present(const Allocation &allocation, const QString &outlook)
    {
        constexpr double nearlyUsed = 0.9;
        const auto fraction =
            allocation.used
                ? std::optional(allocation.limit > 0 ? double(*allocation.used) / double(allocation.limit) : 1.0)
                : std::nullopt;
        m_figures->setText(allocationText(allocation));
        m_bar->setFraction(fraction, fraction >= nearlyUsed);
        m_outlook->setText(outlook);
        m_outlook->setHidden(outlook.isEmpty());
    }

private:
    QLabel *m_figures = makeParagraph({}, "heading");
    Bar *m_bar = new Bar;
    QLabel *m_outlook = makeParagraph();
};

ProjectView::ProjectView(UsageKeeper &usage)
    : m_usage(usage)
    , m_project(new QComboBox)
    , m_resource(new QComboBox)
    , m_period(new QComboBox)
    , m_age(new ElidedLabel("muted"))
    , m_ask(makeButton(tr("Update"), "updateUsage"))
    , m_notice(new Notice)
    , m_allocations(makeColumn({}))
    , m_notes(makeParagraph({}, "muted"))
    , m_total(new ElidedLabel("muted"))
    , m_members(new BarChart(tr("By member")))
    , m_weeks(new BarChart(tr("By week")))
{
    m_project->setObjectName("project");
    m_project->setAccessibleName(tr("Project"));
    m_project->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_resource->setAccessibleName(tr("What to chart"));
    for (const QString &resource : QStringList{gpuResource, cpuResource})
        m_resource->addItem(resourceHoursName(resource), resource);
    m_period->setAccessibleName(tr("Period"));
    for (const int days : {UsageKeeper::usualDays, 90, 365})
        m_period->addItem(tr("Last %n day(s)", nullptr, days), days);

    const auto titled = [](BarChart *chart, QWidget *corner) {
        return makeCard(
            makeColumn({makeRow({makeLabel(chart->accessibleName(), "strong"), nullptr, corner}), stretched(chart)}));
    };
    m_state = new StateView(makeScrolling(makeColumn(
        {makeRow({m_project, m_resource, m_period, nullptr, m_age, m_ask}), m_allocations.layout(), m_notes,
         stretched(makeHalves(titled(m_members, m_total), titled(m_weeks, makeLabel(tr("from Monday"), "muted"))))},
        gap)));
    setLayout(makeColumn({m_notice, stretched(m_state)}));

    connect(&usage, &UsageKeeper::changed, this, &ProjectView::present);
    connect(m_project, &QComboBox::activated, this, &ProjectView::present);
    connect(m_resource, &QComboBox::activated, this, &ProjectView::present);
    connect(m_period, &QComboBox::activated, m_ask, &QPushButton::click);
    connect(m_state, &StateView::actionClicked, m_ask, &QPushButton::click);
    connect(m_ask, &QPushButton::clicked, this, [this] { launch(ask()); });
}

void ProjectView::showEvent(QShowEvent * /*event*/)
{
    present();
}

Task<> ProjectView::ask()
{
    m_ask->setEnabled(false);
    m_notice->inform(tr("Asking Slurm's accounting. On a large cluster this can take a minute."));
    const auto report = co_await m_usage.askForReport(m_period->currentData().toInt(), this);
    m_ask->setEnabled(true);
    m_notice->showFailure(failureIn(report));
    present();
}

void ProjectView::present()
{
    const UsageReport &report = m_usage.report();
    if (report.projects.isEmpty()) {
        m_state->showMessage({"overview", tr("How much has your project used?"),
                              tr("See its allocation, when that will run out, and who used what. This puts load on the "
                                 "cluster's database, so Cloister fetches it only when you press the button."),
                              tr("Get the figures")});
        return;
    }
    const QString chosen = m_project->currentText();
    m_project->clear();
    m_project->addItems(transformed(report.projects, &ProjectUse::account));
    m_project->setCurrentText(chosen);
    if (m_period->findData(report.days) < 0)
        m_period->addItem(tr("Last %n day(s)", nullptr, report.days), report.days);
    m_period->setCurrentIndex(m_period->findData(report.days));
    m_age->setText(tr("Figures from %1").arg(formatMoment(report.time)));

    const ProjectUse &project = report.projects[m_project->currentIndex()];
    m_allocations.show(project.allocations, [&](AllocationCard &card, const Allocation &allocation) {
        card.present(allocation, outlookText(report, project, allocation));
    });
    m_notes->setText(usageNotes(report, project).join(u' '));
    m_notes->setHidden(m_notes->text().isEmpty());
    presentCharts(project);
    m_state->showContent();
}

void ProjectView::presentCharts(const ProjectUse &project)
{
    const QString resource = m_resource->currentData().toString();
    const auto itemFor = [&resource](const QString &label, qint64 seconds) {
        const double hours = double(seconds) / 3600;
        return BarChart::Item{label, hours, u"%1: %2 %3"_s.arg(label, hoursText(hours), resourceHoursName(resource))};
    };
    m_total->setText(itemFor(tr("Total"), project.total.value(resource)).description);

    constexpr qsizetype mostMembers = 8;
    QStringList users = project.members.keys();
    std::ranges::stable_sort(users, std::greater(),
                             [&](const QString &user) { return project.members[user].value(resource); });
    QList<BarChart::Item> members;
    qint64 rest = project.total.value(resource);
    for (const QString &user : users.mid(0, mostMembers)) {
        members << itemFor(user, project.members[user].value(resource));
        rest -= project.members[user].value(resource);
    }
    if (users.size() > mostMembers)
        members << itemFor(tr("%n other(s)", nullptr, int(users.size() - mostMembers)), rest);
    m_members->setItems(members);
    m_weeks->setItems(transformed(project.weeks.keys(), [&](QDate monday) {
        return itemFor(QLocale().toString(monday, u"d MMM"), project.weeks[monday].value(resource));
    }));
}

} // namespace cloister
