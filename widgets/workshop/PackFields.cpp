#include "widgets/workshop/PackFields.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Dialogs.h"

#include <QLineEdit>

namespace cloister {

PackFields::PackFields(const PackSource &source, const Choices &choices, const Capabilities &capabilities)
    : m_start(source.form)
{
    addField("title", tr("Title"), tr("Such as GPU day, March"),
             tr("Learners see it, and the file is named after it."));
    addField("contact", tr("Contact"), tr("Optional"), tr("Where learners send the result of their pre-flight check."));
    if (source.site.contains("host"))
        addField("site.host", tr("Host"), "login.example.org");
    if (capabilities.takesScripts)
        addJobFields(source, choices);
    if (capabilities.usesHost) {
        addPick("environment", tr("Environment"), tr("None"), {});
        offerEnvironments(choices.environments);
        row("environment").setHint(tr("A ready-made one that all share, so that nobody has to build one."));
        addField("space_needed", tr("Space needed"), tr("In each learner's home folder, such as 2G"));
        addCourseFields(source);
    }
    for (const Tour &tour : source.tours) {
        addSwitch(tourField(tour), withoutMnemonics(tour.title));
        m_fields << tourField(tour);
    }
    if (!source.tours.isEmpty()) {
        const Tour &first = source.tours.first();
        row(tourField(first)).setLabel(tr("Lessons"));
        row(tourField(first)).editor()->setAccessibleName(first.title);
    }
    if (capabilities.takesScripts)
        addMoreJobFields();

    for (const QString &field : std::as_const(m_fields))
        setValue(field, m_start[field]);
}

PackForm PackFields::read() const
{
    PackForm form = m_start;
    for (const QString &field : m_fields)
        form[field] = value(field);
    return form;
}

void PackFields::offerEnvironments(const QList<Environment> &environments)
{
    QList<Option> options;
    for (const Environment &item : environments)
        options << Option{item.prefix, u"%1 — %2"_s.arg(item.name(), item.prefix)};
    row("environment").setOptions(options);
}

void PackFields::addField(const QString &field, const QString &label, const QString &placeholder, const QString &hint)
{
    addText(field, label, placeholder);
    row(field).setHint(hint);
    m_fields << field;
}

void PackFields::addPick(const QString &field, const QString &label, const QString &placeholder,
                         const QList<Option> &options)
{
    addEditableChoice(field, label, placeholder);
    row(field).setOptions(options);
    m_fields << field;
}

void PackFields::addJobFields(const PackSource &source, const Choices &choices)
{
    QList<Option> reservations;
    for (const Reservation &item : source.reservations.value_or(QList<Reservation>())) {
        if (!item.isMaintenance())
            reservations << Option{item.name, tr("%1 — from %2").arg(item.name, formatMoment(item.start))};
    }
    QList<Option> partitions;
    for (const PartitionChoice &partition : choices.partitions)
        partitions << Option{partition.limits.name, partition.limits.name};

    addPick("account", tr("Account"), tr("Each learner's default"), plainOptions(choices.accounts()));
    addPick("reservation", tr("Reservation"), tr("None"), reservations);
    addPick("job.partition", tr("Partition"), tr("The site's default"), partitions);
    addField("job.gpus", tr("GPUs"), "1");
    addField("job.time", tr("Time"), "20m", tr("A learner's job starts out with these."));
    addField("caps.gpus", tr("Most GPUs"), tr("No limit"));
    addField("caps.time", tr("Longest time"), tr("No limit"));
    addField("caps.jobs", tr("Jobs at once"), tr("No limit"),
             tr("Cloister enforces these limits for learners. Slurm does not."));
}

void PackFields::addCourseFields(const PackSource &source)
{
    addField("course_folder", tr("Course folder"), tr("Optional, on the cluster"),
             tr("Each learner gets their own copy of it."));
    addField("files", tr("Small files"),
             source.files.isEmpty() ? tr("Optional, a folder on this computer")
                                    : tr("The %n file(s) in the open pack", nullptr, int(source.files.size())),
             tr("They are stored in the pack, and are copied for each learner too."));
    auto *edit = static_cast<QLineEdit *>(row("files").editor());
    QAction *browse = edit->addAction(themedIcon("files"), QLineEdit::TrailingPosition);
    browse->setText(tr("Browse this computer…"));
    connect(browse, &QAction::triggered, this, [this] {
        chooseFolder(this, tr("The folder with the course's small files"),
                     [this](const QString &path) { enter("files", path); });
    });
    addField("class_folder", tr("Class folder"), tr("Optional, a new folder that the class can reach"),
             tr("It lets you see each learner's step, and who needs help."));
}

void PackFields::addMoreJobFields()
{
    addFold(tr("More defaults for jobs"));
    addChoice("job.kind", tr("Kind"));
    row("job.kind").setOptions({{"shell", tr("Shell")}, {"batch", tr("Batch job")}, {"jupyter", tr("JupyterLab")}});
    addLines("job.command", tr("Command"), tr("For batch jobs"));
    m_fields << "job.kind" << "job.command";
    addField("job.name", tr("Name"), {});
    addField("job.folder", tr("Folder"), tr("The site's usual one, or such as {home}/workshop"));
    addField("job.cpus", tr("CPUs"), {});
    addField("job.memory", tr("Memory"), {});
    addField("job.nodes", tr("Nodes"), "1");
    addField("job.launcher", tr("Launcher"), tr("srun, torchrun or site"));
    addField("job.qos", tr("QOS"), {});
    addField("job.modules", tr("Modules"), {});
    addField("job.image", tr("Image"), {});
    addField("job.sdk", tr("Poplar SDK"), {});
    addField("job.framework", tr("Framework"), {});
    addField("job.log", tr("Log"), "slurm-%j.out");
}

} // namespace cloister
