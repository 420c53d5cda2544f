#include "store/TourProgressFile.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

ProgressByTour readTourProgress(const JsonFields &file)
{
    ProgressByTour all;
    for (const JsonFields &fields :
         file.objects("walkthroughs", {"id", "step", "step_title", "finished", "job", "job_spent", "environment"})) {
        all.insert(fields.requiredText("id"),
                   {fields.count("step").value_or(0), fields.text("step_title"), fields.flag("finished"),
                    fields.text("job"), fields.flag("job_spent"), fields.text("environment")});
    }
    return all;
}

Json tourProgressJson(const ProgressByTour &all)
{
    Json list = Json::array();
    for (const auto &[id, each] : all.asKeyValueRange()) {
        list.push_back({{"id", id},
                        {"step", each.step},
                        {"step_title", each.stepTitle},
                        {"finished", each.isFinished},
                        {"job", each.job},
                        {"job_spent", each.isJobSpent},
                        {"environment", each.environment}});
    }
    return {{"walkthroughs", list}};
}

StoredFile<ProgressByTour> storedProgress(const QString &siteKey)
{
    return {siteDataPath("progress", siteKey) + ".json"_L1, 1, {"walkthroughs"}, readTourProgress, tourProgressJson};
}

} // namespace

Result<ProgressByTour> loadTourProgress(const QString &siteKey)
{
    return storedProgress(siteKey).load();
}

Result<void> saveTourProgress(const QString &siteKey, const QString &tourId, const TourProgress &progress)
{
    return storedProgress(siteKey).update([&](ProgressByTour &all) { all.insert(tourId, progress); });
}

} // namespace cloister::store
