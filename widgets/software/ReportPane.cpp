#include "widgets/software/ReportPane.h"

namespace cloister {

ReportPane::ReportPane()
    : m_summary(makeParagraph())
    , m_packages(new PackageTable(true))
    , m_conflict(new QPlainTextEdit)
    , m_state(new StateView(makePanel(makeColumn({m_summary, m_packages}))))
{
    m_summary->setContentsMargins(0, 6, 0, 0);
    m_conflict->setReadOnly(true);
    m_conflict->setFont(Theme::fixedFont());
    m_conflict->setAccessibleName(tr("What conda said"));
    addWidget(m_state);
    addWidget(m_conflict);
}

void ReportPane::showWaiting()
{
    setCurrentWidget(m_state);
    m_state->showMessage({"wait", tr("Asking conda what it would install…"), tr("This can take a minute or two.")});
}

void ReportPane::present(const Result<EnvironmentReport> &report)
{
    setCurrentWidget(m_state);
    if (!report && !report.error().detail.isEmpty()) {
        m_conflict->setPlainText(report.error().detail);
        setCurrentWidget(m_conflict);
    } else if (!report) {
        m_state->showFailure(report.error());
    } else if (!report->isSolved) {
        m_state->showMessage({"info", tr("The packages were not checked"), report->summary});
    } else {
        m_summary->setText(report->summary);
        m_packages->setPackages(report->packages);
        m_state->showContent();
    }
}

} // namespace cloister
