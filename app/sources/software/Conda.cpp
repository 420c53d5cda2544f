#include "sources/software/Conda.h"

#include "model/Text.h"

namespace cloister::conda {

Result<QList<Environment>> parseEnvironments(const QString &text)
{
    enum Field { Prefix, Python, Subdir, Packages, Profile, Jupyter, FieldCount };
    QList<Environment> environments;
    for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u'\t');
        if (fields.size() != FieldCount)
            return fail(unexpectedOutput("list-environments", line));
        const QString arch = fields[Subdir].section(u'-', 1);
        environments << Environment{.prefix = fields[Prefix],
                                    .python = fields[Python],
                                    .arch = arch == u"64" ? u"x86_64"_s : arch,
                                    .packageCount = fields[Packages].toInt(),
                                    .condaProfile = fields[Profile],
                                    .hasJupyter = fields[Jupyter] == u"yes"};
    }
    return environments;
}

Query<QList<Environment>> environmentsQuery(const Choices &choices)
{
    QStringList arches{choices.identity.arch};
    for (const PartitionChoice &partition : choices.partitions)
        arches << partition.arch;
    arches.removeAll(QString());

    QStringList folders;
    for (const QString &project : choices.accounts() + choices.identity.groups) {
        for (const QString &arch : std::as_const(arches)) {
            folders << fillPlaceholders(choices.site.conda.environmentsFolder, {{"user", choices.identity.user},
                                                                                {"home", choices.identity.home},
                                                                                {"project", project},
                                                                                {"arch", arch}});
        }
    }
    folders.removeDuplicates();
    folders.removeAll(QString());
    return makeQuery<QList<Environment>>(Command::fromScript("list-environments", folders), parseEnvironments);
}

Query<QString> checkPlaceQuery(const QString &prefix)
{
    return {Command::fromScript("check-place", {prefix}), [prefix](const Output &output) -> Result<QString> {
                if (output.exit.succeeded())
                    return Tr::tr("%1 is free, and you may write there.").arg(prefix);
                return fail(
                    {"conda", Tr::tr("The environment cannot be made there."), failureOf("conda", output).detail});
            }};
}

} // namespace cloister::conda
