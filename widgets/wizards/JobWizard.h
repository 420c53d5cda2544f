#pragma once

#include "widgets/wizards/WizardPage.h"

namespace cloister {

class JobWizard : public WizardPage
{
    Q_OBJECT

public:
    explicit JobWizard(Cluster &cluster);

    void useEnvironment(const QString &prefix);

signals:
    void terminalRequested(const QString &title, const cloister::Command &command);

protected:
    void present() override;

private:
    JobForm read() const;
    void write(const JobForm &job);
    void followEdit(const QString &field);
    void replan();
    void start();

    Choices m_choices;
    bool m_hasDefaults = false;
    bool m_submitting = false;
};

} // namespace cloister
