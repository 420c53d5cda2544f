#include "store/KeptUsage.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

const QStringList allocationScopes{"project", "member", "parent"};

QDateTime keptTime(const Json &json)
{
    return QDateTime::fromString(json.at("time").get<QString>(), Qt::ISODate);
}

std::optional<Seconds> keptWait(const Json &json)
{
    return json.is_null() ? std::nullopt : std::optional(Seconds(json.get<qint64>()));
}

ProjectUse readProject(const Json &json)
{
    ProjectUse project{.account = json.at("account").get<QString>(),
                       .hidesAllocations = json.at("hides_allocations").get<bool>(),
                       .hidesOthers = json.at("hides_others").get<bool>(),
                       .total = json.at("total").get<Resources>(),
                       .members = json.at("members").get<QMap<QString, Resources>>()};
    for (const auto &week : json.at("weeks").items())
        project.weeks.insert(QDate::fromString(QString::fromStdString(week.key()), Qt::ISODate),
                             week.value().get<Resources>());
    for (const Json &each : json.at("allocations")) {
        const qsizetype scope = std::max<qsizetype>(0, allocationScopes.indexOf(each.at("scope").get<QString>()));
        project.allocations << Allocation{
            each.at("resource").get<QString>(), static_cast<Allocation::Scope>(scope), each.at("limit").get<qint64>(),
            each.at("used").is_null() ? std::nullopt : std::optional(each.at("used").get<qint64>())};
    }
    return project;
}

Json writeProject(const ProjectUse &project)
{
    Json weeks = Json::object();
    for (const auto &[monday, use] : project.weeks.asKeyValueRange())
        weeks[monday.toString(Qt::ISODate).toStdString()] = use;
    const auto allocation = [](const Allocation &each) {
        return Json{{"resource", each.resource},
                    {"scope", allocationScopes[qToUnderlying(each.scope)]},
                    {"limit", each.limit},
                    {"used", orNull(each.used)}};
    };
    return {{"account", project.account},
            {"allocations", jsonList(project.allocations, allocation)},
            {"hides_allocations", project.hidesAllocations},
            {"hides_others", project.hidesOthers},
            {"total", project.total},
            {"members", project.members},
            {"weeks", weeks}};
}

KeptUsage readUsage(const JsonFields &fields)
{
    KeptUsage kept;
    if (fields.has("report")) {
        const Json &report = fields.value("report");
        kept.report = {.time = keptTime(report),
                       .days = report.at("days").get<int>(),
                       .user = report.at("user").get<QString>(),
                       .halfLife = Seconds(report.at("half_life").get<qint64>()),
                       .resetPeriod = report.at("reset_period").get<QString>()};
        for (const Json &project : report.at("projects"))
            kept.report.projects << readProject(project);
    }
    const Json &byKey = fields.value("waits");
    for (const auto &item : byKey.items()) {
        const Json &json = item.value();
        TypicalWaits &waits = kept.waits[QString::fromStdString(item.key())];
        waits = {keptTime(json), json.at("jobs").get<int>(), json.at("hides_others").get<bool>(),
                 keptWait(json.at("overall"))};
        std::ranges::transform(json.at("by_hour"), std::back_inserter(waits.byHour), keptWait);
        std::ranges::transform(json.at("by_day"), std::back_inserter(waits.byDay), keptWait);
    }
    return kept;
}

Json writeUsage(const KeptUsage &kept)
{
    Json json = Json::object();
    if (const UsageReport &report = kept.report; report.time.isValid())
        json["report"] = {{"time", report.time},
                          {"days", report.days},
                          {"user", report.user},
                          {"half_life", report.halfLife},
                          {"reset_period", report.resetPeriod},
                          {"projects", jsonList(report.projects, writeProject)}};
    for (const auto &[key, waits] : kept.waits.asKeyValueRange())
        json["waits"][key.toStdString()] = {{"time", waits.time},
                                            {"jobs", waits.jobs},
                                            {"hides_others", waits.hidesOthers},
                                            {"overall", orNull(waits.overall)},
                                            {"by_hour", jsonList(waits.byHour, orNull<Seconds>)},
                                            {"by_day", jsonList(waits.byDay, orNull<Seconds>)}};
    return json;
}

StoredFile<KeptUsage> storedUsage(const QString &siteKey)
{
    return {siteDataPath("usage", siteKey) + ".json"_L1, 1, {"report", "waits"}, readUsage, writeUsage};
}

} // namespace

Result<KeptUsage> KeptUsage::load(const QString &siteKey)
{
    return storedUsage(siteKey).load();
}

Result<void> KeptUsage::update(const QString &siteKey, const std::function<void(KeptUsage &)> &change)
{
    return storedUsage(siteKey).update(change);
}

} // namespace cloister::store
