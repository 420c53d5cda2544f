#include "cli/Grammar.h"
#include "cluster/simulation/DemoControls.h"

#include <QRegularExpression>

namespace cloister::cli {

namespace {

void addPeriodOptions(CLI::App *command, int &days, bool &json)
{
    command->add_option("--days", days, Tr::tr("How many days to go back (default: %1)").arg(days).toStdString())
        ->check(CLI::Range(1, 3660));
    command->add_flag("--json", json, translate("Help", "Print JSON"));
}

} // namespace

CLI::App *addOpen(CLI::App &app, OpenWindow &open, const QStringList &pageNames)
{
    CLI::App *command = addSiteCommand(app, "open", translate("Help", "Open the window on a site"), open.site);
    addText(command, "--page", open.page, translate("Help", "The page to show"))->check(oneOf(pageNames));
    addText(command, "--screenshot", open.screenshot,
            translate("Help", "Save the page to this file once its data is in, then exit"));
    const auto readSize = [&open](const std::string &value) {
        const auto match =
            QRegularExpression(R"(\A([1-9]\d{2,3})[xX]([1-9]\d{2,3})\z)").match(QString::fromStdString(value));
        if (!match.hasMatch())
            throw CLI::ValidationError("--size",
                                       translate("Help", "give WIDTHxHEIGHT, each from 100 to 9999, such as 1280x720"));
        open.size = {match.captured(1).toInt(), match.captured(2).toInt()};
    };
    command->add_option_function<std::string>("--size", readSize, translate("Help", "The window's size, as WxH"));
    return command;
}

CLI::App *addStatus(CLI::App &app, ShowStatus &status)
{
    CLI::App *command = addSiteCommand(app, "status", translate("Help", "Print one snapshot of a site"), status.site);
    addTexts(command, "--only", status.parts, translate("Help", "Only these parts, separated by commas"))
        ->delimiter(',')
        ->check(oneOf(status.parts));
    command->add_flag("--all-users", status.allUsers, translate("Help", "Everyone's jobs, not only yours"));
    command->add_flag("--json", status.json, translate("Help", "Print JSON"));
    return command;
}

CLI::App *addGpus(CLI::App &app, ShowGpus &gpus)
{
    CLI::App *command =
        addSiteCommand(app, "gpus", translate("Help", "Print live readings of your jobs' GPUs"), gpus.site);
    addText(command, "--job", gpus.job, translate("Help", "Only this job"));
    command->add_option("--samples", gpus.samples, translate("Help", "Stop after this many readings"))
        ->check(CLI::Range(1, std::numeric_limits<int>::max()));
    command->add_flag("--json", gpus.json, translate("Help", "Print one line of JSON for each GPU and reading"));
    return command;
}

CLI::App *addCancel(CLI::App &app, CancelJobs &cancel)
{
    CLI::App *command = addSiteCommand(app, "cancel", translate("Help", "Cancel jobs of yours"), cancel.site);
    addTexts(command, "ID", cancel.ids, translate("Help", "A job, an array or one of its tasks"))
        ->allow_extra_args()
        ->required();
    return command;
}

CLI::App *addLogs(CLI::App &app, PrintLog &print)
{
    CLI::App *command = addSiteCommand(app, "logs", translate("Help", "Print a job's output"), print.site);
    addText(command, "ID", print.id, translate("Help", "A job of yours, or a task of an array, as in 70_4"))
        ->required();
    command->add_flag("-f,--follow", print.follow, translate("Help", "Keep printing until the job ends"));
    command->add_flag("--errors", print.errors, translate("Help", "Print its error log, if that is a separate file"));
    return command;
}

CLI::App *addHistory(CLI::App &app, ShowHistory &history)
{
    CLI::App *command = addSiteCommand(app, "history", translate("Help", "List your finished jobs"), history.site);
    addPeriodOptions(command, history.days, history.json);
    return command;
}

CLI::App *addUsage(CLI::App &app, ShowUsage &usage)
{
    CLI::App *command =
        addSiteCommand(app, "usage", translate("Help", "Show what your projects have used and have left"), usage.site);
    addPeriodOptions(command, usage.days, usage.json);
    return command;
}

CLI::App *addForward(CLI::App &app, ForwardPort &forward)
{
    CLI::App *command =
        addSiteCommand(app, "forward", translate("Help", "Reach a port that your job has opened"), forward.site);
    addPlaceOptions(command, forward.place);
    command->add_option("--port", forward.port, translate("Help", "The port that your program listens on"))
        ->check(CLI::Range(1, 65535))
        ->required();
    command->parse_complete_callback([&forward] {
        if (forward.place == AppPlace())
            throw CLI::ValidationError(translate("Help", "Say where the port is, with --job ID or --on HOST"));
    });
    return command;
}

CLI::App *addSshConfig(CLI::App &app, PrintSshConfig &print)
{
    CLI::App *command = addSiteCommand(
        app, "ssh-config",
        translate("Help", "Print the ~/.ssh/config lines that let ssh and VS Code connect to your job"), print.site);
    addText(command, "--job", print.job, translate("Help", "Always enter this job (default: your current job)"));
    return command;
}

CLI::App *addProxy(CLI::App &app, ProxyIntoJob &proxy)
{
    CLI::App *command = addSiteCommand(
        app, "proxy", translate("Help", "Carry an SSH connection into your job, as a ProxyCommand"), proxy.site);
    addText(command, "--job", proxy.job, translate("Help", "The job to enter (default: your current job)"));
    return command;
}

CLI::App *addCopy(CLI::App &app, CopyFiles &copy)
{
    CLI::App *command =
        copy.isUpload
            ? addSiteCommand(app, "upload", translate("Help", "Copy files and folders to the cluster"), copy.site)
            : addSiteCommand(app, "download", translate("Help", "Copy files and folders from the cluster"), copy.site);
    const auto keepPaths = [&copy](const CLI::results_t &words) {
        if (words.size() < 2 || std::ranges::any_of(words, [](const std::string &word) { return word.empty(); }))
            throw CLI::ValidationError(
                translate("Help", "After the site, name what to copy, and then the folder to put it in"));
        std::ranges::transform(words, std::back_inserter(copy.paths), QByteArray::fromStdString);
        return true;
    };
    // CLI11 would read a name such as [draft] as a list if the number of words were left open.
    command
        ->add_option("PATH", keepPaths,
                     copy.isUpload
                         ? translate("Help", "What to copy, followed by the destination folder on the cluster")
                         : translate("Help", "What to copy from the cluster, followed by the destination folder"))
        ->expected(CLI::detail::expected_max_vector_size, -1)
        ->take_all()
        ->required();
    command
        ->add_option_function<std::string>(
            "--exclude", [&copy](const std::string &pattern) { copy.excludes << QByteArray::fromStdString(pattern); },
            translate("Help", "Leave out what matches, as rsync does. It can be repeated"))
        ->type_name("PATTERN")
        ->trigger_on_parse();
    command->add_flag("--dry-run", copy.isDryRun, translate("Help", "List what would be copied, and change nothing"));
    command->add_flag("--replace", copy.replaces, translate("Help", "Replace files that are there already and differ"));
    return command;
}

CLI::App *addDoctor(CLI::App &app, RunDoctor &doctor)
{
    return addSiteCommand(app, "doctor", translate("Help", "Say what works on a site, what does not, and why"),
                          doctor.site);
}

CLI::App *addDiscover(CLI::App &app, DiscoverSite &discover)
{
    CLI::App *command = addSiteCommand(
        app, "discover", translate("Help", "Look at a cluster and print a site file to share"), discover.site);
    addText(command, "--save", discover.saveAs,
            translate("Help", "Keep it among your own sites under this name instead"));
    return command;
}

CLI::App *addPreflight(CLI::App &app, RunPreflight &preflight)
{
    CLI::App *command = addSiteCommand(
        app, "preflight", translate("Help", "Say whether you are ready for a workshop, and change nothing"),
        preflight.site);
    command->add_flag("--json", preflight.json, translate("Help", "Print JSON"));
    return command;
}

CLI::App *addClass(CLI::App &app, ShowClass &show)
{
    CLI::App *command = addSiteCommand(
        app, "class", translate("Help", "Say who in a reservation is running, waiting or stuck"), show.site);
    addText(command, "--reservation", show.reservation,
            translate("Help", "The reservation's name (default: the pack's, or the best match)"));
    command->add_flag("--json", show.json, translate("Help", "Print JSON"));
    return command;
}

CLI::App *addDemo(CLI::App &app, ControlDemo &demo)
{
    CLI::App *command =
        addSiteCommand(app, "demo", translate("Help", "Show or change a demo's scenario, speed and seed"), demo.site);
    addText(command, "--scenario", demo.scenario, translate("Help", "Set this scene"))
        ->check(oneOf(demoScenarioNames()));
    command->add_option("--speed", demo.speed, translate("Help", "Run this many times as fast as real time"))
        ->check(CLI::Range(1, fastestDemoSpeed));
    command
        ->add_option("--seed", demo.seed,
                     translate("Help", "Reset with this random seed. The same seed always gives the same events"))
        ->check(CLI::Range(1, highestDemoSeed));
    command->add_flag("--reset", demo.reset,
                      translate("Help", "Start over, without the jobs, files and environments that you made"));
    command->add_flag("--json", demo.json, translate("Help", "Print JSON"));
    return command;
}

} // namespace cloister::cli
