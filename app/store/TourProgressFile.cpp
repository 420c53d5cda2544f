#include "store/TourProgressFile.h"

#include "base/Text.h"
#include "store/JsonFields.h"

namespace cloister::store {

namespace {

constexpr int tourProgressFormat = 1;

QString tourProgressPath(const QString &siteKey)
{
    return siteDataPath("progress", siteKey) + ".json"_L1;
}

} // namespace

Result<ProgressByTour> loadTourProgress(const QString &siteKey)
{
    return readStoredFields(
        tourProgressPath(siteKey), tourProgressFormat, {"walkthroughs"}, [](const JsonFields &file) {
            ProgressByTour all;
            for (const JsonFields &fields : file.objects(
                     "walkthroughs", {"id", "step", "step_title", "finished", "job", "job_spent", "environment"})) {
                all.insert(fields.requiredText("id"),
                           {fields.count("step").value_or(0), fields.text("step_title"), fields.flag("finished"),
                            fields.text("job"), fields.flag("job_spent"), fields.text("environment")});
            }
            return all;
        });
}

Result<void> saveTourProgress(const QString &siteKey, const QString &tourId, const TourProgress &progress)
{
    return rewriteStoredFile(tourProgressPath(siteKey), [&] {
        return loadTourProgress(siteKey).map([&](ProgressByTour all) {
            all.insert(tourId, progress);
            Json json{{"format_version", tourProgressFormat}};
            for (const auto &[id, each] : all.asKeyValueRange()) {
                json["walkthroughs"].push_back({{"id", id},
                                                {"step", each.step},
                                                {"step_title", each.stepTitle},
                                                {"finished", each.isFinished},
                                                {"job", each.job},
                                                {"job_spent", each.isJobSpent},
                                                {"environment", each.environment}});
            }
            return json;
        });
    });
}

} // namespace cloister::store
