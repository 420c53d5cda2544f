#include "cli/Invocation.h"

#include "base/Text.h"
#include "cli/Console.h"
#include "cli/Grammar.h"
#include "cluster/reports/SavedOutput.h"
#include "cluster/workshop/Packs.h"
#include "model/Sweep.h"

namespace cloister::cli {

namespace {

CLI::App *addParse(CLI::App &app, ParseSaved &parse)
{
    CLI::App *command = app.add_subcommand("parse", translate("Help", "Read a tool's saved output and print JSON"));
    addText(command, "KIND", parse.kind, translate("Help", "What the file holds"))
        ->required()
        ->check(oneOf(savedOutputKinds() << "pack"));
    addText(command, "FILE", parse.file, translate("Help", "The file, or - for standard input"))->required();
    addTexts(command, "--columns", parse.columns,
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

bool namesCommand(int argc, const char *const *argv, QByteArrayView name)
{
    return argc > 1 && QByteArrayView(argv[1]) == name;
}

// Every command's grammar, and the requests that it fills in. Its texts are translated when it is made.
class ArgumentParser
{
public:
    explicit ArgumentParser(const QStringList &pageNames);
    Q_DISABLE_COPY_MOVE(ArgumentParser)

    const CLI::App &app() const { return m_app; }
    // Throws a CLI::ParseError, as CLI11 also does for help and the version.
    CommandLine parse(int argc, const char *const *argv);

private:
    Invocation m_chosen = OpenWindow();
    CLI::App m_app;
};

ArgumentParser::ArgumentParser(const QStringList &pageNames)
    : m_app(translate("Help", "A dashboard for accelerator clusters. With no command, it opens its window."),
            "cloister")
{
    m_app.set_version_flag("--version", "cloister " CLOISTER_VERSION);
    m_app.require_subcommand(0, 1);
    const auto add = [this](auto addCommand, auto blank, const auto &...more) {
        const auto request = std::make_shared<decltype(blank)>(std::move(blank));
        addCommand(m_app, *request, more...)->callback([this, request] { m_chosen = *request; });
    };
    add(addOpen, OpenWindow(), pageNames);
    add(addStatus, ShowStatus());
    add(addGpus, ShowGpus());
    add(addJob, MakeJob());
    add(addApp, MakeApp());
    add(addForward, ForwardPort());
    add(addSshConfig, PrintSshConfig());
    add(addProxy, ProxyIntoJob());
    add(addCancel, CancelJobs());
    add(addLogs, PrintLog());
    add(addHistory, ShowHistory());
    add(addUsage, ShowUsage());
    add(addEnvironment, MakeEnvironment());
    add(addPoplar, InstallPoplar());
    add(addWorkbench, MakeManifest());
    add(addProfile, MakeManifest{.isProfile = true});
    add(addCopy, CopyFiles{.isUpload = true});
    add(addCopy, CopyFiles{.isUpload = false});
    add(addDoctor, RunDoctor());
    add(addDiscover, DiscoverSite());
    add(addPreflight, RunPreflight());
    add(addClass, ShowClass());
    add(addDemo, ControlDemo());
    add(addParse, ParseSaved());
}

CommandLine ArgumentParser::parse(int argc, const char *const *argv)
{
    const auto isNamed = [argv](const CLI::App *command) { return command->check_name(argv[1]); };
    if (argc > 1 && argv[1][0] != '-' && m_app.get_subcommands(isNamed).empty())
        throw CLI::ValidationError(Tr::tr("%1 is not a command. To open a site: cloister open SITE")
                                       .arg(QString::fromLocal8Bit(argv[1]))
                                       .toStdString());

    // What follows -- is the job's command, whatever it looks like.
    QStringList words;
    if (namesCommand(argc, argv, "job")) {
        const auto *const dashes = std::ranges::find(argv, argv + argc, QByteArrayView("--"),
                                                     [](const char *word) { return QByteArrayView(word); });
        words = wordsBetween(dashes + 1, argv + argc);
        argc = static_cast<int>(dashes - argv);
    }
    m_app.parse(argc, argv);
    // As with ssh, a single word is shell text, and may hold a pipe or $SLURM_ARRAY_TASK_ID.
    if (!words.isEmpty()) {
        JobForm::Values &given = std::get<MakeJob>(m_chosen).given;
        const Sweep sweep = Sweep::parse(given.value("sweep")).value_or(Sweep());
        const QStringList swept = transformed(sweep.parameters(), &Sweep::Parameter::name);
        given["command"] = words.size() == 1 ? words.first() : shellJoinExpanding(words, swept);
    }
    return {m_chosen, namedSite(m_app)};
}

} // namespace

std::optional<CommandLine> parseArguments(int argc, const char *const *argv, const QStringList &pageNames)
{
    // As a file manager starts it.
    if (const QString only = argc == 2 ? QString::fromLocal8Bit(argv[1]) : QString(); namesPack(only))
        return CommandLine{OpenWindow{.site = only}, {only}};
    if (namesCommand(argc, argv, "complete"))
        return std::nullopt;
    try {
        return ArgumentParser(pageNames).parse(argc, argv);
    } catch (const CLI::ParseError &) {
        return std::nullopt;
    }
}

ExitStatus answerArguments(int argc, const char *const *argv, const QStringList &pageNames)
{
    ArgumentParser parser(pageNames);
    if (namesCommand(argc, argv, "complete")) {
        if (const QString lines = completions(parser.app(), wordsBetween(argv + 2, argv + argc)); !lines.isEmpty())
            printResult(lines.chopped(1));
        return Done;
    }
    try {
        parser.parse(argc, argv);
        return Done;
    } catch (const CLI::ParseError &error) {
        return parser.app().exit(error) == 0 ? Done : WrongUsage;
    }
}

} // namespace cloister::cli
