#pragma once

#include "widgets/wizards/WizardPage.h"

class QProgressBar;

namespace cloister {

class EnvironmentBuild;
class TerminalView;

class EnvironmentWizard : public WizardPage
{
    Q_OBJECT

public:
    explicit EnvironmentWizard(Cluster &cluster);

    bool isBuilding() const;
    // To that environment, or if `prefix` is empty to a new one.
    void addPackages(const QString &prefix, const QStringList &packages);
    void startAfresh();

signals:
    void jobRequested(const QString &prefix);

protected:
    void present() override;

private:
    EnvironmentForm read() const;
    void followEdit(const QString &field);
    void replan();
    void startBuild();
    void finishBuild(const Exit &exit);

    Choices m_choices;
    EnvironmentBuild *m_build = nullptr;
    QString m_builtPrefix;
    TerminalView *m_log;
    QProgressBar *m_progress;
    QPushButton *m_cancel;
    QPushButton *m_use;
    bool m_extends = false;
    bool m_hasDefaults = false;
    bool m_modulesEdited = false;
};

} // namespace cloister
