#pragma once

#include "cluster/files/FolderQuota.h"
#include "widgets/forms/WizardPage.h"
#include "widgets/jobs/AppPlaces.h"
#include "widgets/jobs/JobController.h"
#include "widgets/jobs/JobFields.h"
#include "widgets/jobs/StartComparison.h"
#include "widgets/usage/JobTotalView.h"

namespace cloister {

class JobWizard : public WizardPage
{
    Q_OBJECT

public:
    // The wizard for apps alone also serves a site that takes no jobs.
    enum class Purpose { AnyJob, Apps };

    JobWizard(JobController &controller, Purpose purpose);

    // For apps: an app's ID, which a space and a place's key may follow. With no ID, the app stays.
    void reveal(const QString &key) override;

    void useEnvironment(const QString &prefix);
    // Also moves to a partition with IPUs.
    void useSdk(const QString &path);
    // What the user had typed and not sent can be brought back.
    void fill(const JobForm &job);
    JobForm answers() const { return m_fields.read(); }
    bool isSubmitting() const { return m_submitter.isBusy(); }

signals:
    void installWanted(const cloister::EnvironmentForm &install);

protected:
    void present() override;

private:
    void offerPathFields();
    void fillTemplateMenu(QMenu &menu);
    void askToSaveTemplate(const QStringList &taken);
    void takeScript(const Result<JobForm> &script);
    void followEdit(const QString &field);
    void followKind(JobForm &job) const;
    void followPlaces();
    void showChanges(const JobForm &shown, const JobForm &job);
    void offerInstall();
    void replan();
    void start();
    Task<> submitWithLatestFiles(JobForm job);
    void submit(const JobForm &job);
    void startInPlace(const JobForm &job);
    void showRefusal(const Failure &failure);

    JobController &m_controller;
    Purpose m_purpose;
    AppPlaces m_places;
    StartComparison *m_comparison;
    JobTotalView *m_total;
    JobFields m_fields;
    JobSubmitter m_submitter;
    FolderQuota m_quota;
    Choices m_choices;
    JobForm m_before;                      // As it was before the latest edit
    std::optional<FieldProblem> m_refusal; // The cluster's, of the form as it stands
    std::optional<JobForm> m_replaced;
    QSet<QString> m_typedFields; // Since the form was last filled or sent
    QString m_usualPlace;        // It follows the hosts' loads until the user chooses another
    bool m_isAsking = false;     // For a script, or for an app to start
    bool m_isFilled = false;
    bool m_isFitted = true; // Otherwise its time and GPUs are defaults, which give way to the partition's limits
    bool m_isLastJob = false;
    bool m_hasDefaults = false;
};

} // namespace cloister
