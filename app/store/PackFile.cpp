#include "store/PackFile.h"

#include "base/Text.h"
#include "model/JobForm.h"
#include "model/Workshop.h"
#include "store/AppFiles.h"
#include "store/CarriedFiles.h"
#include "store/JsonFields.h"
#include "store/SiteCatalogue.h"
#include "store/SiteFile.h"
#include "store/TourFile.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace cloister::store {

namespace {

std::optional<Seconds> readPackTime(const JsonFields &fields)
{
    const auto time = fields.duration("time");
    if (time && *time < 1min)
        fields.reject("time", Tr::tr(R"(a minute or more, such as "30m")"));
    return time;
}

auto readJobDefaults(const JsonFields &fields) -> JobForm::Values
{
    JobForm::Values values;
    for (const QString &field : packJobFields()) {
        const QByteArray key = field.toUtf8();
        if (!fields.has(key))
            continue;
        if (field == u"kind")
            values[field] = JobForm::typedKindNames().value(fields.oneOf(key, JobForm::typedKindNames()).value_or(0));
        else if (field == u"gpus" || field == u"nodes" || field == u"cpus")
            values[field] = QString::number(fields.count(key).value_or(0));
        else if (field == u"time")
            values[field] = formatWallTime(readPackTime(fields).value_or(0s));
        else if (field == u"command")
            values[field] = fields.text(key).trimmed();
        else // A second line would be a command that the learner was not asked about
            values[field] = fields.shapedText(key, R"(\P{Cc}*)", Tr::tr("one line of text"));
    }
    if (values.contains("launcher"))
        values["launcher"] =
            fields.shapedText("launcher", "(?i)srun|torchrun|site", Tr::tr(R"("srun", "torchrun" or "site")"))
                .toLower();
    fields.size("memory");
    fields.shapedText("folder", R"((/|\{home\})([^{}]|\{(user|project|arch)\})*)",
                      Tr::tr("a path that starts with / or {home}, and may hold {user}, {project} and {arch}"));
    return values;
}

auto readCaps(const JsonFields &fields) -> Workshop::Caps
{
    const Workshop::Caps caps{.gpus = fields.count("gpus"), .time = readPackTime(fields), .jobs = fields.count("jobs")};
    if (caps.jobs == 0)
        fields.reject("jobs", Tr::tr("1 or more"));
    return caps;
}

// Otherwise every learner's first job would be refused.
void checkDefaultsFit(const JsonFields &job, const Workshop &workshop)
{
    const JobForm form = JobForm{.gpus = 0, .time = {}}.with(workshop.jobDefaults);
    if (const auto most = workshop.caps.gpus; most && qint64(form.gpus) * form.nodeCount() > *most)
        job.reject("gpus", Tr::tr(R"(within "caps.gpus", which is %1 for the whole job)").arg(*most));
    if (const auto most = workshop.caps.time; most && form.timeLimit() > most)
        job.reject("time", Tr::tr(R"(within "caps.time", which is %1)").arg(spellDuration(*most)));
}

// Every learner needs a copy of their own, and one that is not spread over their home folder.
void chooseCourseDestination(const JsonFields &job, Workshop &workshop)
{
    QString &folder = workshop.jobDefaults["folder"];
    if (folder.isEmpty())
        folder = "{home}/"_L1 + packFileName(workshop.title).chopped(packSuffix.size());
    else if (const QString path = QDir::cleanPath(folder);
             !path.startsWith("{home}/"_L1) && !path.contains("{user}"_L1))
        job.reject("folder", Tr::tr("a folder of each learner's own for the course files, such as {home}/course"));
}

Tour readPackTour(const Json &entry, const QString &path, FieldError &error)
{
    if (!entry.is_string())
        return readTour(entry, path, error);
    const auto tour = builtInTour(entry.get<QString>().trimmed().toLower());
    if (!tour && error.isEmpty()) {
        QStringList ids;
        for (const Tour &each : builtInTours())
            ids << each.id;
        error = {path, Tr::tr(R"("%1" must be a walkthrough in { } or one of %2, not "%3")")
                           .arg(path, ids.join(", "_L1), excerpt(entry.get<QString>()))};
    }
    return tour.value_or(Tour());
}

QList<Tour> readPackTours(const JsonFields &fields)
{
    FieldError &error = fields.error();
    const Json &list = fields.value("walkthroughs");
    if (!list.is_array()) {
        if (!list.is_null())
            fields.reject("walkthroughs", Tr::tr("a list in [ ]"));
        return {};
    }
    QList<Tour> tours;
    QSet<QString> ids;
    for (const Json &entry : list) {
        const QString path = u"walkthroughs[%1]"_s.arg(tours.size());
        tours << readPackTour(entry, path, error);
        if (ids.contains(tours.last().id) && error.isEmpty())
            error = {path, Tr::tr(R"("%1" repeats the walkthrough "%2")").arg(path, excerpt(tours.last().id))};
        ids << tours.last().id;
    }
    return tours;
}

Site readPackSite(const JsonFields &fields, const QString &id, const SiteCatalogue &known)
{
    if (fields.value("site").is_string()) {
        const auto named = known.find(fields.text("site").trimmed());
        if (!named)
            fields.reject("site", Tr::tr(R"(a site that Cloister knows, such as "demo", or {"host": "HOST"})"));
        return named.value_or(Site());
    }
    Site site = readSiteObject(fields, "site", id);
    if (site.destination.contains(u'@'))
        fields.report("site.host", Tr::tr(R"("site.host" must not name a user, as each learner types their own)"));
    static const QRegularExpression host(R"(\A(ssh://)?[\w\[:][\w.:%\[\]+-]*\z)");
    if (site.access == Site::Access::Ssh && !site.destination.contains(host)) {
        fields.report("site.host", Tr::tr(R"("site.host" must be a host's name, such as "login.example.org", not "%1")")
                                       .arg(excerpt(site.destination)));
    }
    if (site.name == id)
        site.name = site.destination.isEmpty() ? fields.text("title") : site.destination;
    return site;
}

Site readPackFields(const JsonFields &fields, const SiteCatalogue &known)
{
    const JsonFields job = fields.object("job", packJobFields());
    const auto fullPath = [&fields](const char *key) {
        return QDir::cleanPath(fields.shapedText(key, R"(/[^\x00-\x1f]+)", Tr::tr("a path that starts with /")));
    };
    Workshop workshop{.title = withoutControls(fields.requiredText("title")).simplified(),
                      .contact = withoutControls(fields.text("contact")).simplified(),
                      .account = fields.shapedText("account", R"(\w[\w.+@-]*)", Tr::tr("the name of a Slurm account")),
                      .reservation =
                          fields.shapedText("reservation", R"(\w[\w.+-]*)", Tr::tr("the name of a reservation")),
                      .environment = fullPath("environment"),
                      .jobDefaults = readJobDefaults(job),
                      .caps = readCaps(fields.object("caps", {"gpus", "time", "jobs"})),
                      .spaceNeeded = fields.size("space_needed"),
                      .tours = readPackTours(fields),
                      .apps = readAppList(fields),
                      .courseFolder = fullPath("course_folder"),
                      .files = readCarriedFiles(fields),
                      .classFolder = fullPath("class_folder")};
    if (workshop.hasCourseFiles())
        chooseCourseDestination(job, workshop);
    checkDefaultsFit(job, workshop);
    Site site = readPackSite(fields, packFileName(workshop.title), known);
    site.workshop = std::make_shared<const Workshop>(std::move(workshop));
    return site;
}

Json jobDefaultsJson(const JobForm::Values &values)
{
    Json json = Json::object();
    for (const QString &field : packJobFields()) {
        const bool isCount = field == u"gpus" || field == u"nodes" || field == u"cpus";
        if (const QString value = values.value(field); !value.isEmpty())
            json[field.toStdString()] = isCount && parseInt(value) ? Json(value.toInt()) : Json(value);
    }
    return json;
}

Json capsJson(const Workshop::Caps &caps)
{
    Json json = Json::object();
    if (caps.gpus)
        json["gpus"] = *caps.gpus;
    if (caps.time)
        json["time"] = formatWallTime(*caps.time);
    if (caps.jobs)
        json["jobs"] = *caps.jobs;
    return json;
}

} // namespace

Result<Site> parsePack(const QByteArray &bytes, const QString &path, const SiteCatalogue &known)
{
    return readFields(bytes, path, packFormat,
                      {"title", "contact", "site", "account", "reservation", "environment", "job", "caps",
                       "space_needed", "walkthroughs", "apps", "course_folder", "files", "class_folder"},
                      [&known](const JsonFields &fields) { return readPackFields(fields, known); });
}

Result<Site> readPack(const QString &path, const SiteCatalogue &known)
{
    return readFile(path, largestPack).and_then([&](const QByteArray &bytes) { return parsePack(bytes, path, known); });
}

Json packJson(const Json &site, const Workshop &workshop)
{
    Json json{{"format_version", packFormat}, {"title", workshop.title}};
    const auto put = [&json](const char *key, const Json &value) {
        if (!value.empty())
            json[key] = value;
    };
    put("contact", orNull(workshop.contact));
    put("account", orNull(workshop.account));
    put("reservation", orNull(workshop.reservation));
    put("environment", orNull(workshop.environment));
    put("course_folder", orNull(workshop.courseFolder));
    put("class_folder", orNull(workshop.classFolder));
    put("job", jobDefaultsJson(workshop.jobDefaults));
    put("caps", capsJson(workshop.caps));
    if (const auto size = workshop.spaceNeeded)
        json["space_needed"] = *size % GiB == 0 ? u"%1G"_s.arg(*size / GiB) : u"%1M"_s.arg((*size + MiB - 1) / MiB);
    for (const Tour &tour : workshop.tours)
        json["walkthroughs"].push_back(builtInTour(tour.id) == tour ? Json(tour.id) : tourJson(tour));
    put("apps", jsonList(workshop.apps, appJson));
    put("files", jsonList(workshop.files, carriedFileJson));
    json["site"] = site;
    return json;
}

QStringList packJobFields()
{
    return {"kind",   "name", "partition", "gpus",  "time", "command",  "folder", "nodes",    "cpus",
            "memory", "qos",  "modules",   "image", "log",  "launcher", "sdk",    "framework"};
}

QString packFileName(const QString &title)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{M}\p{N}]+)");
    const QString name = title.toLower().split(gaps, Qt::SkipEmptyParts).join(u'-').left(60);
    return (name.isEmpty() ? u"workshop"_s : name) + packSuffix;
}

} // namespace cloister::store
