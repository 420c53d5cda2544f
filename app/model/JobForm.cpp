#include "model/JobForm.h"

#include "model/Sweep.h"

namespace cloister {

namespace {

const QMap<QString, QString JobForm::*> textFields{{"name", &JobForm::name},
                                                   {"account", &JobForm::account},
                                                   {"partition", &JobForm::partition},
                                                   {"time", &JobForm::time},
                                                   {"env", &JobForm::environment},
                                                   {"command", &JobForm::command},
                                                   {"folder", &JobForm::folder},
                                                   {"nodes", &JobForm::nodes},
                                                   {"cpus", &JobForm::cpus},
                                                   {"memory", &JobForm::memory},
                                                   {"qos", &JobForm::qos},
                                                   {"reservation", &JobForm::reservation},
                                                   {"modules", &JobForm::modules},
                                                   {"image", &JobForm::image},
                                                   {"log", &JobForm::log},
                                                   {"array", &JobForm::array},
                                                   {"dependency", &JobForm::dependency},
                                                   {"launcher", &JobForm::launcher},
                                                   {"mail", &JobForm::mail},
                                                   {"mail-to", &JobForm::mailTo},
                                                   {"kept", &JobForm::kept},
                                                   {"sdk", &JobForm::sdk},
                                                   {"framework", &JobForm::framework},
                                                   {"gpu-model", &JobForm::gpuModel},
                                                   {"constraint", &JobForm::constraint},
                                                   {"script", &JobForm::script},
                                                   {"script-path", &JobForm::scriptPath},
                                                   {"app", &JobForm::app},
                                                   {"app-fields", &JobForm::appFields},
                                                   {"place", &JobForm::place},
                                                   {"sweep", &JobForm::sweep},
                                                   {"restarts", &JobForm::restarts}};

const QMap<QString, bool JobForm::*> switchFields{{"x11", &JobForm::x11}, {"detachable", &JobForm::detachable}};

} // namespace

JobForm JobForm::startingPoint(Kind kind)
{
    if (kind == Kind::App)
        return {.kind = kind, .name = usualApp, .time = "02:00:00", .app = usualApp};
    return kind == Kind::Batch ? JobForm{.kind = kind, .name = "batch"} : JobForm();
}

QStringList JobForm::kindNames()
{
    return {"shell", "batch", "app"};
}

QStringList JobForm::typedKindNames()
{
    return {"shell", "batch", usualApp};
}

QStringList JobForm::launcherNames()
{
    return {"srun", "torchrun", "site"};
}

QStringList JobForm::fieldNames()
{
    return JobForm().values().keys();
}

JobForm::Values JobForm::values() const
{
    Values values{{"kind", kindNames().at(qToUnderlying(kind))}, {"gpus", QString::number(gpus)}};
    for (const auto &[field, member] : textFields.asKeyValueRange())
        values.insert(field, this->*member);
    for (const auto &[field, member] : switchFields.asKeyValueRange())
        values.insert(field, QVariant(this->*member).toString());
    return values;
}

JobForm JobForm::with(const Values &values) const
{
    JobForm form = *this;
    for (const auto &[field, value] : values.asKeyValueRange()) {
        if (textFields.contains(field))
            form.*textFields[field] = value;
        else if (switchFields.contains(field))
            form.*switchFields[field] = value == u"true";
        else if (field == u"gpus")
            form.gpus = value.toInt();
        else if (field == u"kind" && kindNames().contains(value))
            form.kind = static_cast<Kind>(kindNames().indexOf(value));
    }
    if (values.value("kind") == usualApp) {
        form.kind = Kind::App;
        form.app = usualApp;
    }
    return form;
}

bool JobForm::uses(const QString &field) const
{
    if (field == u"app" || field == u"app-fields" || field == u"place")
        return kind == Kind::App;
    // On a host, the time is how long a desktop may go unused.
    if (!needsNewJob())
        return QStringList{"kind", "env", "folder", "modules", "image", "sdk", "framework"}.contains(field)
               || (field == u"time" && place.startsWith(u"host:"));
    if (QStringList{"array", "sweep", "restarts", "launcher", "script", "script-path"}.contains(field))
        return kind == Kind::Batch;
    if (field == u"command")
        return kind == Kind::Batch || !isSubmitted();
    if (field == u"detachable")
        return kind == Kind::Shell;
    if (field == u"x11")
        return !isSubmitted();
    if (field == u"log")
        return isSubmitted();
    return field != u"nodes" || kind != Kind::App;
}

JobForm JobForm::pruned() const
{
    Values blanks;
    for (const QString &field : fieldNames()) {
        if (!uses(field))
            blanks.insert(field, {});
    }
    return with(blanks);
}

JobForm::Values JobForm::appValues() const
{
    Values values;
    for (const QString &line : appFields.split(u'\n', Qt::SkipEmptyParts))
        values.insert(line.section(u'=', 0, 0), line.section(u'=', 1));
    return values;
}

void JobForm::setAppValues(const Values &values)
{
    QStringList lines;
    for (const auto &[field, value] : values.asKeyValueRange())
        lines << field + u'=' + value;
    appFields = lines.join(u'\n');
}

int JobForm::nodeCount() const
{
    return std::clamp(parseInt(nodes).value_or(1), 1, 1'000'000);
}

QString JobForm::arrayTasks() const
{
    const Sweep values = Sweep::parse(sweep).value_or(Sweep());
    if (values.isEmpty() || !(array.isEmpty() || array.startsWith(u'%')))
        return array;
    return QStringLiteral("0-%1").arg(values.taskCount() - 1) + array;
}

std::optional<Seconds> JobForm::timeLimit() const
{
    // To Slurm zero means no limit, which nobody who types it intends.
    const Seconds typed = parseTypedDuration(time).value_or(0s);
    return typed > 0s ? std::optional<Seconds>(std::chrono::ceil<std::chrono::minutes>(typed)) : std::nullopt;
}

std::optional<Bytes> JobForm::memorySize() const
{
    return parseSize(memory, MiB);
}

} // namespace cloister
