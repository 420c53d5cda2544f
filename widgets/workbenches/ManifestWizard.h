#pragma once

#include "cluster/workbenches/Workbenches.h"
#include "widgets/forms/WizardPage.h"

namespace cloister {

// Makes a workbench or a profile: a form beside its manifest, which the server can check before it is applied.
class ManifestWizard : public WizardPage
{
    Q_OBJECT

public:
    ManifestWizard(Cluster &cluster, kube::ManifestKind what);

    // Starts afresh, from a profile's key for a workbench or from a resource for a profile.
    void reveal(const QString &key) override;

protected:
    void present() override;

private:
    void addWorkbenchFields();
    void addProfileFields();
    void followEdit(const QString &field);
    void describe(const kube::Setting &setting);
    void send(bool applies);

    kube::ManifestKind m_what;
    kube::Form m_typed; // The other fields follow these
    kube::ManifestPlan m_plan;
    QStringList m_choiceFields;
    QPushButton *m_check;
    bool m_isSending = false;
};

} // namespace cloister
