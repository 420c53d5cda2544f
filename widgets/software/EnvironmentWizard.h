#pragma once

#include "cluster/software/EnvironmentBuild.h"
#include "widgets/forms/WizardPage.h"
#include "widgets/software/EnvironmentFields.h"
#include "widgets/software/ReportPane.h"
#include "widgets/terminal/LogPane.h"

#include <QProgressBar>

namespace cloister {

class EnvironmentWizard : public WizardPage
{
    Q_OBJECT

public:
    explicit EnvironmentWizard(Cluster &cluster);

    // Starts from a change to an environment, a clone of one, or packages for a new one.
    void startChange(EnvironmentForm change);
    // The same, for the packages of an app that the user was about to start.
    void startInstall(const EnvironmentForm &install);
    // Shows a build that is under way, or the log of one that was cut short, which can then be resumed.
    void join(const Environment &environment);
    // Leaves an environment that is made, or being added to, for a new one. A build under way stays in view.
    void turnToNew();

signals:
    void jobRequested(const QString &prefix);
    void formRequested(const cloister::JobForm &form);

protected:
    void present() override;

private:
    enum Pane { ScriptPane, CheckPane, LogPane };
    enum class Stage { Editing, Checking, Doubtful, Building, Built };

    struct Wording
    {
        QString title;
        QString run;
        QString runAnyway;
    };

    static Wording wordingFor(const EnvironmentForm &environment);
    void fillSourceMenu(QMenu &menu);
    void take(const Result<PackageList> &list);
    void takeFile(const Result<PackageFile> &file);
    void offerLoosening();
    void fill(const EnvironmentForm &environment);
    EnvironmentForm blankForm() const;
    void followEdit();
    void replan();
    Task<> check(bool thenBuild);
    void build();
    void watch(std::unique_ptr<EnvironmentBuild> build);
    void finishBuild(const Result<void> &result);

    QPushButton *m_exportProject;
    EnvironmentFields m_fields;
    Choices m_choices;
    EnvironmentPlan m_plan;
    Stage m_stage = Stage::Editing;
    std::unique_ptr<QObject> m_checking;
    std::unique_ptr<EnvironmentBuild> m_build;
    QString m_builtPrefix;
    std::optional<JobForm> m_gpuTest;
    QStringList m_termsShown;
    ReportPane *m_report;
    TerminalView *m_log;
    QProgressBar *m_progress;
    QPushButton *m_check;
    QPushButton *m_cancel;
    QPushButton *m_test;
    QPushButton *m_use;
    bool m_hasDefaults = false;
    bool m_isForApp = false;
    bool m_hasChosenPartition = false; // An empty one is a choice too: this host
    bool m_isVisiting = false;         // The build in view was not started from this form
};

} // namespace cloister
