#pragma once

#include "cluster/Cluster.h"
#include "cluster/jobs/JobChecks.h"

#include <QPushButton>
#include <QWidget>

namespace cloister {

// On request, when the job would start in each partition that it fits. A click chooses one.
class StartComparison : public QWidget
{
    Q_OBJECT

public:
    StartComparison(Cluster &cluster, std::function<JobForm()> form);

    // The answers were for another request.
    void reset();

signals:
    void chosen(const QString &partition);

private:
    void compare();
    void present(const QList<StartEstimate> &estimates);

    Cluster &m_cluster;
    std::function<JobForm()> m_form;
    std::unique_ptr<QObject> m_question;
    QPushButton *m_compare;
    QWidget *m_answers = nullptr;
};

} // namespace cloister
