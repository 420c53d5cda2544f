#pragma once

#include "cluster/gpus/GpuWatch.h"
#include "widgets/parts/Page.h"

class QListWidget;

namespace cloister {

class GpuCharts;
class StateView;

class GpusPage : public Page
{
    Q_OBJECT

public:
    GpusPage(Cluster &cluster, GpuWatch &gpus);

    bool isReady() const override;
    void reveal(const QString &key) override;
    // For a place beside another page: it names the job that it shows, and does not list the others.
    void makeCompact();

protected:
    void present() override;

private:
    std::optional<QString> shownId() const;
    Accelerator::Kind shownKind() const;
    GpuHistory shownHistory() const;
    void followKind();
    void listSubjects();
    void presentSubject();

    GpuWatch &m_gpus;
    QListWidget *m_subjects;
    ElidedLabel *m_subjectTitle;
    QStringList m_listed;
    std::optional<QString> m_chosen; // By the user
    Notice *m_exportNotice;
    GpuCharts *m_charts;
    Notice *m_notice;
    Notice *m_advice;
    StateView *m_state;
};

} // namespace cloister
