#include "cluster/software/Environments.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "model/Recipe.h"
#include "store/JsonFile.h"
#include "tools/software/Conda.h"
#include "tools/system/Files.h"

namespace cloister {

Result<PackageList> openPackageFile(const QString &path)
{
    return store::readTextFile(path, largestPackageFile).and_then([&path](const QString &text) {
        return readPackageFile(text, path);
    });
}

void openPackageFile(Cluster &cluster, const QString &path, QObject *context, const Callback<PackageList> &done)
{
    const QString full = cluster.identity().resolve(path);
    cluster.connection().ask(machine::readFileQuery(full), context, [full, done](const Result<QString> &file) {
        done(file.and_then([&full](const QString &text) { return readPackageFile(text, full); }));
    });
}

void listPackages(Cluster &cluster, const QString &prefix, QObject *context, const Callback<QList<Package>> &done)
{
    cluster.connection().ask(conda::packagesQuery(prefix), context, done);
}

std::optional<JobForm> gpuTestJob(const Environment &environment, const QStringList &packages, const Choices &choices)
{
    const QString test = choices.recipes.recognise(packages).value_or(Recipe()).gpuTest;
    Choices fitting = choices;
    fitting.partitions.removeIf([&environment](const PartitionChoice &partition) {
        return partition.gpusPerNode == 0 || partition.request.kind != Accelerator::Kind::Gpu
               || (!partition.arch.isEmpty() && partition.arch != environment.arch);
    });
    if (test.isEmpty() || fitting.partitions.isEmpty())
        return std::nullopt;
    return withDefaults({.kind = JobForm::Kind::Batch,
                         .name = "gpu-test",
                         .time = "00:05:00",
                         .environment = environment.prefix,
                         .command = "python -c "_L1 + shellQuote(test),
                         .modules = choices.site.conda.modules.value(environment.arch).join(u' ')},
                        fitting);
}

void applyChange(Cluster &cluster, const ProposedChange &change, QObject *context, const Callback<void> &done)
{
    const Query<void> query{
        change.command, [](const Output &output) -> Result<void> {
            if (output.exit.succeeded())
                return {};
            return fail({"chore", Tr::tr("That did not work."),
                         output.standardError.isEmpty() ? output.exit.text() : excerpt(output.standardError)});
        }};
    cluster.connection().ask(query, context, done);
}

} // namespace cloister
