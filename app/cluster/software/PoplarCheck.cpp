#include "cluster/software/PoplarCheck.h"

#include "base/Text.h"
#include "cluster/software/EnvironmentReport.h"
#include "tools/software/Poplar.h"

namespace cloister {

namespace {

// A guess, since pip chooses what the wheels bring with them.
constexpr Bytes frameworkRoom = 2 * GiB;

// Red Hat's relatives run one another's builds within a major release. Ubuntu's releases differ by year and month.
QString systemFamily(const QString &system)
{
    static const QStringList redHats{"rhel", "centos", "rocky", "almalinux", "ol"};
    const QString name = system.section(u'_', 0, 0);
    if (name == u"ubuntu")
        return system;
    return (redHats.contains(name) ? redHats.first() : name) + system.section(u'_', 1, 1);
}

void checkHostSystem(PoplarReport &report, const QString &wanted, const QString &found, const Identity &identity)
{
    const QString host = identity.shortHostName();
    if (wanted.isEmpty() || found.isEmpty())
        report.problems << FieldProblem{"tarball",
                                        wanted.isEmpty()
                                            ? Tr::tr("Its name does not say which operating system it is for.")
                                            : Tr::tr("%1 does not say which operating system it runs.").arg(host),
                                        false};
    else if (systemFamily(wanted) != systemFamily(found))
        report.problems << FieldProblem{"tarball",
                                        Tr::tr("This SDK is for %1, but %2 runs %3. It may not work there.")
                                            .arg(systemTitle(wanted), host, systemTitle(found)),
                                        false};
    else
        report.facts << Tr::tr("%1 runs %2, which suits this SDK.").arg(host, systemTitle(found));
    if (identity.arch != u"x86_64")
        report.problems << FieldProblem{
            "tarball", Tr::tr("Poplar is built for x86_64, but %1 is %2.").arg(host, identity.arch), false};
}

void checkSdkRoom(PoplarReport &report, const PoplarPlan &plan, const PoplarHost &host, const StorageArea &area)
{
    const PoplarTarball &tarball = plan.tarball;
    const Bytes space = host.hasSdk ? 0 : std::max<Bytes>(0, tarball.size - host.uploaded) + tarball.unpackedSize;
    const Bytes extra = plan.framework.isEmpty() || host.hasEnvironment ? 0 : frameworkRoom;
    if (space > 0)
        report.facts << Tr::tr("It needs %1 while it is unpacked, and %2 afterwards.")
                            .arg(formatSize(space), formatSize(tarball.unpackedSize));
    if (extra > 0)
        report.facts << Tr::tr("Allow about %1 more for %2.").arg(formatSize(extra), frameworkTitle(plan.framework));
    if (area.quotas.isEmpty())
        report.facts << Tr::tr("The free space in %1 could not be measured.").arg(host.place);

    for (const Quota &quota : area.quotas) {
        const auto weigh = [&](const Usage &usage, qint64 sure, qint64 likely, const QString &words,
                               QString (*format)(qint64)) {
            const auto room = usage.room();
            if (!room || likely == 0)
                return;
            const QString left = words.arg(quota.scopeText(), format(*room));
            if (sure > 0 && usage.hard && sure > *usage.hard - usage.used.value_or(0))
                report.problems.prepend({"folder", Tr::tr("It does not fit: it needs %1. %2").arg(format(sure), left)});
            else if (likely > *room)
                report.problems << FieldProblem{"folder", Tr::tr("It may not fit. %1").arg(left), false};
            else
                report.facts << left;
        };
        weigh(quota.space, space, space + extra, Tr::tr("%1: %2 left."), formatSize);
        const qint64 files = host.hasSdk ? 0 : tarball.fileCount;
        weigh(quota.files, files, files, Tr::tr("%1: %2 files left."), formatCount);
    }
}

} // namespace

Async<PoplarReport> checkPoplar(Connection &connection, PoplarPlan plan, Choices choices, QObject *context)
{
    const auto host = co_await connection.ask(poplar::hostQuery(plan, false), context);
    if (!host)
        co_return fail(host.error());
    const StorageArea area = co_await measureRoom(connection, host->place, choices, context);
    co_return reportOn(plan, *host, choices.identity, area);
}

PoplarReport reportOn(const PoplarPlan &plan, const PoplarHost &host, const Identity &identity, const StorageArea &area)
{
    PoplarReport report;
    if (host.hasSdk)
        report.facts
            << Tr::tr("%1 is there already. Cloister will test it, and will not upload it again.").arg(plan.sdk);
    else if (host.uploaded > 0)
        report.facts << Tr::tr("%1 of it has been uploaded already.").arg(formatSize(host.uploaded));
    checkHostSystem(report, plan.tarball.build.system, host.system, identity);
    checkSdkRoom(report, plan, host, area);
    if (!host.isWritable)
        report.problems.prepend({"folder", Tr::tr("%1 is not a folder that you may write in.").arg(host.place)});

    if (plan.framework.isEmpty() || host.hasEnvironment)
        return report;
    if (!host.hasPython)
        report.problems << FieldProblem{
            "python", Tr::tr("The %1 wheel needs Python %2, and %3 is missing or is another version. Give the path of "
                             "one, such as a conda environment's bin/python.")
                          .arg(frameworkTitle(plan.framework),
                               plan.pythonVersion.isEmpty() ? u"3"_s : plan.pythonVersion, plan.python)};
    else if (!host.makesVenvs)
        report.problems << FieldProblem{"python",
                                        Tr::tr("%1 cannot make an environment without the system's python3-venv or "
                                               "virtualenv. Give another, such as a conda environment's bin/python.")
                                            .arg(plan.python)};
    return report;
}

} // namespace cloister
