#include "cluster/workshop/Packs.h"

#include "base/Text.h"
#include "cluster/reports/Reports.h"
#include "cluster/session/Sites.h"
#include "cluster/sites/Trust.h"
#include "cluster/workshop/WorkshopWording.h"
#include "model/Workshop.h"
#include "store/KeptPacks.h"
#include "store/PackFile.h"
#include "store/Settings.h"
#include "store/SiteCatalogue.h"

#include <QFileInfo>

namespace cloister {

namespace {

// That of its earlier copy, or else its title's, with a number if another pack has that.
QString keptName(const Site &pack, const Sites &sites)
{
    const QString &title = pack.workshop->title;
    QStringList taken;
    for (const KeptPack &kept : keptPacks(sites)) {
        if (kept.site.isSimulated() == pack.isSimulated()
            && kept.site.workshop->title.compare(title, Qt::CaseInsensitive) == 0)
            return kept.name;
        taken << kept.name;
    }
    // A copy that cannot be read is mended by opening its pack again, but never gives way to a rehearsal.
    if (pack.isSimulated()) {
        for (const QString &path : store::keptPackPaths())
            taken << QFileInfo(path).fileName();
    }
    const QString usual = store::packFileName(title);
    QString name = usual;
    for (int number = 2; taken.contains(name, Qt::CaseInsensitive); ++number)
        name = usual.chopped(store::packSuffix.size()) + u'-' + QString::number(number) + store::packSuffix;
    return name;
}

Json workshopReport(const Workshop &workshop)
{
    Json tours = Json::array();
    for (const Tour &tour : workshop.tours)
        tours.push_back({{"id", tour.id}, {"title", tour.title}, {"steps", tour.steps.size()}});
    return {{"title", workshop.title},
            {"contact", orNull(workshop.contact)},
            {"account", orNull(workshop.account)},
            {"reservation", orNull(workshop.reservation)},
            {"environment", orNull(workshop.environment)},
            {"job", workshop.jobDefaults},
            {"caps",
             {{"gpus", orNull(workshop.caps.gpus)},
              {"time_seconds", orNull(workshop.caps.time)},
              {"jobs", orNull(workshop.caps.jobs)}}},
            {"space_needed_bytes", orNull(workshop.spaceNeeded)},
            {"course_folder", orNull(workshop.courseFolder)},
            {"class_folder", orNull(workshop.classFolder)},
            {"files", jsonList(workshop.files, [](const CourseFile &file) { return Json(file.name); })},
            {"walkthroughs", tours}};
}

} // namespace

bool namesPack(const QString &typed)
{
    return store::PackAddress::parse(typed).has_value();
}

bool namesFile(const QString &typed)
{
    return namesPack(typed) || store::isSiteFilePath(typed);
}

QList<KeptPack> keptPacks(const Sites &sites)
{
    QList<KeptPack> packs;
    for (const QString &path : store::keptPackPaths()) {
        if (const auto site = sites.resolve(path))
            packs << KeptPack{QFileInfo(path).fileName(), *site};
    }
    return packs;
}

Result<QString> keepPack(const QString &typed, const Site &pack, const Sites &sites)
{
    const auto address = store::PackAddress::split(typed);
    const QString name = keptName(pack, sites);
    return store::keepPack(address.path, name).map([&] { return packAs(name, address.user); });
}

Result<void> forgetPack(const QString &name)
{
    return store::forgetPack(name).and_then([&name] {
        return store::Settings::update([&name](store::Settings &settings) {
            settings.recentSites.removeIf([&name](const QString &typed) { return typed.section(u'@', -1) == name; });
        });
    });
}

Result<Site> asLearner(const Site &site, const QString &user)
{
    return store::asUser(site, user);
}

QString packAs(const QString &typed, const QString &user)
{
    const auto address = store::PackAddress::split(typed);
    const QString file = typed.trimmed().sliced(address.user.isEmpty() ? 0 : address.user.size() + 1);
    return user.isEmpty() ? file : user + u'@' + file;
}

QString likelyUser(const QString &typed, const Site &site, const Sites &sites)
{
    if (const QString user = store::PackAddress::split(typed).user; !user.isEmpty() || !site.workshop)
        return user;
    const QString name = keptName(site, sites);
    for (const QString &recent : Sites::recent()) {
        if (recent.section(u'@', -1) == name)
            return recent.section(u'@', 0, -2);
    }
    return {};
}

bool lacksUser(const Site &site)
{
    return site.access == Site::Access::Ssh && !site.destination.contains(u'@');
}

QList<std::pair<QString, QString>> workshopFacts(const Site &site)
{
    const Workshop &workshop = *site.workshop;
    return {{Tr::tr("Site"), site.name},
            {Tr::tr("Account"), workshop.account},
            {Tr::tr("Reservation"), workshop.reservation},
            {Tr::tr("Limits"), capsText(workshop.caps)},
            {Tr::tr("Lessons"), workshop.tours.isEmpty() ? QString() : QString::number(workshop.tours.size())},
            {Tr::tr("Contact"), workshop.contact}};
}

Result<Json> reportPack(const QString &path, const Sites &sites)
{
    return store::readPack(path, sites.catalogue()).map([](const Site &site) {
        Json json{{"workshop", workshopReport(*site.workshop)}};
        json.update(toJson(site));
        json["needs_trust"] = Json::array();
        for (const Permission &permission : permissionsOf(site))
            json["needs_trust"].push_back({{"field", permission.field}, {"value", permission.value}});
        return json;
    });
}

} // namespace cloister
