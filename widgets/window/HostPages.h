#pragma once

#include "widgets/window/SitePages.h"

namespace cloister {

class EnvironmentWizard;
class EnvironmentsPage;
class JobDesk;
class JobWizard;
class PoplarWizard;
class StoragePage;
class StorageWatch;

// For a site with a shell and files: a Slurm cluster, or a host with no scheduler and so no jobs.
class HostPages : public SitePages
{
    Q_OBJECT

public:
    HostPages(JobDesk &desk, StorageWatch &storage, QObject *parent);

    Named pages() const override { return m_pages; }
    QString prepare(const QString &name) override;
    QWidget *makeFoot() const override;
    QStringList workInProgress() const override;

private:
    void addJobPages();
    void addPackages(const QString &prefix, const QStringList &packages);

    JobDesk &m_desk;
    StoragePage *m_storage;
    EnvironmentsPage *m_environments;
    EnvironmentWizard *m_environmentWizard;
    PoplarWizard *m_poplarWizard;
    JobWizard *m_jobWizard = nullptr;
    Named m_pages;
};

} // namespace cloister
