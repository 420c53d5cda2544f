#include "schedulers/kubernetes/WorkbenchManifest.h"

#include "base/Text.h"
#include "base/Yaml.h"
#include "schedulers/kubernetes/WorkbenchCheck.h"

namespace cloister::kube {

namespace {

bool hasOpenShiftAi(const Login &login)
{
    return std::ranges::any_of(login.apiVersions,
                               [](const QString &version) { return version.contains(u".opendatahub.io/"); });
}

// Where the platform's own images keep the user's work, then where the other platform's do. Any image can be chosen
// on either, and whatever it saves outside the volume is lost when it stops, so the volume is mounted at both.
QStringList workbenchHomes(const Login &login)
{
    const QString openShiftAi = "/opt/app-root/src";
    const QString kubeflow = "/home/jovyan";
    return hasOpenShiftAi(login) ? QStringList{openShiftAi, kubeflow} : QStringList{kubeflow, openShiftAi};
}

std::optional<Image> findImage(const QString &name, const QList<Image> &images)
{
    const auto found = std::ranges::find_if(
        images, [&](const Image &image) { return image.name == name || image.name.section(u':', 0, 0) == name; });
    return found != images.end() ? std::optional(*found) : std::nullopt;
}

// One with an accelerator that is there to be had, if there is one.
QString defaultProfile(const Platform &platform)
{
    const QList<Profile> profiles = platform.usableProfiles();
    const auto best = std::ranges::max_element(profiles, {}, [&](const Profile &profile) {
        const Vendor *vendor = vendorOf(profile.accelerator());
        const Image image = imagesFor(profile.accelerator(), platform).value(0);
        return std::tuple(!platform.machinesWith(profile.accelerator()).isEmpty(),
                          vendor && platform.suits(image, *vendor), vendor != nullptr,
                          profile.accelerator() == vendors().constFirst().resource);
    });
    return best != profiles.end() ? best->key() : QString(noProfile);
}

Form workbenchDefaults(const Form &given, const Profile &profile, const Setting &setting)
{
    QString name = "workbench";
    for (int number = 2; setting.workbenches.contains(name); ++number)
        name = u"workbench-%1"_s.arg(number);
    const QString chosen = given["name"].trimmed().isEmpty() ? name : given["name"].trimmed();
    const auto usual = [&profile](const QString &resource, const QString &otherwise) {
        return profile.allowance(resource).value_or(Allowance{.usual = otherwise}).usual;
    };
    return {{"name", name},
            {"image", imagesFor(profile.accelerator(), setting.platform).value(0).name},
            {"count", profile.accelerator().isEmpty()
                          ? u"0"_s
                          : QString::number(std::max(1, usual(profile.accelerator(), {}).toInt()))},
            {"cpus", usual("cpu", "2")},
            {"memory", usual("memory", "8Gi")},
            {"storage", "20Gi"},
            {"claim", chosen + "-storage"_L1}};
}

Json claimJson(const WorkbenchRequest &request)
{
    return {
        {"apiVersion", "v1"},
        {"kind", "PersistentVolumeClaim"},
        {"metadata",
         {{"name", request.claim}, {"namespace", request.project}, {"labels", {{"opendatahub.io/dashboard", "true"}}}}},
        {"spec", {{"accessModes", {"ReadWriteOnce"}}, {"resources", {{"requests", {{"storage", request.storage}}}}}}}};
}

Json workbenchMetadata(const WorkbenchRequest &request, const QString &user)
{
    Labels labels{{"app", request.name}, {"opendatahub.io/dashboard", "true"}, {"opendatahub.io/odh-managed", "true"}};
    // Each release of the controller knows one of these two. Without it, anyone could open the workbench.
    Labels annotations{{"notebooks.opendatahub.io/inject-auth", "true"},
                       {"notebooks.opendatahub.io/inject-oauth", "true"},
                       {"openshift.io/display-name", request.name}};
    if (!user.isEmpty())
        annotations["opendatahub.io/username"] = user;
    if (!request.image.name.isEmpty())
        annotations["notebooks.opendatahub.io/last-image-selection"] = request.image.name;

    const Profile &profile = request.profile;
    if (profile.kind == Profile::Kind::Accelerator) {
        annotations["opendatahub.io/accelerator-name"] = profile.name;
        annotations["opendatahub.io/accelerator-profile-namespace"] = profile.project;
    } else if (!profile.name.isEmpty()) {
        annotations["opendatahub.io/hardware-profile-name"] = profile.name;
        annotations["opendatahub.io/hardware-profile-namespace"] = profile.project;
    }
    if (!profile.queue.isEmpty())
        labels["kueue.x-k8s.io/queue-name"] = profile.queue;
    return {{"name", request.name},
            {"namespace", request.project},
            {"labels", Json(labels)},
            {"annotations", Json(annotations)}};
}

Json workbenchContainer(const WorkbenchRequest &request, const QStringList &homes, bool hasSignIn)
{
    const auto variable = [](const char *name, const QString &value) { return Json{{"name", name}, {"value", value}}; };
    const auto mount = [](const char *name, const QString &path) { return Json{{"name", name}, {"mountPath", path}}; };
    QString options =
        u"--ServerApp.port=8888 --ServerApp.base_url=/notebook/%1/%2"_s.arg(request.project, request.name);
    if (hasSignIn)
        options += " --ServerApp.token='' --ServerApp.password=''"_L1;
    return {
        {"name", request.name},
        {"image", request.image.reference},
        {"resources", {{"requests", Json(request.resources)}, {"limits", Json(request.resources)}}},
        {"workingDir", homes[0]},
        {"env", Json::array({variable("NOTEBOOK_ARGS", options), variable("JUPYTER_IMAGE", request.image.reference)})},
        {"ports", Json::array({Json{{"name", "notebook-port"}, {"containerPort", 8888}, {"protocol", "TCP"}}})},
        {"volumeMounts", Json::array({mount("home", homes[0]), mount("home", homes[1]), mount("shm", "/dev/shm")})}};
}

// The current release's webhook would copy the profile's placement and counts. Older ones leave that to the client.
Json notebookJson(const WorkbenchRequest &request, const Login &login)
{
    // Only OpenShift AI's controller puts a sign-in before a notebook. Elsewhere Jupyter keeps its token.
    const bool hasSignIn = login.apiVersions.contains(u"route.openshift.io/v1") && hasOpenShiftAi(login);
    Json spec{{"containers", Json::array({workbenchContainer(request, workbenchHomes(login), hasSignIn)})},
              {"enableServiceLinks", false}};
    if (hasSignIn)
        spec["serviceAccountName"] = request.name;
    if (!request.profile.nodeSelector.isEmpty())
        spec["nodeSelector"] = Json(request.profile.nodeSelector);
    if (!request.profile.tolerations.isEmpty())
        spec["tolerations"] = request.profile.tolerationsAsWritten;
    // PyTorch's data loaders need more than the 64 MB that /dev/shm has by default.
    spec["volumes"] = Json::array({Json{{"name", "home"}, {"persistentVolumeClaim", {{"claimName", request.claim}}}},
                                   Json{{"name", "shm"}, {"emptyDir", {{"medium", "Memory"}}}}});
    return {{"apiVersion", "kubeflow.org/v1"},
            {"kind", "Notebook"},
            {"metadata", workbenchMetadata(request, login.user)},
            {"spec", {{"template", {{"spec", spec}}}}}};
}

} // namespace

QList<Image> imagesFor(const QString &resource, const Platform &platform)
{
    const Vendor *vendor = vendorOf(resource);
    QList<Image> images = platform.usableImages();
    std::ranges::stable_sort(images, std::greater(), [&](const Image &image) {
        return vendor ? std::tuple(platform.suits(image, *vendor), image.fits(*vendor), image.isPlain())
                      : std::tuple(image.isPlain(), false, false);
    });
    return images;
}

std::optional<Profile> findProfile(const QString &name, const Platform &platform)
{
    const QList<Profile> profiles = platform.usableProfiles();
    const auto found = std::ranges::find_if(
        profiles, [&](const Profile &profile) { return profile.key() == name || profile.name == name; });
    return found != profiles.end() ? std::optional(*found) : std::nullopt;
}

ManifestPlan planWorkbench(const Form &given, const Setting &setting)
{
    const Platform &platform = setting.platform;
    const QString profileName = withBlanksFrom({{"profile", defaultProfile(platform)}}, given)["profile"];
    const Profile profile = findProfile(profileName, platform).value_or(Profile());

    ManifestPlan plan;
    plan.form = withBlanksFrom(workbenchDefaults(given, profile, setting), given);
    plan.form["profile"] = profileName;
    const Form &form = plan.form;

    // A profile's own quantity, such as 8G, means what it means to Kubernetes.
    const bool isProfiles = given["memory"].trimmed().isEmpty();
    WorkbenchRequest request{
        .name = form["name"],
        .project = setting.login.project,
        .profile = profile,
        .image = findImage(form["image"], platform.usableImages()).value_or(Image{.reference = form["image"]}),
        .resources = {{"cpu", form["cpus"]}, {"memory", isProfiles ? form["memory"] : sizeQuantity(form["memory"])}},
        .claim = form["claim"],
        .makesClaim = !setting.hasClaim(form["claim"]),
        .storage = sizeQuantity(form["storage"])};
    for (const Allowance &other : profile.allowances) {
        if (!request.resources.contains(other.resource) && parseQuantity(other.usual) > 0)
            request.resources[other.resource] = other.usual;
    }
    if (!profile.accelerator().isEmpty())
        request.resources[profile.accelerator()] = form["count"];

    plan.problems = checkWorkbench(request, form, setting);
    if (!request.makesClaim && !given["storage"].isEmpty())
        plan.problems << FieldProblem{"claim", Tr::tr("This volume exists, and keeps its own size."), false};
    QList<Json> objects{notebookJson(request, setting.login)};
    if (request.makesClaim)
        objects << claimJson(request);
    plan.script = toYaml(objects);
    return plan;
}

} // namespace cloister::kube
