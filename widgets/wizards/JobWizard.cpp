#include "widgets/wizards/JobWizard.h"

#include "cluster/JobActions.h"
#include "model/Text.h"

namespace cloister {

JobWizard::JobWizard(Cluster &cluster)
    : WizardPage(cluster, tr("Start a job"))
{
    FormGrid &fields = form();
    fields.addChoice("kind", tr("Kind"));
    fields.setOptions("kind", {{"shell", tr("Interactive shell")}, {"batch", tr("Batch job")}});
    fields.addEditableChoice("account", tr("Account"), tr("Your default"));
    fields.addChoice("partition", tr("Partition"));
    fields.addNumber("gpus", tr("GPUs"), 0, 64);
    fields.addText("time", tr("Time"));
    fields.addEditableChoice("env", tr("Environment"), tr("None"));
    fields.addText("name", tr("Name"));
    fields.addLines("command", tr("Command"), "python train.py");
    fields.setHint("account", tr("The project that the hours are charged to."));
    write({});

    connect(&fields, &FormGrid::edited, this, &JobWizard::followEdit);
    connect(&runButton(), &QPushButton::clicked, this, &JobWizard::start);
    setFeeds({&cluster.nodes(), &cluster.partitions(), &cluster.associations(), &cluster.environments()});
}

void JobWizard::useEnvironment(const QString &prefix)
{
    form().setValue("env", prefix);
    replan();
}

void JobWizard::present()
{
    m_choices = cluster().choices();
    QList<FormGrid::Option> partitions;
    for (const PartitionChoice &partition : std::as_const(m_choices.partitions))
        partitions << FormGrid::Option{partition.limits.name, describePartition(partition)};
    QList<FormGrid::Option> environments;
    for (const Environment &item : std::as_const(m_choices.environments))
        environments << FormGrid::Option{item.prefix, item.prefix};
    form().setOptions("account", accountOptions(m_choices));
    form().setOptions("partition", partitions);
    form().setOptions("env", environments);

    if (!m_hasDefaults && isReady()) {
        m_hasDefaults = true;
        write(fitToPartition(withDefaults(read(), m_choices), m_choices));
        notice().showFailure(cluster().partitions().failure());
    }
    replan();
}

JobForm JobWizard::read() const
{
    const FormGrid &fields = form();
    const bool isBatch = fields.value("kind") == u"batch";
    return {.kind = isBatch ? JobForm::Kind::Batch : JobForm::Kind::Shell,
            .name = fields.value("name"),
            .account = fields.value("account"),
            .partition = fields.value("partition"),
            .gpus = fields.value("gpus").toInt(),
            .time = fields.value("time"),
            .environment = fields.value("env"),
            .command = isBatch ? fields.value("command") : QString()};
}

void JobWizard::write(const JobForm &job)
{
    FormGrid &fields = form();
    fields.setValue("kind", job.kind == JobForm::Kind::Batch ? u"batch"_s : u"shell"_s);
    fields.setValue("name", job.name);
    fields.setValue("account", job.account);
    fields.setValue("partition", job.partition);
    fields.setValue("gpus", QString::number(job.gpus));
    fields.setValue("time", job.time);
    fields.setValue("env", job.environment);
}

void JobWizard::followEdit(const QString &field)
{
    if (field == u"partition")
        write(fitToPartition(read(), m_choices));
    notice().hide();
    replan();
}

void JobWizard::replan()
{
    const JobForm job = read();
    const bool isBatch = job.kind == JobForm::Kind::Batch;
    const PartitionChoice *partition = m_choices.partition(job.partition);
    QString timeHint = spellDuration(parseTypedDuration(job.time).value_or(0s)) + u'.';
    if (partition && partition->limits.maxTime)
        timeHint += u' ' + tr("The most here is %1.").arg(spellDuration(*partition->limits.maxTime));
    form().setHint("time", timeHint);
    form().setHint("gpus", partition && partition->gpusPerNode > 0
                               ? tr("A node here has up to %1.").arg(*partition->gpusPerNode)
                               : QString());
    form().setHint("partition", partition ? partition->rules.description : QString());
    form().setFieldVisible("command", isBatch);
    runButton().setText(isBatch ? tr("Submit") : tr("Start in a terminal"));
    showPlan(planJob(job, m_choices), job.name + ".sh"_L1);
    runButton().setEnabled(runButton().isEnabled() && !m_submitting);
}

void JobWizard::start()
{
    const JobForm job = read();
    const Plan plan = planJob(job, m_choices);
    if (plan.command.mode == Command::Mode::Terminal) {
        emit terminalRequested(job.name, plan.command);
        return;
    }
    m_submitting = true;
    replan();
    submitJob(cluster(), plan, this, [this](const Result<QString> &id) {
        m_submitting = false;
        replan();
        if (id)
            emit pageRequested("jobs", *id);
        else
            notice().showFailure(id.error());
    });
}

} // namespace cloister
