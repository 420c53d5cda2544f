#include "widgets/jobs/JobWizard.h"

#include "base/Text.h"
#include "cluster/apps/AppInstall.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "store/AppFiles.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/paths/PathPicker.h"

#include <utility>

namespace cloister {

JobWizard::JobWizard(JobController &controller, Purpose purpose)
    : WizardPage(controller.cluster(), purpose == Purpose::Apps ? tr("Start an app") : tr("Start a job"))
    , m_controller(controller)
    , m_purpose(purpose)
    , m_places(controller.cluster())
    , m_comparison(new StartComparison(controller.cluster(), [this] { return m_fields.read(); }))
    , m_total(new JobTotalView(controller.usage()))
    , m_fields(form(), m_comparison, store::appsOf(controller.cluster().site()))
    , m_submitter(controller.cluster().jobs())
    , m_quota(controller.cluster(), controller.cluster().storage())
{
    if (purpose == Purpose::AnyJob)
        addCornerMenu(tr("Templates and scripts"), "templates", [this](QMenu &menu) { fillTemplateMenu(menu); });
    else
        form().setFocusProxy(form().row("app").editor());
    offerPathFields();
    addAboveButtons(m_total);
    m_isFilled = purpose == Purpose::Apps;
    m_fields.write(startingJob(cluster().site(), m_isFilled ? std::optional(JobForm::Kind::App) : std::nullopt));
    connect(&form(), &FormGrid::edited, this, &JobWizard::followEdit);
    connect(&form(), &FormGrid::helpWanted, this, &JobWizard::offerInstall);
    connect(&m_places, &AppPlaces::changed, this, &JobWizard::presentIfShown);
    connect(&cluster().myJobs(), &Feed::changed, this, [this] { form().row("place").setOptions(m_places.options()); });
    connect(&m_quota, &FolderQuota::changed, this, &JobWizard::presentIfShown);
    // Not one of the page's feeds, since a file system that hangs must not hold the form up.
    connect(this, &Page::shownChanged, this, [this](bool isShown) { cluster().storage().setWanted(this, isShown); });
    connect(&runButton(), &QPushButton::clicked, this, &JobWizard::start);
    connect(&m_submitter, &JobSubmitter::progressed, this, [this](const QString &words) { notice().inform(words); });
    connect(&notice(), &Notice::actionClicked, this, [this] { fill(m_replaced.value_or(JobForm())); });
    connect(m_comparison, &StartComparison::chosen, this,
            [this](const QString &partition) { form().enter("partition", partition); });
    setFeeds({&cluster().nodes(), &cluster().partitions(), &cluster().associations(), &cluster().environments(),
              &cluster().qos(), &cluster().modules(), &cluster().sdks()});
}

void JobWizard::reveal(const QString &key)
{
    m_choices = cluster().choices();
    const QString named = key.section(u' ', 0, 0);
    const QString id = named.isEmpty() ? m_fields.read().app : named;
    const std::optional<JobForm> last = lastJobForm(cluster(), id);
    JobForm job = last.value_or(startingJob(cluster().site(), JobForm::Kind::App, id));
    // What was last started in a running job has none of a new job's answers.
    if (job.name.isEmpty())
        job = startingJob(cluster().site(), JobForm::Kind::App, id)
                  .with({{"env", job.environment}, {"app-fields", job.appFields}});
    m_usualPlace = m_places.usualFor(m_choices.app(id));
    job.place = key.contains(u' ') ? key.section(u' ', 1) : m_usualPlace;
    if (const QString folder = m_places.folderOf(job.place); !folder.isEmpty())
        job.folder = folder;
    m_typedFields.clear();
    m_isFitted = last.has_value();
    fill(m_hasDefaults && !last ? fitToPartition(withDefaults(job, m_choices), m_choices) : job);
}

void JobWizard::useEnvironment(const QString &prefix)
{
    form().setValue("env", prefix);
    form().setValue("image", {});
    m_refusal.reset();
    replan();
}

void JobWizard::useSdk(const QString &path)
{
    JobForm job = m_fields.read().with({{"sdk", path}, {"framework", {}}, {"env", {}}, {"image", {}}});
    if (!m_choices.request(job.partition).isForIpus()) {
        job.partition = ipuPartition(job.account, m_choices);
        job.gpus = std::max(1, job.gpus);
    }
    m_typedFields.clear();
    fill(job);
}

void JobWizard::fill(const JobForm &job)
{
    const JobForm typed = m_fields.read();
    m_isFilled = true;
    m_isLastJob = false;
    m_fields.write(m_hasDefaults ? withDefaults(job, m_choices) : job);
    form().unfoldIfUsed();
    m_refusal.reset();
    m_comparison->reset();
    notice().hide();
    if (!std::exchange(m_typedFields, {}).isEmpty() && typed != m_fields.read()) {
        m_replaced = typed;
        notice().inform(tr("This replaced a form that you had not submitted."), tr("Bring it back"));
    }
    replan();
}

void JobWizard::present()
{
    m_choices = cluster().choices();
    m_fields.offer(m_choices);
    if (const auto last = m_isFilled ? std::nullopt : lastJobForm(cluster())) {
        const JobForm job = carriedOver(*last, cluster().site());
        fill(m_fields.read().environment.isEmpty() ? job : job.with({{"env", m_fields.read().environment}}));
        m_isLastJob = true;
    }
    if (!m_hasDefaults && isReady()) {
        m_hasDefaults = true;
        // What was left empty last time was meant to be.
        const JobForm job = m_isLastJob ? m_fields.read() : withDefaults(m_fields.read(), m_choices);
        m_fields.write(m_isFilled && m_isFitted ? job : fitToPartition(job, m_choices));
        m_isFilled = true;
        notice().showFailure(cluster().partitions().failure());
    }
    followPlaces();
    replan();
}

void JobWizard::offerPathFields()
{
    for (const QString &field : splitWords("folder env sdk"))
        offerPaths(form().row(field).editor(), cluster(), Wanted::Folder);
    for (const QString &field : splitWords("image log"))
        offerPaths(form().row(field).editor(), cluster(), Wanted::FileOrFolder,
                   [this] { return form().value("folder"); });
    for (const App &app : store::appsOf(cluster().site())) {
        for (const AppField &field : app.fields) {
            if (field.isPath && field.choices.isEmpty())
                offerPaths(form().row(app.keyOf(field)).editor(), cluster(), Wanted::FileOrFolder,
                           [this] { return form().value("folder"); });
        }
    }
}

void JobWizard::fillTemplateMenu(QMenu &menu)
{
    const auto loaded = jobTemplates();
    if (!loaded)
        notice().showFailure(loaded.error());
    const QMap<QString, JobForm> templates = loaded.value_or(QMap<QString, JobForm>());
    for (const auto &[name, job] : templates.asKeyValueRange())
        menu.addAction(withoutMnemonics(name), this, [this, job] { fill(job); });
    menu.addSeparator();
    menu.addAction(tr("Save as a template…"), this, [this, taken = templates.keys()] { askToSaveTemplate(taken); });
    QMenu *removal = menu.addMenu(tr("Delete a template"));
    removal->setEnabled(!templates.isEmpty());
    for (const QString &name : templates.keys()) {
        removal->addAction(withoutMnemonics(name), this, [this, name] {
            confirm(this, tr("Delete the template “%1”?").arg(name), tr("This cannot be undone."), tr("Delete"),
                    tr("Keep it"),
                    [this, name] { notice().report(removeJobTemplate(name), tr("The template was deleted.")); });
        });
    }
    menu.addSeparator();
    menu.addAction(tr("Open a script on the cluster…"), this, [this] {
        askForPath(this, cluster(), tr("The script's path on the cluster:"), "~/", [this](const QString &path) {
            whenDone(openJobScript(cluster(), path, this),
                     [this](const Result<JobForm> &script) { takeScript(script); });
        });
    });
    menu.addAction(tr("Open a script on this computer…"), this, [this] {
        chooseFile(this, tr("Open a batch script"),
                   [this](const QString &path) { takeScript(openJobScript(path, cluster().site())); });
    });
    menu.addSeparator();
    menu.addAction(tr("Reset the form"), this, [this] {
        fill(fitToPartition(withDefaults(startingJob(cluster().site(), m_fields.read().kind), m_choices), m_choices));
    });
}

void JobWizard::askToSaveTemplate(const QStringList &taken)
{
    askForText(this, tr("A name for this template:"), m_fields.read().name, [this, taken](const QString &name) {
        const auto save = [this, name] {
            notice().report(saveJobTemplate(name, m_fields.read().pruned()),
                            tr("Saved as the template “%1”.").arg(name));
        };
        if (taken.contains(name.simplified()))
            confirm(this, tr("Replace the template “%1”?").arg(name), tr("Its current settings will be lost."),
                    tr("Replace"), tr("Keep it"), save);
        else
            save();
    });
}

void JobWizard::takeScript(const Result<JobForm> &script)
{
    if (script)
        fill(*script);
    else
        notice().showFailure(script.error());
}

// An answer that was only a default follows what it came from. One that the user gave stays.
void JobWizard::followEdit(const QString &field)
{
    const JobForm typed = m_fields.read();
    JobForm job = typed;
    if (field == u"account" && job.folder == defaultJobFolder(m_before.account, m_choices))
        job.folder = defaultJobFolder(job.account, m_choices);
    if (field == u"kind" || field == u"app")
        followKind(job);
    if (field == u"place" && !m_typedFields.contains("folder"))
        job.folder = withDefaults(job.with({{"folder", m_places.folderOf(job.place)}}), m_choices).folder;
    if (field == u"partition")
        job = followSiteDefaults(job, m_before.partition, m_choices);
    m_typedFields.insert(field);
    if ((field == u"partition" || field == u"kind" || field == u"app") && !job.isOpenedScript()) {
        const JobForm fitted = fitToPartition(job, m_choices);
        const JobForm usual = startingJob(cluster().site(), job.kind, job.app);
        job.time = job.time == usual.time && !m_typedFields.contains("time") ? fitted.time : job.time;
        job.gpus = job.gpus == usual.gpus ? fitted.gpus : job.gpus;
    }
    showChanges(typed, job);
    if (field != u"partition" && field != u"name" && field != u"command")
        m_comparison->reset();
    m_refusal.reset();
    notice().hide();
    followPlaces();
    replan();
}

void JobWizard::showChanges(const JobForm &shown, const JobForm &job)
{
    const JobForm::Values before = shown.values();
    const JobForm::Values values = job.values();
    for (const auto &[name, value] : values.asKeyValueRange()) {
        if (value != before.value(name))
            form().setValue(name, value);
    }
}

void JobWizard::followPlaces()
{
    form().row("place").setOptions(m_places.options());
    const JobForm job = m_fields.read();
    if (job.kind == JobForm::Kind::App && job.place == m_usualPlace && !m_typedFields.contains("place")) {
        m_usualPlace = m_places.usualFor(m_choices.app(job.app));
        form().setValue("place", m_usualPlace);
    }
}

void JobWizard::offerInstall()
{
    const JobForm job = m_fields.read();
    if (const App *app = m_choices.app(job.app))
        emit installWanted(installForm(*app, job.environment, m_choices));
}

void JobWizard::followKind(JobForm &job) const
{
    const JobForm before = startingJob(cluster().site(), m_before.kind, m_before.app);
    const JobForm after = startingJob(cluster().site(), job.kind, job.app);
    if (job.app.isEmpty())
        job.app = after.app;
    if (job.gpus == before.gpus)
        job.gpus = after.gpus;
    if (job.command.isEmpty())
        job.command = after.command;
    if (job.name == before.name)
        job.name = after.name;
    if (job.time == before.time)
        job.time = after.time;

    const auto softwareOf = [](const JobForm &form) {
        return JobForm::Values{{"env", form.environment}, {"modules", form.modules}, {"image", form.image}};
    };
    // One app's usual environment is no use to the next.
    if (job.app != m_before.app
        && softwareOf(job) == softwareOf(withDefaults(m_before.with(softwareOf({})), m_choices)))
        job = job.with(softwareOf({}));
    job = job.with(softwareOf(withDefaults(job, m_choices)));
}

void JobWizard::replan()
{
    const JobForm job = m_before = m_fields.read();
    m_fields.describe(job, m_choices);
    JobPlan plan = planJob(job, m_choices);
    const bool canRun = plan.isRunnable();
    if (m_refusal)
        plan.problems.prepend(*m_refusal);
    m_quota.setFolder(job.uses("folder") ? resolveTyped(cluster(), job.folder) : PathText());
    if (const QString full = m_quota.warning(); !full.isEmpty())
        plan.problems << FieldProblem{.field = "folder", .message = full, .blocks = false};
    showPlan(plan, job.isOpenedScript() && !job.scriptPath.isEmpty() ? job.scriptPath.section(u'/', -1)
                                                                     : job.name + ".sh"_L1);

    m_total->setVisible(job.needsNewJob());
    m_total->present(plan.total, job.account.isEmpty() ? m_choices.defaultAccount() : job.account, job.partition);
    form().row("kind").setVisible(m_purpose == Purpose::AnyJob);
    const App *app = m_choices.app(job.app);
    const QStringList verbs{tr("Start in a terminal"), tr("Submit"),
                            withoutMnemonics(tr("Start %1").arg(app ? app->name : job.app))};
    runButton().setText(verbs[qToUnderlying(job.kind)]);
    // What the cluster refused a moment ago it may accept now.
    const bool isBusy = m_submitter.isBusy() || m_isAsking;
    runButton().setEnabled(canRun && cluster().isOnline() && isReady() && !isBusy);
    form().setEnabled(!isBusy);
}

void JobWizard::start()
{
    const JobForm job = m_fields.read().pruned();
    if (!job.needsNewJob()) {
        startInPlace(job);
        return;
    }
    launch(submitWithLatestFiles(job));
}

Task<> JobWizard::submitWithLatestFiles(JobForm job)
{
    m_isAsking = true;
    replan();
    const bool isInSync = co_await m_controller.prepareFiles(notice());
    std::optional<JobForm> fresh;
    if (isInSync && job.isOpenedScript() && job.scriptPath.startsWith(u'/'))
        fresh = co_await reopenIfChanged(cluster(), job, this);
    m_isAsking = false;
    if (fresh) {
        fill(*fresh);
        notice().warn(tr("%1 has changed on the cluster, so it was opened again. Look it over, and then submit it.")
                          .arg(job.scriptPath));
    } else if (isInSync) {
        submit(job);
    } else {
        replan();
    }
}

void JobWizard::submit(const JobForm &job)
{
    m_refusal.reset();
    whenDone(m_submitter.submit(job, cluster().choices()), [this, job](const Result<QString> &id) {
        notice().hide();
        if (!id) {
            showRefusal(id.error());
            return;
        }
        showChanges(m_fields.read(), carriedOver(m_fields.read(), cluster().site()));
        replan();
        // A full disk on this computer must not get in the job's way.
        cluster().reportStored(rememberJobForm(cluster(), job));
        m_typedFields.clear();
        if (job.isSubmitted())
            m_controller.follow(*id, job);
        else
            emit terminalRequested({job.name, planJob(job, m_choices).command});
        if (m_purpose == Purpose::Apps)
            emit pageRequested("apps");
    });
    replan();
}

void JobWizard::startInPlace(const JobForm &job)
{
    m_refusal.reset();
    m_isAsking = true;
    notice().inform(tr("Starting…"));
    AppController &apps = m_controller.apps();
    whenDone(apps.running().start(job, cluster().choices(), this), [this, job, &apps](const Result<RunningApp *> &app) {
        m_isAsking = false;
        notice().hide();
        if (!app) {
            showRefusal(app.error());
            return;
        }
        replan();
        cluster().reportStored(rememberJobForm(cluster(), job));
        m_typedFields.clear();
        emit pageRequested("apps");
        // It was running already.
        if (*app && (*app)->isReady())
            apps.open(**app);
    });
    replan();
}

void JobWizard::showRefusal(const Failure &failure)
{
    const JobForm job = m_fields.read();
    const bool hasField =
        job.values().contains(failure.field) && job.uses(failure.field) && !form().row(failure.field).isHidden();
    if (hasField) {
        m_refusal = FieldProblem{failure.field, failure.text()};
        if (const App *app = m_choices.app(job.app);
            failure.kind == Failure::Kind::AppMissing && app && !app->packages.isEmpty())
            m_refusal->fixLabel = (job.environment.isEmpty() ? tr("Install %1…") : tr("Add %1 to it…")).arg(app->name);
        if (failure.field == u"reservation")
            m_refusal =
                FieldProblem{failure.field, failure.text(), true, tr("Submit without the reservation"), QString()};
    } else {
        notice().showFailure(failure);
    }
    replan();
    if (hasField)
        form().bringIntoView(failure.field);
}

} // namespace cloister
