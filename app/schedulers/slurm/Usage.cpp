#include "schedulers/slurm/Usage.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "schedulers/slurm/AccountingPeriods.h"
#include "schedulers/slurm/Gres.h"

#include <QRegularExpression>
#include <QSet>

namespace cloister::slurm {

namespace {

// Memory and energy are left out: no site's budget is in them, and their units differ from tool to tool.
Resources countsIn(QStringView list)
{
    Resources counts;
    for (const QString &entry : commaList(list)) {
        const QString name = entry.section(u'=', 0, 0);
        bool isNumber = false;
        const qint64 count = entry.section(u'=', 1).toLongLong(&isNumber);
        if (isNumber && count >= 0 && count < 1'000'000'000'000
            && (name.startsWith("gres/"_L1) || splitWords("cpu billing node").contains(name)))
            counts.insert(name, count);
    }
    return counts;
}

Result<QList<JobRun>> parseRuns(const QString &table)
{
    enum Column { Id, Account, User, Eligible, Start, End, Elapsed, Limit, Held, ColumnCount };
    const auto rows = splitRows("sacct", table, u"|", ColumnCount);
    if (!rows)
        return fail(rows.error());
    QList<JobRun> runs;
    QHash<QStringView, Resources> sizes;
    for (const QList<QStringView> &row : *rows) {
        JobRun run{.id = row[Id].toString(),
                   .account = row[Account].toString(),
                   .user = row[User].toString(),
                   .eligible = parseTime(row[Eligible]),
                   .start = parseTime(row[Start]),
                   .end = parseTime(row[End]),
                   .elapsed = Seconds(parseInt(row[Elapsed]).value_or(0)),
                   .timeLimit = parseWallTime(row[Limit])};
        if (!run.start.isValid() || row[Held].isEmpty())
            continue;
        if (!run.end.isValid())
            run.end = run.start + run.elapsed;
        if (!sizes.contains(row[Held])) {
            Resources &held = sizes[row[Held]] = countsIn(row[Held]);
            // A site may account only for each model.
            held[gpuResource] = parseTres(row[Held]).count(u"gpu").value_or(0);
        }
        run.held = sizes[row[Held]];
        runs << run;
    }
    return runs;
}

QList<Allocation> allocationsOf(Allocation::Scope scope, QStringView limits, const std::optional<QString> &use)
{
    const Resources used = countsIn(use.value_or(QString()));
    const Resources minutes = countsIn(limits);
    QList<Allocation> allocations;
    for (const auto &[resource, limit] : minutes.asKeyValueRange())
        allocations << Allocation{resource, scope, 60 * limit,
                                  use ? std::optional(60 * used.value(resource)) : std::nullopt};
    return allocations;
}

// Empty if the site has no such tool or keeps it from users. One that did not answer is a failure.
Query<QString> optionalTableQuery(const QString &tool, const QStringList &arguments)
{
    return {command(tool, arguments), [tool](const Output &output) -> Result<QString> {
                static const QRegularExpression noAnswer("Unable to contact|Connection refused|timed out");
                if (output.exit.kind != Exit::Kind::Exited || output.standardError.contains(noAnswer))
                    return fail(failureOf(tool, output));
                return output.exit.succeeded() ? output.standardOutput : QString();
            }};
}

// Many sites keep a project's allocation in a QOS, which is named after the project or is its default.
Async<QList<Allocation>> fetchQosAllocations(Connection &connection, QString account, QString defaultQos,
                                             QObject *context)
{
    const QString names = distinct({account, defaultQos}).join(u',');
    const Query<QString> scontrol =
        optionalTableQuery("scontrol", {"-o", "show", "assoc_mgr", "flags=qos", "qos="_L1 + names});
    const auto records = co_await connection.ask(scontrol, context);
    co_return records.map([&](const QString &text) { return qosAllocationsIn(text, account, defaultQos); });
}

} // namespace

Async<QList<JobRun>> fetchRuns(Connection &connection, QStringList filter, int days, QObject *context)
{
    const auto queryFor = [&filter](int fromDaysAgo, int toDaysAgo) {
        const QStringList options{
            "-n",           "-p",
            "-X",           "--allusers",
            "--duplicates", "--noconvert",
            "-o",           "JobID,Account,User,Eligible,Start,End,ElapsedRaw,TimelimitRaw,AllocTRES"};
        Command list = command("sacct", options + filter + periodOptions(fromDaysAgo, toDaysAgo));
        list.timeLimit = 3min;
        return makeQuery<QList<JobRun>>(list, parseRuns);
    };
    auto runs = co_await fetchPeriods<JobRun>(connection, days, queryFor, context);
    QSet<std::pair<QString, qint64>> seen;
    if (runs)
        runs->removeIf([&seen](const JobRun &run) {
            const qsizetype before = seen.size();
            seen.insert({run.id, run.start.toSecsSinceEpoch()});
            return seen.size() == before;
        });
    co_return runs;
}

ProjectUse allocationsIn(const QString &tree, const QString &account, const QString &user)
{
    using enum Allocation::Scope;
    ProjectUse project{.account = account, .hidesAllocations = true};
    QList<QList<Allocation>> ancestors; // One for each space of indent
    for (const QString &line : tree.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList cells = line.split(u'|');
        const QString name = cells.first().trimmed();
        if (cells.size() < 4)
            continue;
        if (!cells[1].isEmpty()) {
            if (name == account && cells[1] == user)
                project.allocations << allocationsOf(Member, cells[2], cells[3]);
            continue;
        }
        ancestors.resize(cells.first().indexOf(name));
        if (name == account) {
            project.hidesAllocations = false;
            project.allocations << allocationsOf(Project, cells[2], cells[3]);
            for (const QList<Allocation> &inherited : std::as_const(ancestors))
                project.allocations << inherited;
        }
        ancestors << allocationsOf(ParentAccount, cells[2], cells[3]);
    }
    return project;
}

QList<Allocation> qosAllocationsIn(const QString &records, const QString &account, const QString &defaultQos)
{
    static const QRegularExpression record(R"(^QOS=(\S+)\(\d+\).*?\bGrpTRESMins=(\S*))",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression use(R"(\(\d+\))");
    static const QRegularExpression limitAndUse(R"(=\w+\((\d+)\))");
    QList<Allocation> allocations;
    for (const QRegularExpressionMatch &match : record.globalMatch(records)) {
        const QString name = match.captured(1);
        if (name == account || name == defaultQos)
            allocations << allocationsOf(
                name.contains(account) ? Allocation::Scope::Project : Allocation::Scope::ParentAccount,
                match.captured(2).remove(use), match.captured(2).replace(limitAndUse, R"(=\1)"));
    }
    return allocations;
}

Async<QList<ProjectUse>> fetchAllocations(Connection &connection, QStringList accounts, QString user, QString cluster,
                                          QObject *context)
{
    const Query<QString> sshare =
        optionalTableQuery("sshare", {"-n", "-P", "-o", "Account,User,GrpTRESMins,GrpTRESRaw"});
    const auto tree = co_await connection.ask(sshare, context);
    if (!tree)
        co_return fail(tree.error());
    QList<ProjectUse> projects;
    for (const QString &account : std::as_const(accounts)) {
        ProjectUse project = allocationsIn(*tree, account, user);
        const Query<QString> sacctmgr =
            optionalTableQuery("sacctmgr", {"-n", "-P", "show", "assoc", "account="_L1 + account,
                                            "format=Cluster,User,GrpTRESMins,DefaultQOS"});
        const auto table = co_await connection.ask(sacctmgr, context);
        if (!table)
            co_return fail(table.error());
        QString defaultQos;
        for (const QString &line : table->split(u'\n')) {
            // The database may still give the limit, though not the use.
            if (project.hidesAllocations && line.startsWith(cluster + "||"_L1))
                project.allocations << allocationsOf(Allocation::Scope::Project, line.section(u'|', 2, 2),
                                                     std::nullopt);
            if (line.startsWith(u"%1|%2|"_s.arg(cluster, user)))
                defaultQos = line.section(u'|', 3);
        }
        const auto inQos = co_await fetchQosAllocations(connection, account, defaultQos, context);
        if (!inQos)
            co_return fail(inQos.error());
        project.allocations << *inQos;
        projects << project;
    }
    co_return projects;
}

} // namespace cloister::slurm
