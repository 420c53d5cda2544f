#include "schedulers/kubernetes/ProfileManifest.h"

#include "base/Text.h"
#include "base/Yaml.h"

#include <QRegularExpression>

namespace cloister::kube {

namespace {

constexpr qsizetype longestObjectName = 63;
constexpr auto noTolerations = "none"_L1;

Form profileDefaults(const QString &resource, const Platform &platform)
{
    QStringList models;
    QStringList taints;
    qint64 most = 1;
    for (const Machine &machine : platform.machinesWith(resource)) {
        most = std::max(most, machine.allocatable[resource] / whole);
        for (const Toleration &taint : machine.node.available == false ? QList<Toleration>() : machine.taints)
            taints << taint.text();
        for (const Accelerator &item : machine.node.accelerators)
            models << (item.gres == resource ? item.label() : QString());
    }
    models.removeAll(QString());
    models.removeDuplicates();
    taints.removeDuplicates();

    const Vendor *vendor = vendorOf(resource);
    QString title = vendor ? vendor->name : resource;
    if (vendor && models.size() == 1 && !title.contains(models[0]))
        title += u' ' + models[0];
    const auto kind = platform.servedKinds.value(platform.servedKinds.size() - 1, Profile::Kind::Hardware);
    return {{"resource", resource},
            {"kind", profileKindNames().at(qToUnderlying(kind))},
            {"name", nearestName(QString(resource).remove(QRegularExpression(R"(\.\w+(?=/))")), longestObjectName)},
            {"title", title},
            {"project", platform.sharedProject},
            {"most", QString::number(most)},
            {"tolerations", taints.isEmpty() ? QString(noTolerations) : taints.join(u' ')}};
}

QStringList doubtfulTaints(const Form &form, const Platform &platform)
{
    QList<Machine> machines = platform.machinesWith(form["resource"]);
    machines.removeIf([](const Machine &machine) { return machine.node.available == false; });
    QStringList doubtful;
    for (const Machine &machine : std::as_const(machines)) {
        for (const Toleration &taint : machine.taints) {
            const bool isOnAll =
                std::ranges::all_of(machines, [&taint](const Machine &other) { return other.taints.contains(taint); });
            if ((!isOnAll || taint.effect == u"NoExecute") && form["tolerations"].contains(taint.text()))
                doubtful << taint.text();
        }
    }
    doubtful.removeDuplicates();
    return doubtful;
}

Json tolerationsJson(const QString &typed, QList<FieldProblem> &problems)
{
    static const QRegularExpression form(
        R"(\A(\w[\w./-]{0,315})(?:=([\w.-]{0,63}))?(?::(NoSchedule|PreferNoSchedule|NoExecute))?\z)");
    Json list = Json::array();
    for (const QString &word :
         typed == noTolerations ? QStringList() : splitWords(QString(typed).replace(u',', u' '))) {
        const QRegularExpressionMatch match = form.match(word);
        if (!match.hasMatch()) {
            problems << FieldProblem{"tolerations",
                                     Tr::tr("“%1” is not a taint such as key=value:NoSchedule.").arg(excerpt(word))};
            break;
        }
        const bool hasValue = match.capturedLength(2) > 0;
        Json item{{"key", match.captured(1)}, {"operator", hasValue ? "Equal" : "Exists"}};
        if (hasValue)
            item["value"] = match.captured(2);
        if (match.hasCaptured(3))
            item["effect"] = match.captured(3);
        list.push_back(item);
    }
    return list;
}

Json identifiersJson(const Form &form, const Platform &platform)
{
    Amounts largest;
    for (const Machine &machine : platform.machinesWith(form["resource"])) {
        for (const char *resource : {"cpu", "memory"})
            largest[QLatin1StringView(resource)] =
                std::max(largest[QLatin1StringView(resource)], machine.allocatable.value(QLatin1StringView(resource)));
    }
    const auto identifier = [](const QString &name, const QString &resource, const char *type, const Json &least,
                               const Json &usual) {
        return Json{{"displayName", name},
                    {"identifier", resource},
                    {"resourceType", type},
                    {"minCount", least},
                    {"defaultCount", usual}};
    };
    Json cpu = identifier("CPU", "cpu", "CPU", 1, 2);
    Json memory = identifier("Memory", "memory", "Memory", "2Gi", "8Gi");
    Json accelerator = identifier(form["title"], form["resource"], "Accelerator", 1, 1);
    if (const qint64 cpus = largest["cpu"] / whole; cpus >= 2)
        cpu["maxCount"] = cpus;
    if (const qint64 gibibytes = largest["memory"] / whole / GiB; gibibytes >= 8)
        memory["maxCount"] = u"%1Gi"_s.arg(gibibytes);
    accelerator["maxCount"] = form["most"].toInt();
    return Json::array({cpu, memory, accelerator});
}

Json profileJson(Profile::Kind kind, const Form &form, const Json &tolerations, const Setting &setting)
{
    Json metadata{{"name", form["name"]}, {"namespace", form["project"]}};
    const auto object = [&metadata](const QString &version, const char *kindName, const Json &spec) {
        return Json{{"apiVersion", version}, {"kind", kindName}, {"metadata", metadata}, {"spec", spec}};
    };
    if (kind != Profile::Kind::Hardware) {
        Json spec{{"displayName", form["title"]}, {"enabled", true}};
        const bool isAccelerator = kind == Profile::Kind::Accelerator;
        if (isAccelerator)
            spec["identifier"] = form["resource"];
        else
            spec["identifiers"] = identifiersJson(form, setting.platform);
        spec["tolerations"] = tolerations;
        return isAccelerator ? object("dashboard.opendatahub.io/v1", "AcceleratorProfile", spec)
                             : object("dashboard.opendatahub.io/v1alpha1", "HardwareProfile", spec);
    }

    metadata["annotations"] = {{"opendatahub.io/display-name", form["title"]}, {"opendatahub.io/disabled", "false"}};
    Json spec{{"identifiers", identifiersJson(form, setting.platform)}};
    if (!tolerations.empty())
        spec["scheduling"] = {{"type", "Node"}, {"node", {{"tolerations", tolerations}}}};
    const QString version = "infrastructure.opendatahub.io/v1";
    const bool isAlphaOnly =
        !setting.login.apiVersions.contains(version) && setting.login.apiVersions.contains(version + "alpha1"_L1);
    return object(isAlphaOnly ? version + "alpha1"_L1 : version, "HardwareProfile", spec);
}

QList<FieldProblem> checkProfile(Profile::Kind kind, const Form &form, const Platform &platform)
{
    static const QRegularExpression resourceForm(R"(\A[a-z0-9.-]{1,253}/\w[\w.-]{0,62}\z)");

    QList<FieldProblem> problems = checkName("name", form["name"], longestObjectName);
    if (platform.servedKinds.isEmpty())
        problems << FieldProblem{"kind",
                                 Tr::tr("This cluster has no hardware profiles. They are part of OpenShift AI.")};
    else if (!platform.servedKinds.contains(kind))
        problems << FieldProblem{"kind", Tr::tr("This cluster does not support %1.").arg(kindText(kind))};

    if (!resourceForm.match(form["resource"]).hasMatch())
        problems << FieldProblem{"resource", Tr::tr("Name the accelerator's resource, such as nvidia.com/gpu.")};
    else if (!platform.machines.hidden && platform.machinesWith(form["resource"]).isEmpty())
        problems << FieldProblem{"resource", Tr::tr("No node offers this, so its workbenches would wait."), false};

    if (!isProjectName(form["project"]))
        problems << FieldProblem{"project",
                                 Tr::tr("A project's name has only lower-case letters, digits and hyphens.")};
    if (const int most = parseInt(form["most"]).value_or(0); most < 1 || most > 4096)
        problems << FieldProblem{"most", Tr::tr("Give a whole number from 1 to 4096.")};
    if (form["title"].size() > 250)
        problems << FieldProblem{"title", Tr::tr("A title has at most 250 characters.")};
    if (platform.machines.hidden && form["tolerations"] == noTolerations)
        problems << FieldProblem{
            "tolerations", Tr::tr("The nodes' taints are not known. %1").arg(platform.machines.hidden->message), false};

    const QString key = Profile{.kind = kind, .name = form["name"], .project = form["project"]}.key();
    if (std::ranges::count(platform.profiles.items, key, &Profile::key) > 0)
        problems << FieldProblem{"name", Tr::tr("%1 has a profile of this name already.").arg(form["project"])};
    return problems;
}

} // namespace

ManifestPlan planProfile(const Form &given, const Setting &setting)
{
    const Platform &platform = setting.platform;
    QString resource = given["resource"].trimmed();
    if (resource.isEmpty())
        resource =
            (platform.resourcesWithoutProfile() + platform.resources()).value(0, vendors().constFirst().resource);

    ManifestPlan plan;
    plan.form = withBlanksFrom(profileDefaults(resource, platform), given);
    const auto kind = static_cast<Profile::Kind>(std::max<qsizetype>(0, profileKindNames().indexOf(plan.form["kind"])));
    plan.problems = checkProfile(kind, plan.form, platform);
    const QList<Profile> profiles = platform.usableProfiles();
    if (const auto other = std::ranges::find(profiles, resource, &Profile::accelerator); other != profiles.end())
        plan.problems << FieldProblem{"resource", Tr::tr("%1 has a profile already: %2.").arg(resource, other->name),
                                      false};
    if (const QStringList doubtful = doubtfulTaints(plan.form, platform); !doubtful.isEmpty())
        plan.problems << FieldProblem{"tolerations",
                                      Tr::tr("Check %1. A taint that evicts pods, or that only some of these nodes "
                                             "have, may mark one as out of service.")
                                          .arg(doubtful.join(", "_L1)),
                                      false};
    plan.script =
        toYaml({profileJson(kind, plan.form, tolerationsJson(plan.form["tolerations"], plan.problems), setting)});
    return plan;
}

} // namespace cloister::kube
