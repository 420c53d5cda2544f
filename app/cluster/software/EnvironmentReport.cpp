#include "cluster/software/EnvironmentReport.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "model/Recipe.h"
#include "tools/software/Conda.h"
#include "tools/software/Pins.h"
#include "tools/storage/Areas.h"

#include <QRegularExpression>

namespace cloister {

namespace {

// docs/environments.md says how these were fitted.
void estimate(EnvironmentReport &report, Bytes pipSize)
{
    constexpr Bytes smallPart = 100 * MiB;
    for (const Package &package : filtered(report.packages, std::not_fn(&Package::isRemoved))) {
        const Bytes size = package.download.value_or(0);
        report.download += size;
        // Python's text swells more than CUDA's libraries do. One that is in the cache is only linked.
        report.space += package.download
                            ? 7 * std::min(size, smallPart) + 3 * std::max<Bytes>(0, size - smallPart) + 200 * KiB
                            : 200 * KiB;
        report.files += package.name == u"python" ? 6000 : 200 + std::min(size, smallPart) / (20 * KiB);
    }
    constexpr Bytes channelIndex = 100 * MiB;
    report.space += pipSize + channelIndex;
    report.files += pipSize / (300 * KiB);
}

QStringList frameworksBuiltFor(bool gpus, const EnvironmentPlan &plan, const QList<Package> &packages)
{
    const QStringList wanted = transformed(plan.gpuFrameworks, &Framework::condaPackage);
    static const QRegularExpression forGpus("cuda|gpu|rocm");
    static const QRegularExpression forCpus("cpu|mkl|eigen");
    QStringList names;
    for (const Package &package : packages) {
        const bool hasGpus = package.build.contains(forGpus);
        if (wanted.contains(package.name) && !package.isRemoved && hasGpus == gpus
            && (hasGpus || package.build.contains(forCpus)))
            names << u"%1 (%2)"_s.arg(package.name, package.build);
    }
    return names;
}

// One framework for CPUs is no fault beside another for GPUs, which may also come from pip.
Result<void> requireGpuBuild(const EnvironmentPlan &plan, const QList<Package> &packages)
{
    const QStringList names = frameworksBuiltFor(false, plan, packages);
    if (names.isEmpty() || !frameworksBuiltFor(true, plan, packages).isEmpty()
        || transformed(plan.packages, packageName).contains(u"torch"))
        return {};
    return fail(
        conda::cpuBuildFailure(Tr::tr("conda chose a build that cannot use a GPU: %1.").arg(names.join(", "_L1))));
}

// conda also removes whatever needs a package that is removed.
QStringList unaskedRemovals(const EnvironmentPlan &plan, QStringList removed)
{
    const QStringList named = transformed(plan.packages, packageName);
    removed.removeIf([&named](const QString &name) { return named.contains(name); });
    return removed.isEmpty() ? removed : QStringList{Tr::tr("It also removes %1.").arg(excerpt(removed.join(", "_L1)))};
}

void weighAgainstQuotas(EnvironmentReport &report, const StorageArea &area)
{
    std::optional<std::pair<qint64, QString>> tightest;
    QStringList shortages;
    for (const Quota &quota : area.quotas) {
        const auto room = quota.space.room();
        if (room && (!tightest || *room < tightest->first))
            tightest = {*room, quota.scopeText()};
        QStringList left;
        if (room && *room < report.space)
            left << formatSize(*room);
        if (const auto files = quota.files.room(); files && *files < report.files)
            left << Tr::tr("%1 files").arg(formatCount(*files));
        if (!left.isEmpty())
            shortages << Tr::tr("%1: %2 left.").arg(quota.scopeText(), QLocale().createSeparatedList(left));
    }
    report.mayNotFit = !shortages.isEmpty();
    if (report.mayNotFit)
        report.warnings << Tr::tr("It may not fit in %1. %2").arg(area.path, shortages.join(u' '));
    report.summary += u'\n'
                      + (tightest ? Tr::tr("%1: %2 left.").arg(tightest->second, formatSize(tightest->first))
                                  : Tr::tr("The free space in %1 could not be measured.").arg(area.path));
}

// The site file may say how the area that holds `place` is to be measured.
StorageArea areaHolding(const QString &place, const Choices &choices)
{
    StorageArea area;
    qsizetype longest = 0;
    for (const storage::AreaSearch &search :
         storage::planAreaSearches(choices.site, choices.identity, choices.accounts())) {
        for (const QString &path : search.candidates + QStringList{search.pattern.path}) {
            if ((place + u'/').startsWith(path + u'/') && path.size() > longest) {
                longest = path.size();
                area = search.pattern;
            }
        }
    }
    area.path = place;
    return area;
}

} // namespace

Task<StorageArea> measureRoom(Connection &connection, QString place, Choices choices, QObject *context)
{
    const auto area = co_await connection.ask(storage::probeAreaQuery(areaHolding(place, choices)), context);
    co_return area.value_or(StorageArea{.path = place});
}

EnvironmentReport reportOn(const EnvironmentPlan &plan, const QList<Package> &packages, const StorageArea &area)
{
    const QStringList removed = transformed(filtered(packages, &Package::isRemoved), &Package::name);
    EnvironmentReport report{.isSolved = true, .packages = packages, .warnings = unaskedRemovals(plan, removed)};
    const int installed = int(packages.size() - removed.size());
    if (installed == 0) {
        report.summary = removed.isEmpty() ? Tr::tr("conda has nothing to change.")
                                           : Tr::tr("It removes %1.").arg(removed.join(", "_L1));
        return report;
    }
    estimate(report, plan.pipSize);
    report.summary = Tr::tr("%1, with %2 to download. Roughly %3 and %4 files, counting the cache.")
                         .arg(Tr::tr("%n package(s)", nullptr, installed), formatSize(report.download),
                              formatSize(report.space), formatCount((report.files + 99) / 100 * 100));
    for (const Package &package : packages) {
        if (const QString was = variantOf(package.oldBuild); !was.isEmpty() && was != variantOf(package.build))
            report.warnings << Tr::tr("%1 would change from the build %2 to %3. To keep its kind, ask for %1=*=*%4*.")
                                   .arg(package.name, package.oldBuild, package.build, was);
    }
    if (const QStringList names = frameworksBuiltFor(false, plan, packages); !names.isEmpty())
        report.warnings << Tr::tr("This cannot use a GPU: %1.").arg(names.join(", "_L1));
    weighAgainstQuotas(report, area);
    if (plan.usesPip)
        report.summary +=
            u' '
            + (plan.pipSize > 0
                   ? Tr::tr("pip packages are not checked in advance. The size includes only those from the recipe.")
                   : Tr::tr("pip packages are not checked in advance, and are not included in the size."));
    return report;
}

Async<EnvironmentReport> checkEnvironment(Connection &connection, EnvironmentPlan plan, Choices choices,
                                          bool mayInstallConda, QObject *context)
{
    const auto solve = co_await connection.ask(conda::solveQuery(plan, mayInstallConda), context);
    if (!solve)
        co_return fail(solve.error());
    if (solve->outcome == conda::Solve::Outcome::Building)
        co_return EnvironmentReport{.summary = Tr::tr("It is being built already.")};
    if (solve->outcome == conda::Solve::Outcome::NoConda)
        co_return EnvironmentReport{
            .summary = Tr::tr("The folder is available, but the packages cannot be checked because conda is not "
                              "installed. Cloister will install conda first, and then check them.")};
    if (solve->outcome == conda::Solve::Outcome::NothingToSolve)
        co_return EnvironmentReport{.summary = Tr::tr("No problems were found.")};
    if (plan.removes && solve->packages.isEmpty())
        co_return fail(conda::notInstalledFailure());
    if (const auto fits = requireGpuBuild(plan, solve->packages); !fits)
        co_return fail(fits.error());
    const StorageArea area = co_await measureRoom(connection, solve->place, choices, context);
    co_return reportOn(plan, solve->packages, area);
}

} // namespace cloister
