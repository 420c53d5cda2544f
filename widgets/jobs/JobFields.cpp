#include "widgets/jobs/JobFields.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/software/Sdks.h"
#include "cluster/wording/Wording.h"
#include "model/Sweep.h"

namespace cloister {

namespace {

// An opened script and its path go with the form, and have no editor. An app's own fields have one each.
QStringList editedFields()
{
    return filtered(JobForm::fieldNames(),
                    [](const QString &field) { return !field.startsWith("script"_L1) && field != u"app-fields"; });
}

} // namespace

JobFields::JobFields(FormGrid &grid, QWidget *comparison, const QList<App> &apps)
    : m_grid(grid)
{
    grid.addSegments("kind", tr("Kind"), JobForm::kindNames(), {tr("Shell"), tr("Batch job"), tr("App")});
    grid.addChoice("app", tr("App"));
    grid.addChoice("place", tr("Where"));
    m_appFields = std::make_unique<AppFields>(grid, apps);
    grid.row("app").setOptions(transformed(apps, [](const App &app) { return FormGrid::Option{app.id, app.name}; }));
    grid.addEditableChoice("account", tr("Account"), tr("Your default"));
    grid.addChoice("partition", tr("Partition"));
    grid.addBelow(comparison);
    grid.addNumber("gpus", tr("GPUs"), 0, mostAccelerators);
    grid.addEditableChoice("gpu-model", tr("GPU model"), tr("Any"));
    grid.addEditableChoice("constraint", tr("Constraint"), tr("Any node"));
    grid.addText("time", tr("Time"), tr("The partition's default"));
    grid.addEditableChoice("sdk", tr("Poplar SDK"), tr("None"));
    grid.addChoice("framework", tr("Framework"));
    grid.addEditableChoice("env", tr("Environment"), tr("None"));
    grid.addLines("command", tr("Command"), "python train.py");
    grid.addLines("sweep", tr("Sweep"), tr("Values to try, such as lr=0.1,0.01"), 2);
    grid.addText("folder", tr("Folder"), tr("Your home folder"));
    grid.addText("name", tr("Name"));
    grid.addSwitch("detachable", tr("Keep it running if the connection drops"));
    addMoreOptions();
    write({});
}

void JobFields::addMoreOptions()
{
    m_grid.addFold(tr("More options"));
    m_grid.addLines("kept", tr("Other options"), "--exclusive");
    m_grid.addText("cpus", tr("CPUs"));
    m_grid.addText("memory", tr("Memory"));
    m_grid.addText("nodes", tr("Nodes"), "1");
    m_grid.addChoice("launcher", tr("Launcher"));
    m_grid.addText("restarts", tr("Restarts"), tr("None: it ends at its time limit"));
    m_grid.addText("modules", tr("Modules"), tr("None"));
    m_grid.addText("image", tr("Image"), tr("An Apptainer .sif file, or docker://…"));
    m_grid.addText("log", tr("Log"), "slurm-%j.out");
    m_grid.addText("array", tr("Array"), tr("Task numbers, such as 1-100%4"));
    m_grid.addText("dependency", tr("After job"), tr("The ID of a job that must succeed first"));
    m_grid.addEditableChoice("qos", tr("QOS"), tr("Your default"));
    m_grid.addEditableChoice("reservation", tr("Reservation"), tr("None"));
    m_grid.addChoice("mail", tr("E-mail"));
    m_grid.addText("mail-to", tr("Address"), tr("Your address at the site"));
    m_grid.addSwitch("x11", tr("Let its programs show windows here (X11)"));

    m_grid.row("mail").setOptions({{{}, tr("Never")},
                                   {"FAIL", tr("If it fails")},
                                   {"END,FAIL", tr("When it ends")},
                                   {"BEGIN,END,FAIL", tr("When it starts and ends")}});
    QList<FormGrid::Option> frameworks{{{}, tr("Whichever the SDK has")}};
    for (const QString &framework : poplarFrameworks())
        frameworks << FormGrid::Option{framework, frameworkTitle(framework)};
    m_grid.row("framework").setOptions(frameworks << FormGrid::Option{"none", tr("None")});
    m_grid.row("kept").setHint(tr("Any of Slurm's options, one on each line."));
}

JobForm JobFields::read() const
{
    JobForm::Values values = m_written;
    for (const QString &field : editedFields()) {
        if (const QString value = m_grid.value(field); value != m_shown.value(field))
            values.insert(field, value);
    }
    JobForm form = JobForm().with(values);
    // The window's shell is for typing in. The command waits, hidden, in case the kind is changed back.
    if (form.kind != JobForm::Kind::Batch)
        form.command.clear();
    if (form.kind == JobForm::Kind::App)
        form.setAppValues(m_appFields->read(form.app));
    if (form.sdk.isEmpty())
        form.framework.clear();
    return form;
}

void JobFields::write(const JobForm &form)
{
    m_written = form.values();
    m_appFields->write(form);
    for (const QString &field : editedFields()) {
        m_grid.setValue(field, m_written.value(field));
        m_shown.insert(field, m_grid.value(field));
    }
}

QString JobFields::freeText(const QList<Accelerator> &accelerators)
{
    return transformed(
               accelerators,
               [](const Accelerator &sum) {
                   return tr("%1 of %2 %3 free").arg(numberText(sum.free), QString::number(sum.total), sum.label());
               })
        .join(", "_L1);
}

QString JobFields::partitionText(const PartitionChoice &partition)
{
    QString facts = partition.isOpenToUser ? freeText(partition.accelerators) : tr("not open to you");
    if (partition.gpusPerNode == 0 && facts.isEmpty())
        facts = tr("no GPUs");
    return facts.isEmpty() ? partition.limits.name : u"%1 — %2"_s.arg(partition.limits.name, facts);
}

void JobFields::offer(const Choices &choices)
{
    QList<FormGrid::Option> partitions;
    QList<FormGrid::Option> closed;
    for (const PartitionChoice &partition : choices.partitions)
        (partition.isOpenToUser ? partitions : closed)
            << FormGrid::Option{partition.limits.name, partitionText(partition)};
    partitions << FormGrid::Option{{}, tr("Let Slurm choose")} << closed;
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

    m_grid.row("account").setOptions(FormGrid::plainOptions(choices.accounts()));
    m_grid.row("partition").setOptions(partitions);
    m_grid.row("env").setOptions(environments);
    m_grid.row("qos").setOptions(FormGrid::plainOptions(allowed));
    m_grid.row("reservation").setOptions(FormGrid::plainOptions(choices.reservations));
    m_grid.row("modules").setCompletions(choices.modules);
    m_grid.row("sdk").setOptions(sdks);
}

void JobFields::describeKindsOfNode(const JobForm &form, const PartitionChoice &partition)
{
    QList<FormGrid::Option> models;
    for (const Accelerator &sum : partition.accelerators) {
        if (sum.gres.startsWith(partition.request.gres + u':'))
            models << FormGrid::Option{sum.type(), u"%1 — %2"_s.arg(sum.type(), freeText({sum}))};
    }
    m_grid.row("gpu-model").setOptions(models);
    m_grid.row("gpu-model").setVisible(!form.gpuModel.isEmpty() || (!models.isEmpty() && form.gpus > 0));

    QList<FormGrid::Option> features;
    const QMap<QString, QList<Accelerator>> byFeature = partition.acceleratorsByFeature();
    for (const auto &[feature, sums] : byFeature.asKeyValueRange())
        features << FormGrid::Option{feature, sums.isEmpty() ? feature : u"%1 — %2"_s.arg(feature, freeText(sums))};
    m_grid.row("constraint").setOptions(features);
    m_grid.row("constraint").setVisible(!form.constraint.isEmpty() || !features.isEmpty());
}

void JobFields::describeAccelerators(const JobForm &form, const PartitionChoice &partition, const Choices &choices)
{
    using Way = AcceleratorRequest::Way;
    const AcceleratorRequest &request = partition.request;
    m_grid.row("gpus").setLabel(kindPlural(request.kind));

    const SitePartition &rules = partition.rules;
    QStringList hints;
    if (request.way == Way::Partition)
        hints << tr("They come with the partition, so Slurm is not asked for a number.");
    else if (form.nodeCount() > 1)
        hints << (request.way == Way::Flag ? tr("For the whole job.") : tr("On each node."));
    if (rules.cpusPerGpu && rules.memoryPerGpu)
        hints << tr("Each brings %n CPU(s) and %1 of memory.", nullptr, *rules.cpusPerGpu)
                     .arg(formatSize(*rules.memoryPerGpu));
    m_grid.row("gpus").setHint(hints.join(u' '));

    QList<FormGrid::Option> launchers{
        {{}, tr("None: run it once")},
        {"srun", tr("srun: one task for each %1").arg(kindName(request.kind))},
        {"torchrun", tr("torchrun: one PyTorch worker for each %1").arg(kindName(request.kind))}};
    if (!choices.site.mpiLauncher.isEmpty())
        launchers << FormGrid::Option{"site",
                                      tr("%1: the site's MPI").arg(choices.site.mpiLauncher.section(u' ', 0, 0))};
    m_grid.row("launcher").setOptions(launchers);

    const QString framework = frameworkOf(form, choices);
    m_grid.row("sdk").setVisible(request.isForIpus() || !choices.sdks.isEmpty() || !form.sdk.isEmpty());
    m_grid.row("framework").setVisible(!form.sdk.isEmpty());
    m_grid.row("framework")
        .setHint(form.framework.isEmpty() && !framework.isEmpty()
                     ? tr("Its %1 environment is activated.").arg(frameworkTitle(framework))
                     : QString());
}

void JobFields::describeApp(const JobForm &form, const Choices &choices)
{
    const App *app = choices.app(form.app);
    m_appFields->showFor(form);
    m_grid.row("app").setHint(app ? app->description : QString());
    m_grid.row("time").setLabel(form.needsNewJob() ? tr("Time") : tr("Idle limit"));
    if (form.needsNewJob())
        return;
    m_grid.row("time").setVisible(form.uses("time") && app && app->isGraphical());
    m_grid.row("time").setHint(tr("It ends when nobody has used it for this long. Cloister warns you first."));
    for (const char *field : {"gpu-model", "constraint", "mail-to"})
        m_grid.row(QString::fromLatin1(field)).hide();
}

void JobFields::describeRepeats(const JobForm &form)
{
    const Sweep sweep = Sweep::parse(form.sweep).value_or(Sweep());
    const QStringList variables =
        transformed(sweep.parameters(), [](const Sweep::Parameter &each) { return QString(u'$' + each.name); });
    m_grid.row("sweep").setHint(
        sweep.isEmpty()
            ? QString()
            : tr("%n task(s), one for each combination. Use %1 in your command. Put each parameter on its own line.",
                 nullptr, int(sweep.taskCount()))
                  .arg(QLocale().createSeparatedList(variables)));
    m_grid.row("array").setPlaceholder(sweep.isEmpty() ? tr("Task numbers, such as 1-100%4")
                                                       : tr("All tasks. Type %4 to run four at a time"));
    m_grid.row("array").setHint(form.array.isEmpty() ? QString()
                                                     : tr("Each task finds its number in $SLURM_ARRAY_TASK_ID."));
    m_grid.row("restarts")
        .setHint(
            form.restartCount() == 0
                ? tr("For a run longer than the time limit: how many times it may restart.")
                : tr("Up to 5 minutes before the time limit, your program gets the signal SIGUSR1. It must then save a "
                     "checkpoint and exit. The job goes back in the queue, and your program must load that checkpoint "
                     "when it starts again. A program that saves nothing starts from the beginning each time."));
    if (form.launcher == u"torchrun")
        m_grid.row("launcher").setHint(tr("The command's last line is your script and its arguments."));
    else
        m_grid.row("launcher")
            .setHint(form.launcher.isEmpty() ? QString()
                                             : tr("If the last line is a simple command, the launcher starts only that "
                                                  "line. Otherwise it starts all the lines."));
}

void JobFields::describe(const JobForm &form, const Choices &choices)
{
    for (const QString &field : editedFields()) {
        // Hiding one of those two and showing it again would take the focus from it.
        if (field != u"gpu-model" && field != u"constraint")
            m_grid.row(field).setVisible(form.uses(field));
    }
    const QString file = form.scriptPath.section(u'/', -1);
    m_grid.row("kind").setHint(form.isOpenedScript() && !file.isEmpty()
                                   ? tr("From %1. Only the lines for what you change here are changed.").arg(file)
                                   : QString());
    m_grid.row("name").setPlaceholder(form.isOpenedScript() ? file : QString());
    m_grid.row("command").setVisible(form.kind == JobForm::Kind::Batch);
    m_grid.row("mail-to").setVisible(!form.mail.isEmpty() || !form.mailTo.isEmpty());

    const PartitionChoice *found = choices.partition(form.partition);
    const PartitionChoice partition = found ? *found : PartitionChoice();
    QString time = form.timeLimit() ? spellDuration(form.timeLimit().value_or(0s)) + u'.' : QString();
    if (partition.limits.maxTime)
        time += u' ' + tr("The limit is %1.").arg(spellDuration(*partition.limits.maxTime));
    m_grid.row("time").setHint(time.trimmed());

    const SitePartition &rules = partition.rules;
    describeAccelerators(form, partition, choices);
    describeKindsOfNode(form, found || !form.partition.isEmpty() ? partition : choices.anyPartition());
    constexpr qsizetype mostNotes = 2;
    const QStringList notes = transformed(freeNotes(partition.accelerators).mid(0, mostNotes),
                                          [](const QString &note) { return tr("%1.").arg(note); });
    m_grid.row("partition").setHint(distinct(QStringList{rules.description} + notes).join(u'\n'));
    m_grid.row("cpus").setPlaceholder(rules.cpusPerGpu || form.launcher == u"torchrun"
                                          ? tr("Set by the number of GPUs")
                                          : tr("For each task; Slurm's default is often 1"));
    m_grid.row("memory").setPlaceholder(rules.memoryPerGpu ? tr("Set by the number of GPUs")
                                                           : tr("On each node, such as 16G"));
    describeRepeats(form);
    describeApp(form, choices);
}

} // namespace cloister
