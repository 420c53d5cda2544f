#include "demo/tools/CondaTools.h"

#include "base/Json.h"
#include "base/Text.h"
#include "demo/Words.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

QString environmentLine(const Environment &item, const QString &state)
{
    return u"%1\t%2\tlinux-%3\t%4\t%5\t%6,%7\tconda-forge\n"_s.arg(
        item.prefix, item.python, item.arch, QString::number(item.packageCount), item.condaProfile,
        item.hasJupyter ? "jupyter,kernel"_L1 : ""_L1, state);
}

QString condaRoot(const Simulation &simulation)
{
    return simulation.isPod ? demoHome : demoScratch + "/ppc64le"_L1;
}

// The environment's figures follow its list of packages.
void setPackages(Simulation &simulation, Environment &environment, const QStringList &packages)
{
    const auto named = [&packages](const QString &name) { return std::ranges::find(packages, name, packageName); };
    environment.packageCount += int(packages.size() - packagesIn(simulation, environment.prefix).size());
    if (named("python") != packages.end())
        environment.python = versionOf(*named("python"));
    environment.hasJupyter = named("jupyterlab") != packages.end() || named("ipykernel") != packages.end();
    simulation.packages[environment.prefix] = packages;
}

} // namespace

Output listEnvironments(Simulation &simulation, const Command & /*command*/)
{
    finishBuilds(simulation);
    QMap<QString, QString> lines;
    for (const Environment &item : std::as_const(simulation.environments))
        lines.insert(item.prefix, environmentLine(item, {}));
    for (const SimBuild &build : std::as_const(simulation.builds)) {
        if (!build.isCancelled || !lines.contains(build.prefix))
            lines.insert(build.prefix, environmentLine({.prefix = build.prefix, .arch = simulation.arch()},
                                                       build.isCancelled ? u"unfinished"_s : u"building"_s));
    }
    return {lines.values().join(QString())};
}

Output listPackages(Simulation &simulation, const Command &command)
{
    const QString prefix = command.arguments.value(0);
    if (!simulation.findEnvironment(prefix))
        return {"@@ conda\n"};
    const QStringList asked = packagesIn(simulation, prefix);
    QString text = "@@ conda\n";
    for (const QString &package : asked + basePackages())
        text += u"%1-%2-simulated_0\n"_s.arg(packageName(package), versionOf(package));
    return {text + u"@@ history\n# update specs: ['%1']\n"_s.arg(asked.join("', '"_L1))};
}

Output solveEnvironment(Simulation &simulation, const Command &command)
{
    finishBuilds(simulation);
    const QString prefix = scriptSetting(command.script, "prefix").value(0);
    const bool extends = scriptSetting(command.script, "extend").value(0) == u"true";
    const QString place =
        u"@@ place\n%1\n"_s.arg(prefix.startsWith(demoHome) ? demoHome : u"/nobackup/projects/bddemo01"_s);
    if ((simulation.findEnvironment(prefix) != nullptr) != extends)
        return {place + (extends ? "@@ missing\n"_L1 : "@@ exists\n"_L1)};

    const bool hasGpuBuilds = !scriptSetting(command.script, "channels").filter("open-ce").isEmpty();
    Json links = Json::array();
    for (const QString &package : scriptSetting(command.script, "specs") + (extends ? QStringList() : basePackages())) {
        const QString name = packageName(package);
        const bool isFramework = name == u"pytorch" || name == u"tensorflow";
        const QString build = hasGpuBuilds ? u"cuda12.2_simulated"_s : u"cpu_simulated"_s;
        links.push_back({{"name", name},
                         {"version", versionOf(package)},
                         {"build_string", isFramework ? build : u"simulated_0"_s},
                         {"size", isFramework ? 1400 * MiB : name.size() * 900 * KiB}});
    }
    const Json answer{{"success", true}, {"actions", {{"LINK", links}, {"FETCH", links}}}};
    return {place + "@@ solution\n"_L1 + QString::fromStdString(answer.dump())};
}

Output startBuild(Simulation &simulation, const Command &command)
{
    const QString script = QString::fromUtf8(command.input);
    SimBuild build{.prefix = command.arguments.value(0), .started = QDateTime::currentMSecsSinceEpoch()};
    // Slow enough at any speed for its log to be followed.
    build.lineTime = std::max(40, build.lineTime / std::max(1, simulation.settings.speed));
    if (const auto old = std::ranges::find(simulation.builds, build.prefix, &SimBuild::prefix);
        old != simulation.builds.end() && script.isEmpty()) {
        old->isCancelled = false;
        old->started = build.started;
        return {};
    }
    simulation.builds.removeIf([&build](const SimBuild &old) { return old.prefix == build.prefix && old.isCancelled; });
    for (const QString &line : script.section("\n}\n"_L1, 0, 0).split(u'\n')) {
        const QStringList words = splitCommand(line);
        if (words.value(0) == u"step")
            build.lines << "\n==> "_L1 + words.value(1);
        if (words.value(1) != u"install")
            continue;
        for (const QString &package : words.sliced(2)) {
            if (package.startsWith(u'-'))
                break;
            build.packages << package;
            build.lines << u"  + %1 (simulated: nothing is downloaded)"_s.arg(package);
        }
    }
    build.lines << "The environment is ready: "_L1 + build.prefix;
    if (std::ranges::count(simulation.builds, build.prefix, &SimBuild::prefix) == 0)
        simulation.builds << build;
    return {};
}

Output cancelBuild(Simulation &simulation, const Command &command)
{
    for (SimBuild &build : simulation.builds)
        build.isCancelled |= build.prefix == command.arguments.value(0);
    return {};
}

Output deleteEnvironment(Simulation &simulation, const Command &command)
{
    removeEnvironment(simulation, scriptSetting(command.script, "prefix").value(0));
    return {};
}

QString condaProfile(const Simulation &simulation)
{
    return condaRoot(simulation) + "/miniconda/etc/profile.d/conda.sh"_L1;
}

QString environmentsFolder(const Simulation &simulation)
{
    return condaRoot(simulation) + (simulation.isPod ? "/.conda/envs"_L1 : "/envs"_L1);
}

QStringList basePackages()
{
    return splitWords("ca-certificates libgcc libzlib ncurses openssl readline setuptools sqlite tk tzdata wheel");
}

QStringList packagesIn(const Simulation &simulation, const QString &prefix)
{
    return simulation.packages.value(prefix, {"python=3.10.14", "pytorch=2.1.2", "jupyterlab=4.2.5", "numpy=1.26.4"});
}

QString versionOf(const QString &specification)
{
    static const QRegularExpression number(R"([=><]=?(\d[\d.]*))");
    static const QHash<QString, QString> usual{
        {"python", "3.12.7"}, {"pytorch", "2.1.2"}, {"torch", "2.1.2"}, {"numpy", "1.26.4"}, {"jupyterlab", "4.2.5"}};
    const QString asked = number.match(specification).captured(1);
    const QString invented = u"%1.%2.0"_s.arg(specification.size() % 3 + 1).arg(specification.size());
    return asked.isEmpty() ? usual.value(packageName(specification), invented) : asked;
}

void addPackages(Simulation &simulation, const QString &prefix, const QStringList &packages)
{
    Environment *environment = simulation.findEnvironment(prefix);
    if (!environment) {
        simulation.environments << Environment{
            .prefix = prefix, .arch = simulation.arch(), .packageCount = int(basePackages().size())};
        environment = &simulation.environments.last();
        simulation.packages[prefix] = {};
    }
    QStringList all = packagesIn(simulation, prefix);
    for (const QString &package : packages) {
        all.removeIf([&package](const QString &old) { return packageName(old) == packageName(package); });
        all << package;
    }
    setPackages(simulation, *environment, all);
}

void removePackages(Simulation &simulation, const QString &prefix, const QStringList &names)
{
    QStringList left = packagesIn(simulation, prefix);
    left.removeIf([&names](const QString &package) { return names.contains(packageName(package)); });
    if (Environment *environment = simulation.findEnvironment(prefix))
        setPackages(simulation, *environment, left);
}

void removeEnvironment(Simulation &simulation, const QString &prefix)
{
    simulation.environments.removeIf([&prefix](const Environment &item) { return item.prefix == prefix; });
    simulation.builds.removeIf([&prefix](const SimBuild &build) { return build.prefix == prefix; });
    simulation.packages.remove(prefix);
}

void finishBuilds(Simulation &simulation)
{
    simulation.builds.removeIf([&simulation](const SimBuild &build) {
        if (build.isCancelled || build.linesDone() < build.lines.size())
            return false;
        addPackages(simulation, build.prefix, build.packages);
        return true;
    });
}

} // namespace cloister::demo
