#include "widgets/sites/SiteForm.h"

namespace cloister {

SiteForm::SiteForm(SiteDraft &draft)
    : m_draft(draft)
{
    addGeneral();
    addPartitions();
    addStorage();
    addSoftware();
    addNodes();
}

SiteSection *SiteForm::addSection(const QString &title, const QString &introduction, const SiteSection::List &list)
{
    auto *section = new SiteSection(m_draft, introduction, list);
    m_sections << section;
    addTab(section, title);
    connect(section, &SiteSection::edited, this, &SiteForm::edited);
    return section;
}

void SiteForm::addGeneral()
{
    SiteSection *form = addSection(tr("Site"), tr("How the site is offered, and how Cloister reaches it."));
    form->addText("name", tr("Name"));
    form->addText("id", tr("Short name"));
    form->addText("description", tr("Description"), tr("A line for the welcome page"));
    form->addText("host", tr("Login"), tr("user@host, or an alias from ~/.ssh/config"),
                  tr("As you would give it to ssh. A copy to share has only the host's real name."));
    form->addText("kubernetes.context", tr("Context"), tr("Your current one"));
    form->addText("kubernetes.namespace", tr("Project"), tr("Your current one"));
    form->addText("job_folder", tr("Job folder"), tr("$SCRATCH, or the home folder"),
                  tr("Where jobs start. {user} is each person's name, {project} their job's account, and {home} their "
                     "home folder."));
    form->addText("cluster_names", tr("Slurm's name"), {},
                  tr("These settings apply whenever you log in to a cluster with this name."));
    form->addText("poll_interval", tr("Refresh every"), "60s");
}

void SiteForm::addPartitions()
{
    SiteSection *form = addSection(
        tr("Partitions"),
        tr("A partition is a group of nodes with its own queue. What Slurm reports later overrides these figures."),
        {"partitions", "name", tr("Partition")});
    form->addText("name", tr("Name"));
    form->addText("description", tr("Description"), tr("What it is for"));
    form->addSwitch("default", tr("Jobs go here unless they say otherwise"));
    form->addText("gpu_model", tr("GPU model"));
    form->addText("gpus_per_node", tr("GPUs per node"));
    form->addText("max_time", tr("Longest job"), tr("No limit"));
    form->addText("arch", tr("Architecture"), tr("x86_64, aarch64 or ppc64le"));
    form->addText("cpus_per_gpu", tr("CPUs per GPU"), tr("Slurm's default"));
    form->addText("memory_per_gpu", tr("RAM per GPU"), tr("Slurm's default, or a size such as 64G"));
}

void SiteForm::addStorage()
{
    SiteSection *form =
        addSection(tr("Storage"),
                   tr("The folders on the Storage page. {project} is tried with each of a user's accounts and groups."),
                   {"storage", "path", tr("Folder")});
    form->addText("path", tr("Path"), "/scratch/{user}");
    form->addText("label", tr("Label"));
    form->addText("backup", tr("Backups"), tr("Such as: Not backed up"));
    form->addText("purge", tr("Purge policy"), tr("Such as: Files unused for 90 days are deleted"));
    form->addText("note", tr("Note"));
    QList<FormGrid::Option> tools{{"", tr("By the file system")}};
    for (const QString &tool : quotaTools())
        tools << FormGrid::Option{tool, tool};
    form->addChoice("tool", tr("Quota tool"), tools);
    form->addChoice("df_shows", tr("df measures"),
                    {{"", tr("The whole disk")},
                     {"user", tr("The user's quota")},
                     {"group", tr("The group's quota")},
                     {"project", tr("The project's quota")}});
}

void SiteForm::addSoftware()
{
    SiteSection *form = addSection(tr("Software"), tr("Where conda environments are made, and with what."));
    form->addText("conda.environments_folder", tr("Environments"), {},
                  tr("They are large, so keep them outside the home folder. Use {arch} for a separate folder for each "
                     "architecture."));
    form->addText("conda.install_folder", tr("Conda itself"), tr("Beside the environments, if there is none"));
    form->addText("conda.channels", tr("Channels"), "conda-forge");
    form->addText("conda.cuda_version", tr("CUDA version"), CondaRules().cudaVersion,
                  tr("The newest that the GPU nodes' driver supports."));
    const QString modules = tr("Modules to load, with spaces between them");
    form->addText("conda.modules.x86_64", tr("On x86-64"), modules);
    form->addText("conda.modules.aarch64", tr("On Arm"), modules);
    form->addText("conda.modules.ppc64le", tr("On POWER"), modules);
    form->addText("mpi_launcher", tr("MPI launcher"), "srun");
}

void SiteForm::addNodes()
{
    SiteSection *form = addSection(
        tr("Other nodes"), tr("Only the nodes that Slurm does not know of, such as login and visualisation nodes."),
        {"nodes", "names", tr("Nodes")});
    form->addText("names", tr("Names"), "login[1-2]");
    form->addChoice("role", tr("Used for"),
                    {{"", tr("Computing")}, {"login", tr("Logging in")}, {"visualisation", tr("Visualisation")}});
    form->addText("address", tr("Address"), "{name}", tr("How a login node reaches each, such as {name}.example.org."));
}

void SiteForm::load()
{
    const Site site = m_draft.site().value_or(Site());
    for (SiteSection *section : std::as_const(m_sections))
        section->load();
    SiteSection *general = m_sections.first();
    general->row("host").setVisible(site.access == Site::Access::Ssh);
    for (const char *key : {"kubernetes.context", "kubernetes.namespace"})
        general->row(QLatin1StringView(key)).setVisible(site.isKubernetes());
    for (const char *key : {"job_folder", "cluster_names"})
        general->row(QLatin1StringView(key)).setVisible(!site.isKubernetes());
    for (int index = 1; index < count(); ++index)
        setTabVisible(index, !site.isKubernetes());
}

bool SiteForm::showProblem(const std::optional<Failure> &problem)
{
    m_sections.first()->row("id").setHint(m_draft.shadowedPath().isEmpty()
                                              ? tr("The file's name, and what you type to connect.")
                                              : tr("Yours will take the place of the provided site of this name."));
    bool isInView = false;
    for (SiteSection *section : std::as_const(m_sections))
        isInView |= section->showProblem(problem) && section == currentWidget();
    return isInView;
}

void SiteForm::reveal(const QString &field)
{
    for (SiteSection *section : std::as_const(m_sections)) {
        if (section->reveal(field))
            setCurrentWidget(section);
    }
}

} // namespace cloister
