#pragma once

#include "cluster/Terminals.h"
#include "widgets/wizards/WizardPage.h"

namespace cloister {

class PoplarWizard : public WizardPage
{
    Q_OBJECT

public:
    explicit PoplarWizard(Cluster &cluster)
        : WizardPage(cluster, tr("Install a Poplar SDK"))
    {
    }

    bool isInstalling() const { return false; }

signals:
    void terminalRequested(const cloister::TerminalPlace &place);
    void jobRequested(const QString &sdk);

protected:
    void present() override {}
};

} // namespace cloister
