#include "schedulers/kubernetes/Catalogue.h"

#include "base/Text.h"

namespace cloister::kube {

namespace {

QStringList textsIn(const Field &annotation)
{
    const Json list = annotation.embedded();
    QStringList texts;
    for (const Field &item : Field(list).items())
        texts << (item.json().is_object() ? item["name"].text() + u' ' + item["version"].text() : item.text());
    return texts;
}

Profile readProfile(const Field &object, Profile::Kind kind)
{
    const Field spec = object["spec"];
    const bool isCurrent = kind == Profile::Kind::Hardware;
    const Field placement = isCurrent ? spec["scheduling"]["node"] : spec;
    const QStringList features = textsIn(object.annotation("opendatahub.io/dashboard-feature-visibility"));
    Profile profile{.kind = kind,
                    .name = object.name(),
                    .project = object.project(),
                    .title =
                        (isCurrent ? object.annotation("opendatahub.io/display-name") : spec["displayName"]).text(),
                    .isEnabled = isCurrent ? object.annotation("opendatahub.io/disabled").text() != u"true"
                                           : spec["enabled"].text() == u"true",
                    .isForWorkbenches = features.isEmpty() || features.contains(u"workbench"),
                    .nodeSelector = placement["nodeSelector"].labels(),
                    .queue = spec["scheduling"]["kueue"]["localQueueName"].text()};
    if (profile.title.isEmpty())
        profile.title = profile.name;
    if (kind == Profile::Kind::Accelerator)
        profile.allowances << Allowance{spec["identifier"].text(), "1", "1", {}, true};
    for (const Field &item : spec["identifiers"].items())
        profile.allowances << Allowance{item["identifier"].text(), item["minCount"].text(), item["defaultCount"].text(),
                                        item["maxCount"].text(), item["resourceType"].text() == u"Accelerator"};
    for (const Field &item : placement["tolerations"].items()) {
        profile.tolerations << readToleration(item);
        profile.tolerationsAsWritten.push_back(item.json());
    }
    return profile;
}

// The cluster's own registry where it has one, since it needs no pull secret. Empty if the tag leads nowhere.
QString referenceOf(const Field &stream, const Field &tag)
{
    const QString repository = stream["status"]["dockerImageRepository"].text();
    for (const Field &imported : stream["status"]["tags"].items()) {
        if (imported["tag"].text() != tag["name"].text())
            continue;
        if (imported["items"].items().isEmpty())
            return {};
        return repository.isEmpty() ? imported["items"].items().constFirst()["dockerImageReference"].text()
                                    : repository + u':' + tag["name"].text();
    }
    return tag["from"]["kind"].text() == u"DockerImage" ? tag["from"]["name"].text() : QString();
}

QList<Image> readTags(const Field &stream)
{
    const QString title = stream.annotation("opendatahub.io/notebook-image-name").text();
    QList<Image> images;
    for (const Field &tag : stream["spec"]["tags"].items()) {
        const Field notes = tag["annotations"];
        const Image image{.name = stream.name() + u':' + tag["name"].text(),
                          .project = stream.project(),
                          .title = title.isEmpty() ? stream.name() : title,
                          .reference = referenceOf(stream, tag),
                          .recommendedFor = textsIn(stream.annotation("opendatahub.io/recommended-accelerators")),
                          .software = textsIn(notes["opendatahub.io/notebook-software"]).join(", "_L1),
                          .isRecommended = notes["opendatahub.io/workbench-image-recommended"].text() == u"true"};
        if (!image.reference.isEmpty() && notes["opendatahub.io/image-tag-outdated"].text() != u"true")
            images << image;
    }
    std::ranges::sort(images, [](const Image &left, const Image &right) {
        return left.isRecommended != right.isRecommended ? left.isRecommended : naturalLess(right.name, left.name);
    });
    return images;
}

} // namespace

QList<Profile> readProfiles(const Objects &objects)
{
    QList<Profile> profiles;
    for (const Field &object : ofKind(objects, "HardwareProfile")) {
        const bool isOld = object["apiVersion"].text().startsWith(u"dashboard.");
        profiles << readProfile(object, isOld ? Profile::Kind::DashboardHardware : Profile::Kind::Hardware);
    }
    for (const Field &object : ofKind(objects, "AcceleratorProfile"))
        profiles << readProfile(object, Profile::Kind::Accelerator);
    std::ranges::stable_sort(profiles, std::greater(), &Profile::kind);
    return profiles;
}

QList<Image> readImages(const Objects &objects)
{
    QList<Image> images;
    for (const Field &stream : ofKind(objects, "ImageStream"))
        images << readTags(stream);
    return images;
}

QList<Operator> readOperators(const Objects &objects)
{
    QList<Operator> operators;
    for (const Field &object : ofKind(objects, "ClusterServiceVersion")) {
        operators << Operator{object.name(), object.project(),
                              QVersionNumber::fromString(object["spec"]["version"].text()),
                              object["status"]["phase"].text(), object["status"]["message"].text()};
    }
    return operators;
}

QList<ResourceLimit> readLimits(const Objects &objects)
{
    QList<ResourceLimit> limits;
    for (const Field &quota : ofKind(objects, "ResourceQuota")) {
        const Amounts used = quota["status"]["used"].amounts();
        const Amounts hard = quota["spec"]["hard"].amounts();
        for (const auto &[resource, amount] : hard.asKeyValueRange())
            limits << ResourceLimit{quota.name(), resource,
                                    used.contains(resource) ? std::optional(used[resource]) : std::nullopt, amount};
    }
    return limits;
}

QList<Claim> readClaims(const Objects &objects)
{
    QList<Claim> claims;
    for (const Field &object : ofKind(objects, "PersistentVolumeClaim")) {
        Amounts sizes = object["spec"]["resources"]["requests"].amounts();
        sizes.insert(object["status"]["capacity"].amounts());
        claims << Claim{object.name(), object["status"]["phase"].text().toLower(),
                        sizes.contains("storage") ? std::optional(sizes["storage"] / whole) : std::nullopt,
                        object["spec"]["storageClassName"].text()};
    }
    return claims;
}

} // namespace cloister::kube
