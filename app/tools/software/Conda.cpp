#include "tools/software/Conda.h"

#include "base/AddressSecrets.h"
#include "base/Json.h"
#include "base/JsonText.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "model/Recipe.h"
#include "model/Workshop.h"
#include "tools/Sections.h"
#include "tools/software/Pins.h"

#include <QRegularExpression>
#include <QSet>

namespace cloister::conda {

namespace {

constexpr std::array unsolvedOutcomes{std::pair("building"_L1, Solve::Outcome::Building),
                                      std::pair("no-conda"_L1, Solve::Outcome::NoConda),
                                      std::pair("nothing-to-solve"_L1, Solve::Outcome::NothingToSolve)};

// From pip's direct_url.json. By its name alone, such a package might be a stranger's on an index.
QString sourceOf(const QString &name, const QString &record)
{
    const Json direct = isTooDeep(record.toUtf8()) ? Json() : Json::parse(record.toStdString(), nullptr, false);
    const auto text = [&direct](const char *pointer) {
        const Json::json_pointer path(pointer);
        return direct.contains(path) && direct[path].is_string() ? direct[path].get<QString>() : QString();
    };
    QString address = withoutCredentials(text("/url"));
    if (address.isEmpty())
        return {};
    if (record.contains(QRegularExpression(R"("editable": *true)")))
        return "--editable="_L1 + address;
    if (!text("/vcs_info/vcs").isEmpty())
        address = u"%1+%2@%3"_s.arg(text("/vcs_info/vcs"), address, text("/vcs_info/commit_id"));
    if (!text("/subdirectory").isEmpty())
        address += "#subdirectory="_L1 + text("/subdirectory");
    return name + " @ "_L1 + address;
}

QList<Package> parsePackages(const QString &text)
{
    static const QRegularExpression quoted(R"re(["']([A-Za-z_][^"']*)["'])re");
    const QHash<QString, QString> sections = splitSections(text);
    QSet<QString> asked;
    for (const QRegularExpressionMatch &match : quoted.globalMatch(sections["history"]))
        asked.insert(packageName(match.captured(1)));
    QList<Package> packages;
    for (const QString &line : splitWords(sections["conda"])) {
        const QString name = line.section(u'-', 0, -3);
        packages << Package{.name = name,
                            .version = line.section(u'-', -2, -2),
                            .build = line.section(u'-', -1),
                            .wasAskedFor = asked.contains(name)};
    }
    QHash<QString, QString> records;
    for (const QString &line : sections["sources"].split(u'\n'))
        records.insert(line.section(u' ', 0, 0), line.section(u' ', 1));
    // One site-packages folder is often reached by two names.
    for (const QString &line : distinct(splitWords(sections["pip"]))) {
        const QString name = line.section(u'-', 0, 0).toLower().replace(u'_', u'-');
        if (std::ranges::count(packages, name, &Package::name) == 0)
            packages << Package{.name = name,
                                .version = line.section(u'-', 1),
                                .build = "pip",
                                .source = sourceOf(name, records.value(line))};
    }
    return packages;
}

// conda has one message. mamba has a log, whose errors draw the conflict as a tree.
Failure conflictOf(const Json &answer)
{
    QStringList lines{answer.value("message", QString())};
    for (const Json &entry : answer.value("log_history", Json::array())) {
        if (const auto message = entry.value("message", QString());
            entry.value("level", "") != "warning" && lines.filter(message).isEmpty())
            lines << message;
    }
    if (lines.join(u'\n').trimmed().isEmpty())
        lines = answer.value("solver_problems", QStringList());
    constexpr qsizetype longest = 6000;
    const QString words =
        withoutControls(lines.join(u'\n')).section("Current channels:"_L1, 0, 0).trimmed().left(longest);
    if (auto known = diagnose(words)) {
        known->detail = words;
        return *known;
    }
    if (words.contains("not installed"_L1) || words.contains("missing from the target"_L1))
        return notInstalledFailure(words);
    const bool isMissing = words.contains("not available from"_L1) || words.contains("does not exist"_L1);
    return {"conda",
            isMissing ? Tr::tr("A required package is not available for this architecture in these channels.")
                      : Tr::tr("These packages cannot be installed together."),
            words,
            isMissing ? Tr::tr("Check the spelling and the version, or list it under pip.")
                      : Tr::tr("Allow a wider range of versions, or try another Python version.")};
}

Result<QList<Environment>> parseEnvironments(const QString &text)
{
    enum Field { Prefix, Python, Subdir, Packages, Profile, Flags, Channels, FieldCount };
    QList<Environment> environments;
    for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList fields = line.split(u'\t');
        if (fields.size() != FieldCount)
            return fail(unexpectedOutput("list-environments", line));
        const QString arch = fields[Subdir].section(u'-', 1);
        const QStringList flags = fields[Flags].split(u',');
        environments << Environment{.prefix = fields[Prefix],
                                    .python = fields[Python],
                                    .arch = arch == u"64" ? u"x86_64"_s : arch,
                                    .packageCount = fields[Packages].toInt(),
                                    .condaProfile = fields[Profile],
                                    .programs = flags.filter("program="_L1).replaceInStrings("program=", ""),
                                    .hasKernel = flags.contains(u"kernel"),
                                    .channels = splitWords(fields[Channels]),
                                    .hasVariables = flags.contains(u"variables")};
        if (flags.contains(u"venv"))
            environments.last().kind = Environment::Kind::Venv;
        else if (flags.contains(u"pixi"))
            environments.last().kind = Environment::Kind::Pixi;
        if (flags.contains(u"building"))
            environments.last().state = Environment::State::Building;
        else if (flags.contains(u"interrupted"))
            environments.last().state = Environment::State::Interrupted;
        else if (flags.contains(u"unfinished"))
            environments.last().state = Environment::State::Unfinished;
    }
    return environments;
}

} // namespace

Query<QList<Environment>> environmentsQuery(const Choices &choices)
{
    QStringList arches{choices.identity.arch};
    for (const PartitionChoice &partition : choices.partitions)
        arches << partition.arch;
    arches.removeAll(QString());
    QStringList folders;
    for (const QString &project : choices.accounts() + choices.identity.groups) {
        for (const QString &arch : std::as_const(arches))
            folders << fillPlaceholders(choices.site.conda.environmentsFolder, {{"user", choices.identity.user},
                                                                                {"home", choices.identity.home},
                                                                                {"project", project},
                                                                                {"arch", arch}});
    }
    if (choices.site.workshop)
        folders << choices.site.workshop->environment;
    Command command = Command::fromScript("list-environments", distinct(folders));
    command.script.prepend(scriptResource("build-folder"));
    command.environment << "CLOISTER_PROGRAMS="_L1 + distinct(transformed(choices.apps, &App::program)).join(u' ');
    return makeQuery<QList<Environment>>(command, parseEnvironments);
}

Query<QList<Package>> packagesQuery(const QString &prefix)
{
    return makeQuery<QList<Package>>(Command::fromScript("list-packages", {prefix}), parsePackages);
}

Query<QString> lockQuery(const QString &prefix, const QList<Package> &packages)
{
    return makeQuery<QString>(Command::fromScript("list-addresses", {prefix}), [packages](const QString &text) {
        QString lock = "# Install it with: conda create --prefix FOLDER --file THIS_FILE\n@EXPLICIT\n"_L1
                       + withoutCredentials(text);
        // conda-lock also writes them so. conda takes them for comments.
        for (const QString &line : pipRequirements(packages))
            lock += u"# pip %1\n"_s.arg(line);
        return lock;
    });
}

Result<QList<Package>> parseSolution(const QString &text)
{
    // A module or a plug-in may print first.
    const QByteArray json = text.mid(std::max<qsizetype>(0, (u'\n' + text).indexOf("\n{"_L1))).toUtf8();
    if (isTooDeep(json))
        return fail(unexpectedOutput("conda", text));
    try {
        const Json answer = Json::parse(json.begin(), json.end());
        if (!answer.value("success", false))
            return fail(conflictOf(answer));
        const Json actions = answer.value("actions", Json::object());
        QHash<QString, Bytes> downloads;
        for (const Json &fetch : actions.value("FETCH", Json::array()))
            downloads.insert(fetch.at("name").get<QString>(), fetch.value("size", Bytes(0)));
        QList<Package> packages;
        for (const Json &link : actions.value("LINK", Json::array())) {
            const auto name = link.at("name").get<QString>();
            packages << Package{name, link.at("version").get<QString>(), link.value("build_string", QString()),
                                downloads.contains(name) ? std::optional(downloads[name]) : std::nullopt};
        }
        for (const Json &unlink : actions.value("UNLINK", Json::array())) {
            const auto name = unlink.at("name").get<QString>();
            const QString build = unlink.value("build_string", QString());
            if (const auto successor = std::ranges::find(packages, name, &Package::name); successor != packages.end())
                successor->oldBuild = build;
            else
                packages << Package{
                    .name = name, .version = unlink.at("version").get<QString>(), .build = build, .isRemoved = true};
        }
        return packages;
    } catch (const Json::exception &) {
        return fail(unexpectedOutput("conda", text));
    }
}

Query<Solve> solveQuery(const EnvironmentPlan &plan, bool mayInstallConda)
{
    Command command = plan.solve;
    if (mayInstallConda)
        command.arguments << "install";
    return {command, [prefix = plan.prefix](const Output &output) -> Result<Solve> {
                const QHash<QString, QString> sections = splitSections(output.standardOutput);
                const QString place = sections["place"].section(u'\n', 0, 0);
                const auto refusal = [](const QString &message) {
                    return fail({.source = "check", .message = message, .field = "prefix"});
                };
                if (sections.contains("busy"))
                    return refusal(
                        Tr::tr("A different build of %1 is under way. Try again when it has ended.").arg(prefix));
                if (sections.contains("exists"))
                    return refusal(Tr::tr("%1 exists already, and was left as it is.").arg(prefix));
                if (sections.contains("missing"))
                    return refusal(Tr::tr("%1 is not a conda environment.").arg(prefix));
                if (sections.contains("no-original"))
                    return fail({.source = "check",
                                 .message = Tr::tr("There is no conda environment to clone there."),
                                 .field = "clone"});
                if (sections.contains("unfinished"))
                    return refusal(Tr::tr("%1 is unfinished. Finish making it before you add packages.").arg(prefix));
                if (sections.contains("unwritable"))
                    return refusal(Tr::tr("You may not write in %1.").arg(place));
                for (const auto &[section, outcome] : unsolvedOutcomes) {
                    if (sections.contains(section))
                        return Solve{outcome, place};
                }
                if (output.exit.succeeded() && sections["solution"].contains(u'{'))
                    return parseSolution(sections["solution"]).map([&place](const QList<Package> &packages) {
                        return Solve{.place = place, .packages = packages};
                    });
                const Failure plain{
                    .source = "conda",
                    .message = Tr::tr("The check did not finish (%1).")
                                   .arg(output.exit.succeeded() ? Tr::tr("conda gave no answer") : output.exit.text())};
                Failure failure = diagnose(output.standardError).value_or(plain);
                failure.detail = excerpt(output.standardError.right(600));
                return fail(failure);
            }};
}

Failure notInstalledFailure(const QString &detail)
{
    return {"conda", Tr::tr("conda has installed no such package there."), detail,
            Tr::tr("If pip did, list it under pip.")};
}

Failure cpuBuildFailure(const QString &message)
{
    return {.source = "conda",
            .message = message,
            .advice = Tr::tr("Choose the framework's recipe, which picks a GPU build, or loosen the versions. To build "
                             "for CPUs on purpose, set “Build for” to CPUs, or add --accelerator cpu.")};
}

std::optional<Failure> diagnose(const QString &log)
{
    const QList<std::pair<QString, Failure>> signs{
        {"No space left|quota exceeded|NoSpaceLeft|libmamba Write failed|Failed writing received data|Errno (28|122)",
         {"conda",
          Tr::tr("The disk or your quota is full."),
          {},
          Tr::tr("Free some space on the Storage page, and then try again.")}},
        {"cannot use these GPUs", cpuBuildFailure(Tr::tr("The framework that was installed cannot use these GPUs."))},
        {"CondaToS|Terms of Service have not been",
         {"conda",
          Tr::tr("Your own conda settings add Anaconda's channels, whose terms you have not accepted."),
          {},
          Tr::tr("Add nodefaults to the file's channels, or accept them with “conda tos accept”.")}},
        {"The user requested \\(constraint\\) (torch|tensorflow|jaxlib)",
         {"pip",
          Tr::tr("pip would have had to replace the environment's framework, and with it the GPU build."),
          {},
          Tr::tr("Take the package from conda, or choose a version of it that fits the framework's.")}},
        {"checksum is not",
         {"conda",
          Tr::tr("conda's installer did not match its published checksum, so it was not run."),
          {},
          Tr::tr("Try again. If it repeats, tell the help desk.")}},
        {"An index refused pip's login",
         {"pip",
          Tr::tr("An index needs a login, and it was missing or wrong."),
          {},
          Tr::tr("Cloister does not keep passwords or tokens, so give the address again with yours in it.")}},
        {"HTTP 401|status: 401|401 Unauthorized|401 Error",
         {"conda",
          Tr::tr("A channel needs a login, and it was missing or wrong."),
          {},
          Tr::tr("Cloister does not keep passwords or tokens, so give the address again with yours in it. With mamba "
                 "or micromamba, save a token with their “auth login” command.")}},
        {"could not be downloaded|CondaHTTPError|HTTP 000|Download error|Could(n't| not) "
         "(resolve|connect)|NewConnectionError|ProxyError|Network is unreachable",
         {"conda",
          Tr::tr("The packages could not be reached over the network."),
          {},
          Tr::tr("At many sites, compute nodes have no internet access, or need https_proxy set in your profile. The "
                 "help desk can "
                 "say which.")}},
        {"Lmod has detected|Unable to locate a modulefile|module: command not found",
         {"conda",
          Tr::tr("A module could not be loaded."),
          {},
          Tr::tr("Check its name. Modules differ between architectures.")}},
        {"No matching distribution",
         {"pip",
          Tr::tr("pip has no such package for this Python and architecture."),
          {},
          Tr::tr("Check the spelling and the version, or list it under conda.")}}};
    for (const auto &[pattern, failure] : signs) {
        if (log.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption)))
            return failure;
    }
    return std::nullopt;
}

} // namespace cloister::conda
