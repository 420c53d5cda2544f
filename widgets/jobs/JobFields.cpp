#include "widgets/jobs/JobFields.h"

#include "base/Text.h"
#include "cluster/software/Sdks.h"
#include "cluster/wording/Wording.h"

namespace cloister {

JobFields::JobFields(FormGrid &grid, QWidget *comparison)
    : m_grid(grid)
{
    grid.addSegments("kind", tr("Kind"), JobForm::kindNames(), {tr("Shell"), tr("Batch job"), tr("JupyterLab")});
    grid.addEditableChoice("account", tr("Account"), tr("Your default"));
    grid.addChoice("partition", tr("Partition"));
    grid.addBelow(comparison);
    grid.addNumber("gpus", tr("GPUs"), 0, mostAccelerators);
    grid.addText("time", tr("Time"), tr("The partition's default"));
    grid.addEditableChoice("sdk", tr("Poplar SDK"), tr("None"));
    grid.addChoice("framework", tr("Framework"));
    grid.addEditableChoice("env", tr("Environment"), tr("None"));
    grid.addLines("command", tr("Command"), "python train.py");
    grid.addText("folder", tr("Folder"), tr("Your home folder"));
    grid.addText("name", tr("Name"));
    grid.addSwitch("detachable", tr("Keep it running if the connection drops"));
    addMoreOptions();
    write({});
}

void JobFields::addMoreOptions()
{
    m_grid.addFold(tr("More options"));
    m_grid.addLines("kept", tr("Other lines"), "#SBATCH --exclusive");
    m_grid.addText("cpus", tr("CPUs"));
    m_grid.addText("memory", tr("Memory"));
    m_grid.addText("nodes", tr("Nodes"), "1");
    m_grid.addChoice("launcher", tr("Launcher"));
    m_grid.addText("modules", tr("Modules"), tr("None"));
    m_grid.addText("image", tr("Image"), tr("An Apptainer .sif file, or docker://…"));
    m_grid.addText("log", tr("Log"), "slurm-%j.out");
    m_grid.addText("array", tr("Array"), tr("Task numbers, such as 1-100%4"));
    m_grid.addText("dependency", tr("After job"), tr("The ID of a job that must succeed first"));
    m_grid.addEditableChoice("qos", tr("QOS"), tr("Your default"));
    m_grid.addText("reservation", tr("Reservation"), tr("None"));
    m_grid.addChoice("mail", tr("E-mail"));
    m_grid.addText("mail-to", tr("Address"), tr("The one that the site has for you"));
    m_grid.addSwitch("x11", tr("Let its programs show windows here (X11)"));

    m_grid.setOptions("mail", {{{}, tr("Never")},
                               {"FAIL", tr("If it fails")},
                               {"END,FAIL", tr("When it ends")},
                               {"BEGIN,END,FAIL", tr("When it starts and ends")}});
    QList<FormGrid::Option> frameworks{{{}, tr("Whichever the SDK has")}};
    for (const QString &framework : poplarFrameworks())
        frameworks << FormGrid::Option{framework, frameworkTitle(framework)};
    m_grid.setOptions("framework", frameworks << FormGrid::Option{"none", tr("None")});
    m_grid.setHint("kept", tr("These go into the script's header as they are."));
}

JobForm JobFields::read() const
{
    JobForm::Values values;
    for (const QString &field : JobForm::fieldNames())
        values.insert(field, m_grid.value(field));
    JobForm form = JobForm().with(values);
    // The window's shell is for typing in. The command waits, hidden, in case the kind is changed back.
    if (form.kind != JobForm::Kind::Batch)
        form.command.clear();
    if (form.sdk.isEmpty())
        form.framework.clear();
    return form;
}

void JobFields::write(const JobForm &form)
{
    const JobForm::Values values = form.values();
    for (const auto &[field, value] : values.asKeyValueRange())
        m_grid.setValue(field, value);
}

QString JobFields::partitionText(const PartitionChoice &partition)
{
    QStringList free;
    for (const Accelerator &sum : partition.accelerators)
        free << tr("%1 of %2 %3 free").arg(numberText(sum.free), QString::number(sum.total), sum.label());
    if (partition.gpusPerNode == 0 && free.isEmpty())
        free << tr("no GPUs");
    return free.isEmpty() ? partition.limits.name : u"%1 — %2"_s.arg(partition.limits.name, free.join(", "_L1));
}

void JobFields::offer(const Choices &choices)
{
    QList<FormGrid::Option> partitions;
    for (const PartitionChoice &partition : choices.partitions)
        partitions << FormGrid::Option{partition.limits.name, partitionText(partition)};
    QList<FormGrid::Option> environments;
    for (const Environment &item : choices.environments)
        environments << FormGrid::Option{item.prefix, u"%1 — %2"_s.arg(item.name(), item.prefix)};
    QStringList allowed;
    for (const Association &association : choices.associations)
        allowed << association.allowedQos;
    allowed.removeDuplicates();
    QList<FormGrid::Option> sdks;
    for (const PoplarSdk &sdk : choices.sdks)
        sdks << FormGrid::Option{sdk.path, u"%1 — %2"_s.arg(sdk.title(), sdk.path)};

    m_grid.setOptions("account", FormGrid::plainOptions(choices.accounts()));
    m_grid.setOptions("partition", partitions);
    m_grid.setOptions("env", environments);
    m_grid.setOptions("qos", FormGrid::plainOptions(allowed));
    m_grid.setCompletions("modules", choices.modules);
    m_grid.setOptions("sdk", sdks);
}

void JobFields::describeAccelerators(const JobForm &form, const PartitionChoice &partition, const Choices &choices)
{
    using Way = AcceleratorRequest::Way;
    const AcceleratorRequest &request = partition.request;
    m_grid.setLabel("gpus", kindPlural(request.kind));

    const SitePartition &rules = partition.rules;
    QStringList hints;
    if (request.way == Way::Partition)
        hints << tr("They come with the partition, so Slurm is not asked for a number.");
    else if (form.nodeCount() > 1)
        hints << (request.way == Way::Flag ? tr("For the whole job.") : tr("On each node."));
    if (rules.cpusPerGpu && rules.memoryPerGpu)
        hints << tr("Each brings %n CPU(s) and %1 of memory.", nullptr, *rules.cpusPerGpu)
                     .arg(formatSize(*rules.memoryPerGpu));
    m_grid.setHint("gpus", hints.join(u' '));

    QList<FormGrid::Option> launchers{{{}, tr("None: run it once")},
                                      {"srun", tr("srun: one task for each %1").arg(kindName(request.kind))}};
    if (!choices.site.mpiLauncher.isEmpty())
        launchers << FormGrid::Option{"site",
                                      tr("%1: the site's MPI").arg(choices.site.mpiLauncher.section(u' ', 0, 0))};
    m_grid.setOptions("launcher", launchers);

    const QString framework = frameworkOf(form, choices);
    m_grid.setFieldVisible("sdk", request.isForIpus() || !choices.sdks.isEmpty() || !form.sdk.isEmpty());
    m_grid.setFieldVisible("framework", !form.sdk.isEmpty());
    m_grid.setHint("framework", form.framework.isEmpty() && !framework.isEmpty()
                                    ? tr("Its %1 environment is activated.").arg(frameworkTitle(framework))
                                    : QString());
}

void JobFields::describe(const JobForm &form, const Choices &choices)
{
    for (const QString &field : JobForm::fieldNames())
        m_grid.setFieldVisible(field, form.uses(field));
    m_grid.setFieldVisible("command", form.kind == JobForm::Kind::Batch);
    m_grid.setFieldVisible("mail-to", !form.mail.isEmpty() || !form.mailTo.isEmpty());

    const PartitionChoice *found = choices.partition(form.partition);
    const PartitionChoice partition = found ? *found : PartitionChoice();
    QString time = form.timeLimit() ? spellDuration(form.timeLimit().value_or(0s)) + u'.' : QString();
    if (partition.limits.maxTime)
        time += u' ' + tr("The most here is %1.").arg(spellDuration(*partition.limits.maxTime));
    m_grid.setHint("time", time.trimmed());

    const SitePartition &rules = partition.rules;
    describeAccelerators(form, partition, choices);
    m_grid.setHint("partition", rules.description);
    m_grid.setPlaceholder("cpus", rules.cpusPerGpu ? tr("They follow the GPUs")
                                                   : tr("For each task; Slurm's default is often 1"));
    m_grid.setPlaceholder("memory", rules.memoryPerGpu ? tr("It follows the GPUs") : tr("On each node, such as 16G"));
    m_grid.setHint("array",
                   form.array.isEmpty() ? QString() : tr("Each task finds its number in $SLURM_ARRAY_TASK_ID."));
    m_grid.setHint("launcher",
                   form.launcher.isEmpty()
                       ? QString()
                       : tr("It starts the last line if that is a plain command, and otherwise the whole text."));
}

} // namespace cloister
