#include "base/Text.h"
#include "tools/Sections.h"
#include "tools/software/Conda.h"

namespace cloister::conda {

namespace {

QList<Barrier> parseBarriers(const QString &text, const QString &prefix)
{
    QList<Barrier> barriers;
    for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u'\t');
        if (fields.size() < 4)
            continue; // The rest of a name with a line break in it
        const int wanted = fields[0].toInt();
        barriers << Barrier{.path = fields[3],
                            .group = fields[2],
                            .admitsGroup = ((fields[1].toInt(nullptr, 8) >> 3) & wanted) != 0,
                            .isAbove = wanted == 1 && fields[3] != prefix};
    }
    return barriers;
}

} // namespace

Query<QList<Barrier>> sharedEnvironmentQuery(const QString &prefix)
{
    const auto parse = [prefix](const QString &text) -> Result<QList<Barrier>> {
        const QHash<QString, QString> sections = splitSections(text);
        if (sections.contains("usable"))
            return parseBarriers(sections["usable"], prefix);
        if (sections.contains("missing"))
            return fail({.source = "environment",
                         .message = Tr::tr("There is no environment at %1.").arg(prefix),
                         .advice = Tr::tr("It may not be built yet.")});
        if (sections.contains("closed"))
            return fail({.source = "environment",
                         .message = Tr::tr("You may not use %1.").arg(sections["closed"].trimmed()),
                         .advice = Tr::tr("Its owner must open it to you, or add you to its group.")});
        return fail(unexpectedOutput("check-shared", text));
    };
    return makeQuery<QList<Barrier>>(Command::fromScript("check-shared", {prefix}), parse);
}

Result<QStringList> groupsToPass(const QList<Barrier> &barriers, const QString &prefix, const QString &owner)
{
    QStringList groups;
    for (const Barrier &barrier : barriers) {
        // A group that is named after a user has nobody else in it.
        if (!barrier.admitsGroup || barrier.group == owner) {
            const QString mend = barrier.isAbove ? shellJoin({"chmod", "o+x", barrier.path})
                                                 : shellJoin({"chmod", "-R", "o+rX", prefix + u'/'});
            return fail({.source = "check",
                         .message = Tr::tr("Learners could not use it, since %1 is closed to them.").arg(barrier.path),
                         .advice = Tr::tr("To let them in, run: %1").arg(mend)});
        }
        groups << barrier.group;
    }
    groups.removeDuplicates();
    return groups;
}

} // namespace cloister::conda
