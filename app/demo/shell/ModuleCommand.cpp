#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/shell/Commands.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

QString moduleFamily(const QString &name)
{
    return name.section(u'/', 0, 0);
}

// The newest, if no version is named.
QString moduleCalled(const QString &name)
{
    QString found;
    for (const QString &known : siteModules())
        found = known == name || moduleFamily(known) == name ? known : found;
    return found;
}

// Lmod says everything on standard error.
Output loadModules(QStringList &loaded, const QStringList &names)
{
    QStringList unknown = names;
    unknown.removeIf([](const QString &name) { return !moduleCalled(name).isEmpty(); });
    if (!unknown.isEmpty())
        return toolError("Lmod has detected the following error",
                         u"The following module(s) are unknown: \"%1\"\n\nPlease check the spelling or version "
                         "number. \"module avail\" lists them."_s.arg(unknown.join(R"(" ")"_L1)));
    Output output;
    for (const QString &name : names) {
        const QString wanted = moduleCalled(name);
        const auto old = std::ranges::find(loaded, moduleFamily(wanted), moduleFamily);
        if (old == loaded.end())
            loaded << wanted;
        else if (*old != wanted)
            output.standardError +=
                u"\nThe following have been reloaded with a version change:\n  1) %1 => %2\n\n"_s.arg(
                    std::exchange(*old, wanted), wanted);
    }
    return output;
}

QString availableModules(const QStringList &loaded, const QString &part)
{
    QString text;
    for (const QString &name : siteModules().filter(part, Qt::CaseInsensitive)) {
        QStringList marks;
        if (loaded.contains(name))
            marks << "L";
        if (siteModules().filter(moduleFamily(name)).size() > 1 && moduleCalled(moduleFamily(name)) == name)
            marks << "D";
        text += marks.isEmpty() ? u"   %1\n"_s.arg(name) : u"   %1 (%2)\n"_s.arg(name, marks.join(u','));
    }
    if (text.isEmpty())
        return "No module(s) or extension(s) found!\n";
    return u"\n%1 /opt/modules %1\n%2\n  Where:\n   D:  Default Module\n   L:  Module is loaded\n\n"_s.arg(
        QString(24, u'-'), text);
}

QString loadedModules(const QStringList &loaded)
{
    if (loaded.isEmpty())
        return "No modules loaded\n";
    QString text = "\nCurrently Loaded Modules:\n";
    for (qsizetype i = 0; i < loaded.size(); ++i)
        text += u"  %1) %2"_s.arg(i + 1).arg(loaded[i]);
    return text + "\n\n"_L1;
}

} // namespace

Output moduleCommand(Call &call)
{
    QStringList &loaded = call.session.scope.modules;
    const QString verb = call.arguments.value(0, call.name == u"ml" ? u"list"_s : QString());
    const QStringList names = call.arguments.mid(1);
    if (verb == u"avail" || verb == u"av" || verb == u"spider")
        return {.standardError = availableModules(loaded, names.value(0))};
    if (verb == u"list")
        return {.standardError = loadedModules(loaded)};
    if (verb == u"load" || verb == u"add")
        return loadModules(loaded, names);
    if (verb == u"unload" || verb == u"rm" || verb == u"purge" || verb == u"reset") {
        loaded.removeIf([&, isAll = verb == u"purge" || verb == u"reset"](const QString &name) {
            return isAll || names.contains(name) || names.contains(moduleFamily(name));
        });
        return {};
    }
    if (call.name == u"ml")
        return loadModules(loaded, call.arguments);
    return toolError("module", "the demo knows only: avail [NAME], load NAME, list, unload NAME, purge");
}

} // namespace cloister::demo
