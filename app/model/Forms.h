#pragma once

#include "model/Accounting.h"
#include "model/Command.h"
#include "model/JobForm.h"
#include "model/Login.h"
#include "model/Site.h"

namespace cloister {

struct Environment
{
    QString prefix;
    QString python;
    QString arch;
    int packageCount = 0;
    QString condaProfile; // The conda.sh of the conda that made it, if that is still there

    bool hasJupyter = false;

    QString name() const { return prefix.section(u'/', -1); }
    bool operator==(const Environment &) const = default;
};

// A partition as a wizard sees it: Slurm's word where there is one, else the site file's.
struct PartitionChoice
{
    Partition limits;
    SitePartition rules;
    QString arch;
    std::optional<int> gpusPerNode;
    QList<Accelerator> accelerators;
    std::optional<int> cpusPerNode;
    std::optional<Bytes> memoryPerNode;
};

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

    QStringList accounts() const;
    QString defaultAccount() const;
    QString defaultPartition(bool needsGpu, const QString &account) const;
    const PartitionChoice *partition(const QString &name) const;
    const Environment *environment(const QString &prefix) const;
};

struct EnvironmentForm
{
    QString name;
    QString account;
    QString partition; // Empty for the host that the user is logged in to
    QString prefix;    // Empty for the site's place
    QString python = "3.12";
    QStringList packages;
    std::optional<QStringList> modules; // Nothing for the site's
    bool extend = false;                // Adds the packages to the environment that is at `prefix`
};

struct FieldProblem
{
    QString field; // The form's member, as the command line spells it
    QString message;
    bool blocks = true; // Otherwise a warning
    QString fixLabel;
    std::optional<QString> fix; // The value that mends it
};

// What a form comes to: the script that a person would write, and the command that runs it.
struct Plan
{
    QString script;
    Command command;
    QList<FieldProblem> problems;

    bool isRunnable() const { return std::ranges::none_of(problems, &FieldProblem::blocks); }
};

// What must be there for a job to start. Those that it does not need are empty.
struct JobPlaces
{
    QString folder;
    QString logFolder;
    QString environment;
    QString image;
    QString program;
};

struct JobPlan : Plan
{
    Command trial; // The same request to sbatch, for asking whether and when it would start
    JobPlaces places;
};

// The name of the command that holds a job for as long as its terminal is open.
inline constexpr QLatin1StringView interactiveJobName("interactive-job");

} // namespace cloister
