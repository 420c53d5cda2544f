#pragma once

#include "base/Command.h"
#include "model/Accounting.h"
#include "model/Environment.h"
#include "model/Framework.h"
#include "model/JobForm.h"
#include "model/Login.h"
#include "model/NodeNeeds.h"
#include "model/Partition.h"
#include "model/Policy.h"
#include "model/Poplar.h"
#include "model/Recipe.h"
#include "model/Site.h"

namespace cloister {

// What the number in a job form's "gpus" stands for in a partition, and how Slurm is asked for it.
struct AcceleratorRequest
{
    using Way = SitePartition::IpuRequest;

    Accelerator::Kind kind = Accelerator::Kind::Gpu;
    Way way = Way::Gres;
    QString gres = "gpu";

    bool isForIpus() const { return kind == Accelerator::Kind::Ipu; }
    // "--gres=ipu:4". Empty if there is nothing to ask.
    QString option(int count, const QString &type = {}) const;
};

// A partition as a wizard sees it: Slurm's word where there is one, else the site file's.
struct PartitionChoice
{
    Partition limits;
    SitePartition rules;
    QString arch;
    std::optional<int> gpusPerNode; // Of the kind in `request`
    QList<Accelerator> accelerators;
    std::optional<int> cpusPerNode;
    std::optional<Bytes> memoryPerNode;
    AcceleratorRequest request;
    QList<Node> nodes; // With what is free on each through this partition
    bool isOpenToUser = true;

    qsizetype countNodes(const NodeNeeds &needs) const;
    // What is free on the nodes that have each feature.
    QMap<QString, QList<Accelerator>> acceleratorsByFeature() const;
    bool hasGpus() const { return request.kind == Accelerator::Kind::Gpu && gpusPerNode > 0; }
};

QStringList accountNames(const QList<Association> &associations);

// All that a form is checked against and filled in from.
struct Choices
{
    Site site;
    Identity identity; // Mostly empty when offline
    bool live = false; // The partitions are the cluster's own, so there are no others
    QList<Association> associations;
    QList<PartitionChoice> partitions;
    QList<Environment> environments;
    QList<Qos> qos;
    QString whyNoX11; // Empty if a job can show windows on this computer
    RecipeBook recipes;
    QStringList modules; // Of the login node. Empty if unknown
    QList<PoplarSdk> sdks;
    Policy policy;
    QString scheduler;        // Its ID
    QStringList reservations; // Those that the user may use
    QList<App> apps;
    bool takesJobs = true;
    ArrayLimits arrayLimits;

    // Of that account, or with none the default one, in that partition. Nothing if it cannot be told.
    std::optional<Association> association(const QString &account, const QString &partitionName) const;
    // Those that a job may name.
    QStringList accounts() const;
    // Empty where the site's submit filter is likely to choose.
    QString defaultAccount() const;
    // Never one that the user cannot use. Empty if there is no other.
    QString defaultPartition(bool needsGpu, const QString &account, const NodeNeeds &needs = {}) const;
    const PartitionChoice *partition(const QString &name) const;
    // The nodes of all that are open to the user, for a job that lets the scheduler choose.
    PartitionChoice anyPartition() const;
    const Environment *environment(const QString &prefix) const;
    const App *app(const QString &id) const;
    const PoplarSdk *sdk(const QString &path) const;
    AcceleratorRequest request(const QString &partitionName) const;
    // Slurm's name for a model as someone typed it. Empty if the partition has only that model, under no name.
    QString gpuType(const QString &partitionName, const QString &model) const;
};

struct FieldProblem
{
    QString field; // The form's member, as the command line spells it
    QString message;
    bool blocks = true; // Otherwise a warning
    QString fixLabel;
    std::optional<QString> fix;       // The value that mends it
    bool allowsRunningByHand = false; // It only keeps Cloister from running the script
    bool predictsFailure = false;     // A warning that the scheduler will probably refuse the job, or never start it
};

// What a form comes to: the script that a person would write, and the command that runs it.
struct Plan
{
    QString script;
    Command command;
    QList<FieldProblem> problems;

    bool isRunnable() const { return std::ranges::none_of(problems, &FieldProblem::blocks); }
    bool looksDoomed() const { return std::ranges::any_of(problems, &FieldProblem::predictsFailure); }
    bool isRunnableByHand() const
    {
        return std::ranges::all_of(
            problems, [](const FieldProblem &problem) { return !problem.blocks || problem.allowsRunningByHand; });
    }
};

struct EnvironmentPlan : Plan
{
    Command solve;
    QString prefix;
    QString arch;
    QString accelerator;
    QString python;
    QStringList packages;
    QStringList channels;
    QStringList modules;
    QString note;
    QString buildPartition; // Empty if it is built on the login node
    QString whyInJob;
    QList<Terms> terms;
    bool awaitsTerms = false;
    bool usesPip = false;
    Bytes pipSize = 0;
    QList<Framework> gpuFrameworks; // Those that must have a GPU build, if they are installed
    bool removes = false;
    QString projectFolder; // Private, and made before the uploads
    QList<Upload> uploads;
};

// What must be there for a job to start. Those that it does not need are empty.
struct JobPlaces
{
    QString folder;
    QString logFolder;
    QString environment;
    QString image;
    std::optional<App> app; // If its program can be looked for from here
    QString sdk;
    QStringList otherFolders; // Made if they can be. Some exist only on the compute nodes
};

// The most that a job may hold, over all its tasks and restarts.
struct JobTotal
{
    qint64 tasks = 1;
    qint64 accelerators = 0; // Of each task
    Accelerator::Kind kind = Accelerator::Kind::Gpu;
    std::optional<Seconds> time; // Of each run
    int runs = 1;

    double acceleratorHours() const
    {
        return double(tasks) * double(accelerators) * runs * double(time.value_or(0s).count()) / 3600;
    }
};

struct JobPlan : Plan
{
    Command trial;            // The same request, for asking whether and when it would start
    bool isTrialExact = true; // Otherwise its refusal need not be the job's
    JobPlaces places;
    QString whyItWaits;   // If it would be queued but cannot start at present
    QStringList clusters; // Those that it names, if any
    QString setUp;        // The lines that give a shell the job's software
    JobTotal total;
};

// The name of the command that holds a job for as long as its terminal is open.
inline constexpr QLatin1StringView interactiveJobName("interactive-job");

} // namespace cloister
