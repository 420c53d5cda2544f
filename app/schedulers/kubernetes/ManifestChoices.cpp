#include "schedulers/kubernetes/ManifestChoices.h"

#include "base/Text.h"
#include "schedulers/kubernetes/WorkbenchManifest.h"

namespace cloister::kube {

namespace {

QList<Choice> profileChoices(const Platform &platform)
{
    QList<Choice> choices;
    for (const Profile &profile : platform.usableProfiles()) {
        const QString what = profile.accelerator().isEmpty() ? Tr::tr("no accelerator") : profile.accelerator();
        choices << Choice{profile.key(), u"%1 — %2"_s.arg(profile.title, what)};
    }
    return choices << Choice{noProfile, Tr::tr("None — no accelerator")};
}

} // namespace

QList<Choice> choicesFor(const QString &field, const Form &form, const Setting &setting)
{
    const Platform &platform = setting.platform;
    QList<Choice> choices;
    if (field == u"profile") {
        choices = profileChoices(platform);
    } else if (field == u"image") {
        for (const Image &image :
             imagesFor(findProfile(form["profile"], platform).value_or(Profile()).accelerator(), platform))
            choices << Choice{image.name, u"%1 — %2"_s.arg(image.title, image.name.section(u':', 1))};
    } else if (field == u"claim") {
        for (const Claim &claim : setting.storage.claims.items)
            choices << Choice{claim.name, claim.name};
    } else if (field == u"resource") {
        for (const QString &resource : platform.resources())
            choices << Choice{resource, resource};
    } else if (field == u"kind") {
        for (const Profile::Kind kind : platform.servedKinds)
            choices.prepend({profileKindNames().at(qToUnderlying(kind)), kindText(kind)});
    }
    return choices;
}

} // namespace cloister::kube
