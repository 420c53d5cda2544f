#pragma once

#include "cluster/software/PoplarCheck.h"
#include "cluster/software/PoplarInstall.h"
#include "widgets/forms/WizardPage.h"
#include "widgets/terminal/TerminalView.h"

#include <QProgressBar>

namespace cloister {

class PoplarWizard : public WizardPage
{
    Q_OBJECT

public:
    explicit PoplarWizard(Cluster &cluster);

    bool isInstalling() const { return m_stage == Stage::Installing; }

signals:
    void jobRequested(const QString &sdk);

protected:
    void present() override;

private:
    enum Pane { ScriptPane, LogPane };
    enum class Stage { Editing, Checking, Installing, Installed };

    bool hasWarned() const { return m_report && m_report->isRunnable() && !m_report->problems.isEmpty(); }
    void addFields();
    void takeTarball(const QString &path);
    Task<> readTarball(std::chrono::milliseconds pause = {});
    void followEdit();
    void replan();
    void describeFields();
    Task<> check(bool thenInstall);
    void install();
    void finishInstall(const Result<void> &result);
    void cancel();

    PoplarPlan m_plan;
    Stage m_stage = Stage::Editing;
    std::optional<Result<PoplarTarball>> m_tarball; // Nothing until the field's file has been read
    std::optional<PoplarReport> m_report;           // On the form as it stands
    std::unique_ptr<QObject> m_reading;
    std::unique_ptr<QObject> m_checking;
    std::unique_ptr<PoplarInstall> m_install;
    TerminalView *m_log;
    QProgressBar *m_progress;
    QPushButton *m_check;
    QPushButton *m_cancel;
    QPushButton *m_job;
    QPushButton *m_terminal;
};

} // namespace cloister
