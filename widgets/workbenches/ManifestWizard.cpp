#include "widgets/workbenches/ManifestWizard.h"

#include "base/Text.h"

namespace cloister {

using kube::ManifestKind;

ManifestWizard::ManifestWizard(Cluster &cluster, ManifestKind what)
    : WizardPage(cluster, what == ManifestKind::Workbench ? tr("New workbench") : tr("New profile"))
    , m_what(what)
    , m_check(makeButton(tr("Dry run"), "check"))
{
    setScriptKind(tr("Manifest"), "YAML");
    if (what == ManifestKind::Workbench)
        addWorkbenchFields();
    else
        addProfileFields();
    m_check->setToolTip(tr("Asks the cluster whether it would accept this, and changes nothing."));
    buttons().insertWidget(buttons().count() - 1, m_check);
    runButton().setText(what == ManifestKind::Workbench ? tr("Start the workbench") : tr("Create the profile"));

    connect(&form(), &FormGrid::edited, this, &ManifestWizard::followEdit);
    connect(m_check, &QPushButton::clicked, this, [this] { launch(send(false)); });
    connect(&runButton(), &QPushButton::clicked, this, [this] { launch(send(true)); });
    setFeeds(cluster.workbenches()->settingFeeds());
}

void ManifestWizard::reveal(const QString &key)
{
    m_typed = {{m_what == ManifestKind::Workbench ? u"profile"_s : u"resource"_s, key}};
    form().setValue(m_typed.firstKey(), key);
    notice().hide();
    presentIfShown();
}

void ManifestWizard::present()
{
    const Feed &platform = cluster().workbenches()->platform();
    form().setEnabled(platform.hasData() && !m_isSending);
    if (!platform.hasData()) {
        notice().inform(tr("Asking the cluster what it offers…"));
        if (const auto failure = platform.failure())
            notice().showFailure(failure);
        m_plan = {};
        showPlan(m_plan, {});
        runButton().setEnabled(false);
        m_check->setEnabled(false);
        return;
    }
    if (m_plan.script.isEmpty())
        notice().hide();

    const kube::Setting setting = cluster().workbenches()->setting();
    m_plan = cluster().workbenches()->api().plan(m_what, m_typed, setting);
    for (const QString &field : std::as_const(m_choiceFields)) {
        QList<FormGrid::Option> options;
        for (const kube::Choice &choice : cluster().workbenches()->api().choicesFor(field, m_plan.form, setting))
            options << FormGrid::Option{choice.value, choice.text};
        form().row(field).setOptions(options);
    }
    for (const auto &[field, value] : m_plan.form.asKeyValueRange()) {
        if (!m_typed.contains(field) && form().value(field) != value)
            form().setValue(field, value);
        if (m_typed.contains(field) && m_typed[field].isEmpty() && field != u"profile" && field != u"kind")
            form().row(field).setPlaceholder(value);
    }
    describe(setting);
    showPlan(m_plan, m_plan.form["name"] + ".yaml"_L1);
    runButton().setEnabled(runButton().isEnabled() && !m_isSending);
    m_check->setEnabled(runButton().isEnabled());
}

void ManifestWizard::addWorkbenchFields()
{
    m_choiceFields = {"profile", "image", "claim"};
    form().addText("name", tr("Name"));
    form().addChoice("profile", tr("Profile"));
    form().addEditableChoice("image", tr("Image"), "REGISTRY/NAME:TAG");
    form().addText("count", tr("Accelerators"));
    form().addText("cpus", tr("CPUs"));
    form().addText("memory", tr("Memory"));
    form().addEditableChoice("claim", tr("Volume"));
    form().addText("storage", tr("Storage"));
    form().row("profile").setHint(tr("A kind of hardware that the administrators offer."));
}

void ManifestWizard::addProfileFields()
{
    m_choiceFields = {"resource", "kind"};
    form().addEditableChoice("resource", tr("Accelerator"));
    form().addText("title", tr("Title"));
    form().addText("name", tr("Name"));
    form().addText("most", tr("At most"));
    form().addText("tolerations", tr("Tolerations"));
    form().addText("project", tr("Project"));
    form().addChoice("kind", tr("Kind"));
    form().row("title").setHint(tr("What people see when they choose hardware."));
    form().row("most").setHint(tr("Accelerators for one workbench."));
    const QString taints = tr("A taint keeps pods off a node unless they tolerate it. These start as the taints "
                              "of the nodes with this accelerator.");
    form().row("tolerations").setHint(taints);
}

void ManifestWizard::followEdit(const QString &field)
{
    // What was chosen for one kind of hardware seldom fits another.
    if (field == u"profile") {
        m_typed.remove("image");
        m_typed.remove("count");
    }
    m_typed[field] = form().value(field);
    notice().hide();
    present();
}

void ManifestWizard::describe(const kube::Setting &setting)
{
    const kube::Form &filled = m_plan.form;
    if (m_what == ManifestKind::Profile) {
        form().row("most").setVisible(filled["kind"] != u"accelerator");
        form().row("project").setHint(
            tr("A profile in %1 is offered to every project.").arg(setting.platform.sharedProject));
        return;
    }
    const bool claimExists = setting.hasClaim(filled["claim"]);
    form().row("count").setVisible(filled["count"] != u"0" || m_typed.contains("count"));
    form().row("storage").setVisible(!claimExists);
    form().row("name").setHint(
        tr("A workbench is JupyterLab on the hardware that you choose. This one goes in the project %1.")
            .arg(setting.login.project));
    form().row("claim").setHint(
        claimExists ? tr("This volume exists. Its files will be the home folder.")
                    : tr("A new volume for the home folder. It is kept when the workbench is deleted."));
}

Task<> ManifestWizard::send(bool applies)
{
    m_isSending = true;
    present();
    notice().inform(tr("Asking the cluster…"));
    const QString name = m_plan.form["name"];
    Workbenches &workbenches = *cluster().workbenches();
    Async<QString> request = applies ? workbenches.apply(m_plan.script, this) : workbenches.check(m_plan.script, this);
    const Result<QString> report = co_await request;
    m_isSending = false;
    if (!report) {
        notice().showFailure(report.error());
    } else if (!applies) {
        notice().inform(tr("The cluster would accept this.") + u'\n' + *report);
    } else {
        notice().hide();
        m_typed.clear();
        if (isVisible())
            emit pageRequested(m_what == ManifestKind::Workbench ? u"jobs"_s : u"environments"_s, name);
    }
    presentIfShown();
}

} // namespace cloister
