#pragma once

#include "cluster/software/EnvironmentReport.h"
#include "widgets/parts/StateView.h"
#include "widgets/software/PackageTable.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace cloister {

// The outcome of checking an environment: its packages and their size, or the conflict.
class ReportPane : public QStackedWidget
{
    Q_OBJECT

public:
    ReportPane();

    void showWaiting();
    void present(const Result<EnvironmentReport> &report);

private:
    QLabel *m_summary;
    PackageTable *m_packages;
    QPlainTextEdit *m_conflict;
    StateView *m_state;
};

} // namespace cloister
