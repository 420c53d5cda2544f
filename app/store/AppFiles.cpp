#include "store/AppFiles.h"

#include "base/Text.h"
#include "base/Translation.h"
#include "model/Workshop.h"
#include "store/Folders.h"
#include "store/JsonFields.h"

namespace cloister::store {

namespace {

constexpr int appFormat = 1;
constexpr int orderOfOtherApps = 100;

QStringList appKeys()
{
    return splitWords("name description order kind program packages modules job fields files start listens ready open");
}

// One text, or a list of lines.
QString readLines(const JsonFields &fields, const char *key)
{
    const QString text = fields.value(key).is_array() ? fields.texts(key).join(u'\n') : fields.text(key);
    if (text.contains(QChar::Null))
        fields.reject(key, Tr::tr("text with no NUL character"));
    return text;
}

QString readLine(const JsonFields &fields, const char *key, const QString &fallback = {})
{
    return fields.shapedText(key, R"(\P{Cc}*)", Tr::tr("one line of text"), fallback);
}

QString readWebPath(const JsonFields &fields, const char *key)
{
    // A browser would take //host and /\host for another server.
    return fields.shapedText(key, R"(/(?![/\\])[!-~]*)", Tr::tr(R"(a path with no spaces, such as "/lab")"), u"/"_s);
}

AppField readAppField(const JsonFields &fields)
{
    fields.requiredText("name");
    // Upper case is left to the shell's own variables.
    const QString name =
        fields.shapedText("name", "[a-z][a-z0-9_]*", Tr::tr(R"(lower-case letters, digits and _, such as "logdir")"));
    const AppField field{.name = name,
                         .label = translatedData(readLine(fields, "label", name)),
                         .hint = translatedData(readLine(fields, "hint")),
                         .usual = readLine(fields, "default"),
                         .choices = fields.texts("choices"),
                         .isPath = fields.flag("path"),
                         .isRequired = fields.flag("required")};
    if (!field.choices.isEmpty() && !field.choices.contains(field.usual))
        fields.reject("default", Tr::tr("one of the choices"));
    return field;
}

QList<AppField> readAppFields(const JsonFields &parent)
{
    QList<AppField> all;
    for (const JsonFields &fields :
         parent.objects("fields", {"name", "label", "hint", "default", "choices", "path", "required"})) {
        const AppField field = readAppField(fields);
        if (std::ranges::count(all, field.name, &AppField::name) > 0)
            fields.reject("name", Tr::tr("a name that no other field has"));
        all << field;
    }
    return all;
}

QMap<QString, QString> readOwnFiles(const JsonFields &parent)
{
    QMap<QString, QString> files;
    for (const JsonFields &fields : parent.objects("files", {"name", "text"})) {
        fields.requiredText("name");
        // Cloister's own files in that folder have no ending.
        files.insert(
            fields.shapedText("name", R"(\w[\w-]*(\.\w+)+)", Tr::tr(R"(a name with an ending, such as "serve.py")")),
            readLines(fields, "text"));
    }
    return files;
}

JobForm::Values readAppJob(const JsonFields &fields)
{
    JobForm::Values values;
    for (const char *key : {"gpus", "cpus"}) {
        if (const auto count = fields.count(key))
            values[QString::fromLatin1(key)] = QString::number(*count);
    }
    if (const auto time = fields.duration("time"))
        values["time"] = formatWallTime(*time);
    if (fields.size("memory"))
        values["memory"] = fields.text("memory");
    return values;
}

App readApp(const JsonFields &fields, const QString &id)
{
    const JsonFields ready = fields.object("ready", {"path", "within"});
    const App app{.id = id,
                  .name = translatedData(withoutControls(fields.requiredText("name")).simplified()),
                  .description = translatedData(withoutControls(fields.text("description")).simplified()),
                  .order = fields.count("order").value_or(orderOfOtherApps),
                  .kind = static_cast<App::Kind>(fields.oneOf("kind", {"web", "graphical"}).value_or(0)),
                  .program =
                      fields.shapedText("program", R"(\w[\w.+-]*)", Tr::tr(R"(a program's name, such as "mlflow")")),
                  .packages = fields.texts("packages"),
                  .modules = readLine(fields, "modules"),
                  .job = readAppJob(fields.object("job", {"gpus", "cpus", "memory", "time"})),
                  .fields = readAppFields(fields),
                  .files = readOwnFiles(fields),
                  .start = readLines(fields, "start").trimmed(),
                  .listensOnPort = fields.oneOf("listens", {"socket", "port"}) == 1,
                  .readyPath = readWebPath(ready, "path"),
                  .startLimit = std::clamp<Seconds>(ready.duration("within").value_or(App().startLimit), 1s, 24h),
                  .openPath = readWebPath(fields, "open")};

    if (!app.isGraphical() && app.start.isEmpty())
        fields.reject("start", Tr::tr("the command that starts the app"));
    if (!app.isGraphical() && app.listensOnPort && !app.openPath.contains("{secret}"_L1)) {
        fields.report("listens",
                      Tr::tr(R"(other users of a node can connect to any port, so with "%1": "port" the app )"
                             R"(must ask for the secret, and "%2" must hold {secret})")
                          .arg(fields.pathOf("listens"), fields.pathOf("open")));
    }
    return app;
}

QString appIdRule()
{
    return Tr::tr(R"(up to 40 lower-case letters, digits, - and _, such as "mlflow", and not "shell")");
}

Json appFieldJson(const AppField &field)
{
    return {{"name", field.name},       {"label", field.label}, {"hint", field.hint},          {"default", field.usual},
            {"choices", field.choices}, {"path", field.isPath}, {"required", field.isRequired}};
}

AppBook readAppBook()
{
    AppBook book;
    for (const auto &[id, file] : filesOf("apps").asKeyValueRange()) {
        if (const auto app = readWith(file.filePath(), parseAppFile))
            book.apps << *app;
        else
            book.problems.insert(id, app.error());
    }
    return book;
}

} // namespace

Result<App> parseAppFile(const QByteArray &bytes, const QString &path)
{
    const QString id = path == u"-" ? u"app"_s : QFileInfo(path).completeBaseName().toLower();
    return readFields(bytes, path, appFormat, appKeys(),
                      [&id](const JsonFields &fields) { return readApp(fields, id); })
        .and_then([&](const App &app) -> Result<App> {
            if (isAppId(id))
                return app;
            return fail({.source = path,
                         .message = Tr::tr("%1 needs another name, because an app is named after its file.").arg(path),
                         .advice = Tr::tr("Before .json, use %1.").arg(appIdRule())});
        });
}

QList<App> readAppList(const JsonFields &parent)
{
    QList<App> apps;
    // A whole file may have been pasted in.
    for (const JsonFields &fields :
         parent.objects("apps", appKeys() + QStringList{"id", "format_version", "$schema"})) {
        const QString id = fields.requiredText("id").trimmed().toLower();
        if (!isAppId(id))
            fields.reject("id", appIdRule());
        if (std::ranges::count(apps, id, &App::id) > 0)
            fields.reject("id", Tr::tr("an ID that no other app in the list has"));
        if (fields.count("format_version") > appFormat)
            fields.reject("format_version", Tr::tr("%1 for this version of Cloister").arg(appFormat));
        apps << readApp(fields, id);
    }
    return apps;
}

Json appJson(const App &app)
{
    Json job = Json::object();
    for (const auto &[field, value] : app.job.asKeyValueRange())
        job[field.toStdString()] = field == u"gpus" || field == u"cpus" ? Json(value.toInt()) : Json(value);
    Json files = Json::array();
    for (const auto &[name, text] : app.files.asKeyValueRange())
        files += Json{{"name", name}, {"text", text.split(u'\n')}};
    Json json{{"id", app.id},
              {"name", app.name},
              {"description", app.description},
              {"order", app.order},
              {"kind", app.isGraphical() ? "graphical" : "web"},
              {"packages", app.packages},
              {"modules", app.modules},
              {"job", job},
              {"fields", jsonList(app.fields, appFieldJson)},
              {"files", files},
              {"start", app.start.split(u'\n')},
              {"listens", app.listensOnPort ? "port" : "socket"},
              {"ready", {{"path", app.readyPath}, {"within", formatWallTime(app.startLimit)}}},
              {"open", app.openPath}};
    if (!app.program.isEmpty())
        json["program"] = app.program;
    return json;
}

const AppBook &appBook()
{
    static const AppBook book = readAppBook();
    return book;
}

QList<App> appsOf(const Site &site)
{
    QMap<QString, App> byId;
    for (const App &app : appBook().apps + site.apps + (site.workshop ? site.workshop->apps : QList<App>()))
        byId.insert(app.id, app);
    QList<App> apps = byId.values();
    std::ranges::stable_sort(apps, {}, &App::order);
    return apps;
}

} // namespace cloister::store
