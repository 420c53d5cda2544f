#include "store/JobRecords.h"

#include "store/JobForms.h"
#include "store/StoredFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace cloister::store {

namespace {

constexpr int formFormat = 4;
constexpr int readingsFormat = 1;
constexpr Bytes largestRecord = 64 * MiB;

// A file holds either the form and its script, or the readings.
struct StoredJob
{
    QDateTime saved;
    std::optional<JobForm> form;
    QString script;
    QList<QList<Sample>> devices;
};

template<typename T>
std::optional<T> optionalAt(const Json &row, size_t index)
{
    return row.at(index).is_null() ? std::nullopt : std::optional(row.at(index).get<T>());
}

QString formId(const Job &job)
{
    return job.arrayId().isEmpty() ? job.id : job.arrayId();
}

QList<Sample> samplesOf(const Json &gpu)
{
    const qsizetype kind = std::max<qsizetype>(0, acceleratorKeywords().indexOf(gpu.at("kind").get<QString>()));
    const Json ceilings{gpu.at("memory_total_bytes"), gpu.at("power_limit_watts")};
    QList<Sample> samples;
    for (const Json &row : gpu.at("readings")) {
        samples << Sample{.time = QDateTime::fromSecsSinceEpoch(row.at(0).get<qint64>()),
                          .node = gpu.at("node").get<QString>(),
                          .index = gpu.at("index").get<int>(),
                          .model = gpu.at("model").get<QString>(),
                          .utilisation = optionalAt<double>(row, 1),
                          .memoryUsed = optionalAt<Bytes>(row, 2),
                          .memoryTotal = optionalAt<Bytes>(ceilings, 0),
                          .temperature = optionalAt<double>(row, 4),
                          .power = optionalAt<double>(row, 3),
                          .powerLimit = optionalAt<double>(ceilings, 1),
                          .followsGap = row.at(5).get<bool>(),
                          .kind = static_cast<Accelerator::Kind>(kind),
                          .vendor = gpu.at("vendor").get<QString>(),
                          .isBoardPower = gpu.at("board_power").get<bool>()};
    }
    return samples;
}

Json recordedDeviceJson(const QList<Sample> &samples)
{
    const auto row = [](const Sample &sample) {
        return Json{sample.time.toSecsSinceEpoch(), orNull(sample.utilisation), orNull(sample.memoryUsed),
                    orNull(sample.power),           orNull(sample.temperature), sample.followsGap};
    };
    const Sample &last = samples.last();
    return {{"node", last.node},
            {"index", last.index},
            {"model", last.model},
            {"kind", keyword(last.kind)},
            {"vendor", last.vendor},
            {"board_power", last.isBoardPower},
            {"memory_total_bytes", orNull(last.memoryTotal)},
            {"power_limit_watts", orNull(last.powerLimit)},
            {"readings", jsonList(samples, row)}};
}

Result<StoredJob> readStoredJob(const QString &path)
{
    const auto read = [](const JsonFields &fields) {
        StoredJob stored;
        if (fields.has("script"))
            stored.script = fields.value("script").get<QString>();
        if (fields.has("saved"))
            stored.saved = QDateTime::fromSecsSinceEpoch(fields.value("saved").get<qint64>());
        if (fields.has("form"))
            stored.form = formFromJson(fields.value("form"), "form", fields.error());
        for (const Json &gpu : fields.value("gpus")) {
            if (const QList<Sample> samples = samplesOf(gpu); !samples.isEmpty())
                stored.devices << samples;
        }
        return stored;
    };
    const int format = path.endsWith(".form.json"_L1) ? formFormat : readingsFormat;
    return StoredFile<StoredJob>{path, format, {"saved", "form", "script", "gpus"}, read, nullptr, largestRecord}
        .load();
}

// Slurm reuses IDs, so a record from before the job was submitted is another job's. The clocks may differ a little.
StoredJob recordOfJob(const QString &path, const Job &job)
{
    const StoredJob stored = readStoredJob(path).value_or(StoredJob());
    const bool isCurrent = stored.saved.isValid() && (!job.submitTime.isValid() || stored.saved + 1h >= job.submitTime);
    // A job that goes back in the queue counts as submitted anew.
    const bool mayHaveRestarted = stored.form && stored.form->restartCount() > 0 && stored.form->name == job.name;
    return isCurrent || mayHaveRestarted ? stored : StoredJob();
}

Result<void> checkRecord(const QString &path)
{
    return readStoredJob(path).map([](const StoredJob &) {});
}

Result<void> saveRecord(const QString &path, int format, Seconds clockLead, const Json &fields, int indent)
{
    Json record{{"format_version", format}, {"saved", QDateTime::currentSecsSinceEpoch() + clockLead.count()}};
    record.update(fields);
    return checkRecord(path).and_then([&] { return writeJsonFile(path, record, indent); });
}

} // namespace

JobRecords::JobRecords(const QString &siteKey, Seconds clockLead)
    : m_folder(siteDataPath("jobs", siteKey))
    , m_clockLead(clockLead)
{
}

Result<void> JobRecords::saveForm(const QString &jobId, const JobForm &form, const QString &script) const
{
    Json fields{{"form", formToJson(form)}};
    if (!script.isEmpty())
        fields["script"] = script;
    return saveRecord(path(jobId, "form"), formFormat, m_clockLead, fields, 2);
}

QString JobRecords::script(const Job &job) const
{
    return recordOfJob(path(formId(job), "form"), job).script;
}

std::optional<JobForm> JobRecords::form(const Job &job) const
{
    return recordOfJob(path(formId(job), "form"), job).form;
}

Result<void> JobRecords::saveReadings(const QString &jobId, const QList<QList<Sample>> &devices) const
{
    return saveRecord(path(jobId, "gpus"), readingsFormat, m_clockLead,
                      {{"gpus", jsonList(devices, recordedDeviceJson)}}, -1);
}

QList<QList<Sample>> JobRecords::readings(const Job &job) const
{
    QList<QList<Sample>> devices = recordOfJob(path(job.id, "gpus"), job).devices;
    for (QList<Sample> &samples : devices) {
        for (Sample &sample : samples)
            sample.job = job.id;
    }
    return devices;
}

Result<void> JobRecords::check(const Job &job) const
{
    return checkRecord(path(formId(job), "form")).and_then([&] { return checkRecord(path(job.id, "gpus")); });
}

void JobRecords::removeAll() const
{
    for (const QFileInfo &file : QDir(m_folder).entryInfoList({u"*.json"_s}, QDir::Files))
        QFile::remove(file.filePath());
}

void JobRecords::removeOld() const
{
    const QDateTime oldest = QDateTime::currentDateTime().addDays(-daysKept);
    for (const QFileInfo &file : QDir(m_folder).entryInfoList({"*.form.json", "*.gpus.json"}, QDir::Files)) {
        if (file.lastModified() < oldest)
            QFile::remove(file.filePath());
    }
}

QString JobRecords::path(const QString &jobId, const char *part) const
{
    return u"%1/%2.%3.json"_s.arg(m_folder, jobId, QLatin1StringView(part));
}

} // namespace cloister::store
