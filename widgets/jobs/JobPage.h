#pragma once

#include "widgets/jobs/AwaitedJobs.h"
#include "widgets/jobs/JobButtons.h"
#include "widgets/jobs/JobOutputs.h"
#include "widgets/jobs/TaskTable.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/Page.h"

#include <QComboBox>

namespace cloister {

// One job or array: why it waits, what it prints, how it went, and the ways into it.
class JobPage : public Page
{
    Q_OBJECT

public:
    explicit JobPage(JobController &controller);

    void reveal(const QString &key) override;

protected:
    void present() override;

private:
    QPushButton *makeWaysIn();
    void gatherTasks();
    void askHowItEnded();
    bool isAnothers() const;
    void findOrigin(const Job &job);
    void listTasks();
    void fillTaskMenu(QMenu &menu);
    Job shownTask() const;
    Job whole() const;
    void explain(const Job &job);
    void explainWaitOrEnd(const Job &job, const RunningApp *app);
    void presentRightSize();

    JobController &m_controller;
    QString m_key;
    QList<Job> m_tasks; // Or the one job. They stay after Slurm has forgotten them
    bool m_askedHowItEnded = false;
    JobForm::Values m_rightSize;
    std::optional<JobOrigin> m_origin;
    std::optional<Job::Phase> m_originAskedAt;
    std::unique_ptr<QObject> m_originQuestion;
    Notice *m_notice;
    Notice *m_explanation;
    IconView *m_icon;
    ElidedLabel *m_title;
    QComboBox *m_task;
    QPushButton *m_taskMenu;
    QString m_chosenTask; // By the user
    QPushButton *m_open;
    QPushButton *m_waysIn = nullptr;
    JobButtons *m_buttons;
    FactList *m_facts;
    QPushButton *m_folder;
    QLabel *m_advice;
    QWidget *m_nextTime = nullptr;
    AwaitedJobs *m_awaited;
    TaskTable *m_taskTable;
    JobOutputs *m_outputs;
    StateView *m_state = nullptr;
};

} // namespace cloister
