#include "base/Text.h"
#include "demo/common/ShellWords.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

bool hasFile(const Simulation &simulation, const QString &path)
{
    return std::ranges::count(simulation.files, path, &SimFile::path) > 0;
}

QString finishedMark(const QString &sdk, const QString &framework)
{
    return u"%1/venv-%2/.finished"_s.arg(sdk, framework);
}

} // namespace

Output listSdks(Simulation &simulation, const Command & /*command*/)
{
    QString text;
    for (const SimFile &file : std::as_const(simulation.files)) {
        if (!file.path.endsWith("/enable"_L1))
            continue;
        const QString sdk = file.path.section(u'/', 0, -2);
        QStringList frameworks = poplarFrameworks();
        frameworks.removeIf([&](const QString &name) { return !hasFile(simulation, finishedMark(sdk, name)); });
        text += u"%1\t\t%2\n"_s.arg(sdk, frameworks.join(u' '));
    }
    return {text};
}

Output enablePoplar(Simulation &simulation, const Command &command)
{
    const QString sdk = command.environment.value(0).section(u'=', 1);
    return {.exit = {.status = hasFile(simulation, sdk + "/enable"_L1) ? 0 : 1}};
}

Output probePoplar(Simulation &simulation, const Command &command)
{
    const QString uploads = command.arguments.value(1);
    // A folder exists here only while it holds a file.
    if (command.arguments.value(0) == u"prepare" && !hasFile(simulation, uploads + "/lock"_L1))
        simulation.files << SimFile{uploads + "/lock"_L1};
    return {u"@@ system\nubuntu_20_04\n@@ place\n%1\n@@ writable\n@@ python\n@@ venv\n@@ uploaded\n0\n%2"_s.arg(
        uploads.section(u'/', 0, -3),
        hasFile(simulation, command.arguments.value(2) + "/enable"_L1) ? "@@ unpacked\n"_L1 : ""_L1)};
}

Output installPoplar(Simulation &simulation, const Command &command)
{
    const auto setting = [&command](const QString &name) { return scriptSetting(command.script, name).value(0); };
    const QString sdk = setting("folder") + u'/' + setting("name");
    const QString framework = setting("framework");
    QString log = hasFile(simulation, sdk + "/enable"_L1) ? u"%1 is there already, and stays as it is.\n"_s.arg(sdk)
                                                          : u"==> Checking the upload\n==> Unpacking\n"_s;
    log += u"==> Trying popc\n%1==> Trying poprun\n[1,0]<stdout>:Hello world!\n[1,1]<stdout>:Hello world!\n"_s.arg(
        popcVersionText(PoplarBuild::fromName(setting("name")).version));
    if (!framework.isEmpty())
        log += u"==> Making the Python environment\nSuccessfully installed %1\n"_s.arg(framework);

    const QString uploads = setting("folder") + "/.uploads/"_L1;
    simulation.files.removeIf([&uploads](const SimFile &file) { return file.path.startsWith(uploads); });
    for (const SimFile &file : sdkFiles(sdk, framework)) {
        if (!hasFile(simulation, file.path))
            simulation.files << file;
    }
    return {log + u"Installed in %1\n"_s.arg(sdk)};
}

QString popcVersionText(const QString &version)
{
    return u"POPLAR version %1 (de1f8de2a7)\nclang version 16.0.0\n"_s.arg(version);
}

QList<SimFile> sdkFiles(const QString &folder, const QString &framework)
{
    QList<SimFile> files{{folder + "/enable"_L1, 900}, {folder + "/poplar/lib/libpoplar.so"_L1, 700 * MiB, 9000}};
    if (!framework.isEmpty())
        files << SimFile{finishedMark(folder, framework), 300 * MiB, 14'000};
    return files;
}

} // namespace cloister::demo
