#include "widgets/usage/JobTotalView.h"

#include "base/Text.h"
#include "cluster/usage/UsageWording.h"
#include "widgets/usage/WaitsDialog.h"

namespace cloister {

JobTotalView::JobTotalView(UsageKeeper &usage)
    : m_usage(usage)
    , m_text(makeParagraph({}, "strong"))
    , m_note(makeParagraph({}, "muted"))
    , m_allocation(makeButton(tr("Check the project's allocation"), "checkAllocation", "link"))
    , m_waits(makeButton(tr("Typical waits…"), "typicalWaits", "link"))
{
    m_text->setObjectName("jobTotal");
    for (QLabel *label : {m_text, m_note})
        label->setAlignment(Qt::AlignRight);
    setLayout(makeColumn({makeRow({nullptr, m_waits, m_allocation}, 0), m_note, m_text}, 2));
    m_note->hide();
    connect(m_allocation, &QPushButton::clicked, this, [this] { launch(askForAllocation()); });
    connect(m_waits, &QPushButton::clicked, this,
            [this] { (new WaitsDialog(m_usage, m_partition, m_total, this))->open(); });
}

void JobTotalView::present(const JobTotal &total, const QString &account, const QString &partition)
{
    if (std::exchange(m_account, account) != account)
        m_note->hide();
    m_total = total;
    m_partition = partition;
    presentTotal();
}

void JobTotalView::presentTotal()
{
    // An old answer would promise more than is left.
    const UsageReport &report = m_usage.report();
    const bool isFresh = report.time.isValid() && report.time.addDays(1) > QDateTime::currentDateTimeUtc();
    const ProjectUse *project = isFresh ? report.project(m_account) : nullptr;
    m_text->setText(totalText(m_total, project));
    m_text->setHidden(m_text->text().isEmpty());
    setRole(m_text, exceedsAllocation(m_total, project) ? "warning" : "strong");
    m_allocation->setVisible(!project && !m_account.isEmpty() && m_total.accelerators > 0);
    m_waits->setHidden(m_partition.isEmpty());
}

Task<> JobTotalView::askForAllocation()
{
    m_allocation->setEnabled(false);
    const auto report = co_await m_usage.askForReport(UsageKeeper::usualDays, this);
    m_allocation->setEnabled(true);
    const ProjectUse *project = report ? report->project(m_account) : nullptr;
    if (!report)
        m_note->setText(report.error().text());
    else if (!project)
        m_note->setText(tr("Slurm has no figures for %1.").arg(m_account));
    else
        m_note->setText(
            project->allocations.isEmpty() || project->hidesAllocations
                ? usageNotes(*report, *project).value(0)
                : allocationText(project->tightest(QString(gpuResource)).value_or(project->allocations.first())));
    m_note->show();
    presentTotal();
}

} // namespace cloister
