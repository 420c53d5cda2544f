#include "cli/Invocation.h"

#include "cli/Completion.h"
#include "cli/Console.h"
#include "cli/ScriptGrammar.h"
#include "cli/SiteGrammar.h"
#include "cluster/SavedOutput.h"
#include "cluster/workshop/Packs.h"
#include "model/Text.h"

namespace cloister::cli {

namespace {

CLI::App *addParse(CLI::App &app, ParseSaved &parse)
{
    CLI::App *command = app.add_subcommand("parse", translate("Help", "Read a tool's saved output and print JSON"));
    addText(command, "KIND", parse.kind, translate("Help", "What the file holds"))
        ->required()
        ->check(oneOf(savedOutputKinds() << "pack"));
    addText(command, "FILE", parse.file, translate("Help", "The file, or - for standard input"))->required();
    addTexts(
        command, "--columns", [&parse](const QStringList &names) { parse.columns = names; },
        translate("Help", "nvidia-smi's fields, where the file has no header"))
        ->delimiter(',');
    return command;
}

QStringList wordsBetween(const char *const *first, const char *const *end)
{
    QStringList words;
    for (const auto *word = first; word < end; ++word)
        words << QString::fromLocal8Bit(*word);
    return words;
}

NamedSite namedSite(const CLI::App &app)
{
    for (const CLI::App *command : app.get_subcommands()) {
        if (command->get_option_no_throw("--trust"))
            return {QString::fromStdString(command->get_option("SITE")->as<std::string>()),
                    command->count("--trust") > 0};
    }
    return {};
}

} // namespace

CommandLine parseArguments(int argc, const char *const *argv, const QStringList &pageNames)
{
    // As a file manager starts it.
    if (const QString only = argc == 2 ? QString::fromLocal8Bit(argv[1]) : QString(); namesPack(only))
        return {OpenWindow{.site = only}, {only}};

    OpenWindow open;
    ShowStatus status;
    ShowGpus gpus;
    MakeJob job;
    MakeEnvironment environment;
    InstallPoplar poplar;
    MakeManifest workbench;
    MakeManifest profile;
    ControlDemo demo;
    RunDoctor doctor;
    RunPreflight preflight;
    ShowClass showClass;
    DiscoverSite discover;
    ParseSaved parse;

    CLI::App app(translate("Help", "A dashboard for accelerator clusters. With no command, it opens its window."),
                 "cloister");
    app.set_version_flag("--version", "cloister " CLOISTER_VERSION);
    app.require_subcommand(0, 1);
    Invocation chosen = OpenWindow();
    const auto choose = [&chosen](CLI::App *command, const auto &request) {
        command->callback([&chosen, &request] { chosen = request; });
    };
    choose(addOpen(app, open, pageNames), open);
    choose(addStatus(app, status), status);
    choose(addGpus(app, gpus), gpus);
    choose(addJob(app, job), job);
    choose(addEnvironment(app, environment), environment);
    choose(addPoplar(app, poplar), poplar);
    choose(addWorkbench(app, workbench), workbench);
    choose(addProfile(app, profile), profile);
    choose(addSiteCommand(app, "doctor", translate("Help", "Say what works on a site, what does not, and why"),
                          doctor.site),
           doctor);
    choose(addDiscover(app, discover), discover);
    choose(addPreflight(app, preflight), preflight);
    choose(addClass(app, showClass), showClass);
    choose(addDemo(app, demo), demo);
    choose(addParse(app, parse), parse);

    if (argc > 1 && QByteArrayView(argv[1]) == "complete") {
        if (const QString lines = completions(app, wordsBetween(argv + 2, argv + argc)); !lines.isEmpty())
            printResult(lines.chopped(1));
        return {Done};
    }

    // What follows -- is the job's command, whatever it looks like.
    if (argc > 1 && QByteArrayView(argv[1]) == "job") {
        const auto *const dashes = std::ranges::find(argv, argv + argc, QByteArrayView("--"),
                                                     [](const char *word) { return QByteArrayView(word); });
        const QStringList words = wordsBetween(dashes + 1, argv + argc);
        // As with ssh, a single word is shell text, and may hold a pipe or $SLURM_ARRAY_TASK_ID.
        if (!words.isEmpty())
            job.given["command"] = words.size() == 1 ? words.first() : shellJoin(words);
        argc = static_cast<int>(dashes - argv);
    }

    try {
        const auto isNamed = [argv](const CLI::App *command) { return command->check_name(argv[1]); };
        if (argc > 1 && argv[1][0] != '-' && app.get_subcommands(isNamed).empty())
            throw CLI::ValidationError(Tr::tr("%1 is not a command. To open a site: cloister open SITE")
                                           .arg(QString::fromLocal8Bit(argv[1]))
                                           .toStdString());
        app.parse(argc, argv);
    } catch (const CLI::ParseError &error) {
        return {app.exit(error) == 0 ? Done : WrongUsage};
    }
    return {chosen, namedSite(app)};
}

} // namespace cloister::cli
