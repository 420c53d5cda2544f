#pragma once

#include "cluster/usage/UsageKeeper.h"
#include "widgets/parts/Controls.h"

namespace cloister {

// The most that the job in a form may use, beside what its project has left.
class JobTotalView : public QWidget
{
    Q_OBJECT

public:
    explicit JobTotalView(UsageKeeper &usage);

    void present(const JobTotal &total, const QString &account, const QString &partition);

private:
    void presentTotal();
    Task<> askForAllocation();

    UsageKeeper &m_usage;
    JobTotal m_total;
    QString m_account;
    QString m_partition;
    QLabel *m_text;
    QLabel *m_note;
    QPushButton *m_allocation;
    QPushButton *m_waits;
};

} // namespace cloister
