#include "store/JobForms.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

QMap<QString, JobForm> readForms(const JsonFields &file, const char *key)
{
    QMap<QString, JobForm> forms;
    const Json &named = file.value(key);
    if (file.has(key) && !named.is_object())
        file.reject(key, Tr::tr("an object in { }"));
    for (const auto &item : named.items()) {
        const QString name = QString::fromStdString(item.key());
        forms.insert(name, formFromJson(item.value(), file.pathOf(key) + u'.' + name, file.error()));
    }
    return forms;
}

Json writeForms(const QMap<QString, JobForm> &forms)
{
    Json named = Json::object();
    for (const auto &[name, form] : forms.asKeyValueRange())
        named[name.toStdString()] = formToJson(form);
    return named;
}

StoredFile<JobForms> storedForms()
{
    const auto read = [](const JsonFields &file) {
        return JobForms{readForms(file, "templates"), readForms(file, "last")};
    };
    const auto write = [](const JobForms &forms) {
        return Json{{"templates", writeForms(forms.templates)}, {"last", writeForms(forms.last)}};
    };
    return {configFolder() + "/job-forms.json"_L1, 4, {"templates", "last"}, read, write};
}

} // namespace

Result<JobForms> JobForms::load()
{
    return storedForms().load();
}

Result<void> JobForms::update(const std::function<void(JobForms &)> &change)
{
    return storedForms().update(change);
}

Json formToJson(const JobForm &form)
{
    Json json = Json::object();
    // The job that an app ran in will be gone next time.
    const JobForm::Values values = form.with({{"place", {}}}).values();
    for (const auto &[field, value] : values.asKeyValueRange()) {
        if (field == u"gpus")
            json["gpus"] = form.gpus;
        else if (field == u"x11" || field == u"detachable")
            json[field.toStdString()] = value == u"true";
        else if (!value.isEmpty())
            json[field.toStdString()] = value;
    }
    return json;
}

JobForm formFromJson(const Json &json, const QString &path, FieldError &error)
{
    const JsonFields fields(json, path, JobForm::fieldNames(), error);
    JobForm::Values texts;
    for (const QString &field : JobForm::fieldNames()) {
        if (!QStringList{"kind", "gpus", "x11", "detachable"}.contains(field))
            texts.insert(field, fields.text(qPrintable(field)));
    }
    // Before version 3, the only app was a kind of job.
    const QStringList kinds = JobForm::kindNames() << JobForm::usualApp;
    texts.insert("kind", kinds.value(fields.oneOf("kind", kinds).value_or(0)));
    return JobForm{
        .gpus = fields.count("gpus").value_or(0), .x11 = fields.flag("x11"), .detachable = fields.flag("detachable")}
        .with(texts);
}

} // namespace cloister::store
