#include "sources/slurm/Accounts.h"

#include "model/Text.h"
#include "sources/slurm/Slurm.h"

namespace cloister::slurm {

namespace {
const QStringList associationFields{"DefaultAccount", "Account", "Partition", "MaxWall"};
} // namespace

Result<QList<Association>> parseAssociations(const QString &table)
{
    const auto rows = splitRows("sacctmgr", table, u"|", associationFields.size());
    if (!rows)
        return fail(rows.error());
    QList<Association> associations;
    for (const QList<QStringView> &row : *rows) {
        const auto field = [&row](QStringView name) { return row[associationFields.indexOf(name)]; };
        if (field(u"Account").isEmpty())
            continue;
        associations << Association{.account = field(u"Account").toString(),
                                    .partition = field(u"Partition").toString(),
                                    .isDefault = field(u"DefaultAccount") == field(u"Account"),
                                    .maxTime = parseSlurmDuration(field(u"MaxWall"))};
    }
    return associations;
}

Query<QList<Association>> associationsQuery(const QString &user)
{
    Command list = command("sacctmgr", {"-n", "-p", "show", "user", "name="_L1 + user, "withassoc",
                                        "format="_L1 + associationFields.join(u',')});
    list.timeLimit = 20s;
    return makeQuery<QList<Association>>(list, parseAssociations);
}

} // namespace cloister::slurm
