#include "cluster/workbenches/Readiness.h"

#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::kube {

namespace {

using Outcome = Step::Outcome;

Step passed(const QString &finding)
{
    return {.finding = finding};
}

Step missing(const QString &finding, const QString &fix)
{
    return {.outcome = Outcome::Missing, .finding = finding, .fix = fix};
}

Step unknown(const Failure &why)
{
    return {.outcome = Outcome::Unknown, .finding = why.message, .fix = why.advice};
}

QString nodeCountText(qsizetype count)
{
    return Tr::tr("%n node(s)", nullptr, int(count));
}

qsizetype countLabelled(const Platform &platform, const QString &pattern)
{
    const QRegularExpression label(R"(\Afeature\.node\.kubernetes\.io/)"_L1 + pattern);
    return std::ranges::count_if(platform.machines.items, [&label](const Machine &machine) {
        return std::ranges::any_of(machine.labels.keys(), [&](const QString &key) {
            return key.contains(label) && machine.labels[key] != u"false";
        });
    });
}

QStringList resourcesOf(const Vendor &vendor, const Platform &platform)
{
    QStringList resources = platform.resources();
    resources.removeIf([&vendor](const QString &resource) { return !vendor.provides(resource); });
    return resources;
}

Step judgeOperator(const kube::Operator &installed)
{
    if (installed.hasSucceeded())
        return passed(Tr::tr("%1 has succeeded.").arg(installed.name));
    return missing(
        Tr::tr("%1 is in phase %2. %3")
            .arg(installed.name, installed.phase.isEmpty() ? u"Pending"_s : installed.phase, excerpt(installed.message))
            .trimmed(),
        Tr::tr("See why with: oc describe csv %1 -n %2").arg(installed.name, installed.project));
}

Step checkDiscovery(const Platform &platform)
{
    if (const auto installed = platform.findOperator({"nfd."}))
        return judgeOperator(*installed);
    if (const qsizetype labelled = countLabelled(platform, {}); labelled > 0)
        return passed(Tr::tr("Its labels are on %1.").arg(nodeCountText(labelled)));
    if (const auto hidden = platform.operators.hidden ? platform.operators.hidden : platform.machines.hidden)
        return unknown(*hidden);
    return missing(Tr::tr("Node Feature Discovery is not installed."),
                   platform.operators.isServed
                       ? Tr::tr("Install the Node Feature Discovery Operator from OperatorHub, into openshift-nfd.")
                       : Tr::tr("Install its Helm chart."));
}

Step checkLabels(const Vendor &vendor, const Platform &platform)
{
    if (const auto &hidden = platform.machines.hidden)
        return unknown(*hidden);
    // Its configuration decides whether the device's class comes before the vendor.
    QString pattern = uR"(pci-([0-9a-f]{4}_)?%1(_[0-9a-f]{4})?\.present)"_s.arg(vendor.pciId);
    if (!vendor.extraLabel.isEmpty())
        pattern += u'|' + vendor.extraLabel;
    if (const qsizetype labelled = countLabelled(platform, u"(%1)\\z"_s.arg(pattern)); labelled > 0)
        return passed(Tr::tr("PCI vendor %1 is on %2.").arg(vendor.pciId, nodeCountText(labelled)));
    return missing(Tr::tr("No node has the label feature.node.kubernetes.io/pci-%1.present.").arg(vendor.pciId),
                   countLabelled(platform, {}) == 0
                       ? Tr::tr("Create a NodeFeatureDiscovery object, which starts the labelling.")
                       : Tr::tr("If the hardware is there, add its PCI class to deviceClassWhitelist in the "
                                "NodeFeatureDiscovery object."));
}

Step checkOperator(const Vendor &vendor, const Platform &platform)
{
    if (const auto installed = platform.findOperator(vendor.operatorPrefixes))
        return judgeOperator(*installed);
    if (const auto &hidden = platform.operators.hidden)
        return unknown(*hidden);
    if (!resourcesOf(vendor, platform).isEmpty())
        return passed(Tr::tr("It was installed some other way than from OperatorHub, and its device plug-in works."));
    if (const auto &hidden = platform.machines.hidden; hidden && !platform.operators.isServed)
        return unknown(*hidden);
    if (!platform.operators.isServed)
        return missing(Tr::tr("There is no sign of the %1.").arg(vendor.operatorName),
                       Tr::tr("Install its Helm chart, or look at its pods."));
    return missing(Tr::tr("The %1 is not installed.").arg(vendor.operatorName),
                   Tr::tr("Install it from OperatorHub, into %1.").arg(vendor.operatorProject));
}

Step checkResource(const Vendor &vendor, const Platform &platform)
{
    if (const auto &hidden = platform.machines.hidden)
        return unknown(*hidden);
    QStringList found;
    bool isOpen = false;
    for (const QString &resource : resourcesOf(vendor, platform)) {
        qint64 sum = 0;
        for (const Machine &machine : platform.machinesWith(resource)) {
            sum += machine.allocatable[resource] / whole;
            isOpen |= machine.node.available != false;
        }
        found << u"%1 × %2"_s.arg(sum).arg(resource);
    }
    if (found.isEmpty()) {
        return missing(Tr::tr("No node has %1 among its allocatable resources.").arg(vendor.resource),
                       Tr::tr("Create the operator's %1 object if there is none, then look at the driver's and the "
                              "device plug-in's pods in %2.")
                           .arg(vendor.configuration, vendor.operatorProject));
    }
    if (!isOpen)
        return missing(Tr::tr("Every node with %1 is cordoned or not ready.").arg(vendor.resource),
                       Tr::tr("The Nodes page says why."));
    return passed(found.join(", "_L1));
}

Step checkProfiles(const Vendor &vendor, const Platform &platform)
{
    // A profile for whole cards is no use where the nodes offer only slices.
    const QStringList offered = resourcesOf(vendor, platform);
    const auto fits = [&](const kube::Profile &profile) {
        return offered.isEmpty() ? vendor.provides(profile.accelerator()) : offered.contains(profile.accelerator());
    };
    QStringList titles;
    for (const kube::Profile &profile : platform.usableProfiles()) {
        if (fits(profile))
            titles << profile.title;
    }
    if (!titles.isEmpty())
        return passed(excerpt(titles.join(", "_L1)));
    if (const auto &hidden = platform.profiles.hidden)
        return unknown(*hidden);
    if (!platform.profiles.isServed)
        return missing(Tr::tr("This cluster does not support hardware profiles."),
                       Tr::tr("Install OpenShift AI or Open Data Hub."));
    for (const kube::Profile &profile : platform.profiles.items) {
        if (fits(profile) && !profile.isEnabled)
            return missing(Tr::tr("The profile %1 is disabled.").arg(profile.name),
                           Tr::tr("Enable it in the settings of the OpenShift AI dashboard, or make another."));
    }
    return missing(Tr::tr("There is no workbench profile for %1.").arg(offered.value(0, vendor.resource)),
                   Tr::tr("Make one with the profile wizard, or with “cloister profile”."));
}

Step checkImages(const Vendor &vendor, const Platform &platform)
{
    QStringList fitting;
    QStringList suiting;
    for (const kube::Image &image : platform.usableImages()) {
        if (image.fits(vendor))
            (platform.suits(image, vendor) ? suiting : fitting) << image.name;
    }
    if (const auto &hidden = platform.operators.hidden; hidden && vendor.needsMatchingImage && !suiting.isEmpty()) {
        return unknown(
            {.message =
                 Tr::tr("There is %1, but the operator's version is not known. %2").arg(suiting[0], hidden->message),
             .advice = hidden->advice});
    }
    if (!suiting.isEmpty())
        return passed(excerpt(suiting.join(", "_L1)));
    if (const auto &hidden = platform.images.hidden)
        return unknown(*hidden);

    const QString version =
        platform.findOperator(vendor.operatorPrefixes).value_or(kube::Operator()).version.toString();
    const QString wanted =
        vendor.needsMatchingImage ? QString(vendor.imageWords[0] + u' ' + version).trimmed() : vendor.imageWords[0];
    const QString fix =
        platform.images.isServed
            ? Tr::tr("Import a %1 image in the OpenShift AI dashboard, under Settings.").arg(wanted)
            : Tr::tr("This cluster has no ImageStreams, so give the workbench wizard a %1 image's full reference.")
                  .arg(wanted);
    if (!fitting.isEmpty())
        return missing(
            Tr::tr("%1 does not match the operator's version, %2.").arg(excerpt(fitting.join(", "_L1)), version), fix);
    return missing(Tr::tr("No workbench image is for %1.").arg(vendor.imageWords[0]), fix);
}

Readiness checkVendor(const Vendor &vendor, const Platform &platform)
{
    Readiness readiness{vendor,
                        {checkDiscovery(platform), checkLabels(vendor, platform), checkOperator(vendor, platform),
                         checkResource(vendor, platform), checkProfiles(vendor, platform),
                         checkImages(vendor, platform)}};
    const QStringList titles{Tr::tr("Node Feature Discovery"), Tr::tr("Hardware labelled"), vendor.operatorName,
                             Tr::tr("Resource allocatable"),   Tr::tr("Enabled profile"),   Tr::tr("Workbench image")};
    for (qsizetype stage = 0; stage < titles.size(); ++stage)
        readiness.steps[stage].title = titles[stage];
    // Images are no sign, since OpenShift AI comes with them for NVIDIA and AMD alike.
    const bool hasProfile = std::ranges::any_of(platform.profiles.items, [&vendor](const kube::Profile &profile) {
        return vendor.provides(profile.accelerator());
    });
    const bool isUnlabelled =
        countLabelled(platform, {}) > 0 && readiness.steps[Readiness::Labels].outcome == Outcome::Missing;
    readiness.isAbsent =
        !platform.findOperator(vendor.operatorPrefixes)
        && (platform.machines.hidden ? !hasProfile : isUnlabelled && resourcesOf(vendor, platform).isEmpty());
    return readiness;
}

} // namespace

std::optional<Readiness::Stage> Readiness::firstMissing() const
{
    const auto found = std::ranges::find(steps, Outcome::Missing, &Step::outcome);
    return found != steps.end() ? std::optional(static_cast<Stage>(found - steps.begin())) : std::nullopt;
}

bool Readiness::isCertain() const
{
    return std::ranges::count(steps, Outcome::Unknown, &Step::outcome) == 0;
}

QString Readiness::verdict() const
{
    if (isAbsent && steps[Labels].outcome == Outcome::Unknown)
        return Tr::tr("Cloister cannot tell whether the cluster has this hardware");
    if (isAbsent)
        return Tr::tr("No such hardware was found");
    if (const auto stage = firstMissing())
        return Tr::tr("Not ready at step %1").arg(*stage + 1);
    return isCertain() ? Tr::tr("Ready") : Tr::tr("Nothing is missing, as far as you are allowed to see");
}

QList<Readiness> checkReadiness(const Platform &platform)
{
    QList<Readiness> all;
    for (const Vendor &vendor : vendors())
        all << checkVendor(vendor, platform);
    return all;
}

} // namespace cloister::kube
