#include "cli/SiteGrammar.h"

#include "cluster/DemoControls.h"

#include <QRegularExpression>

namespace cloister::cli {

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
    addTexts(
        command, "--only", [&status](const QStringList &parts) { status.parts = parts; },
        translate("Help", "Only these parts, with commas"))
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
    command
        ->add_option_function<int>(
            "--samples", [&gpus](int count) { gpus.samples = count; },
            translate("Help", "Stop after this many readings"))
        ->check(CLI::Range(1, std::numeric_limits<int>::max()));
    command->add_flag("--json", gpus.json, translate("Help", "Print one line of JSON for each GPU and reading"));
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
    addText(command, "--reservation", show.reservation, translate("Help", "Its name (the pack's, or the likeliest)"));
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
                     translate("Help", "Reset, and take the course of events that this number stands for"))
        ->check(CLI::Range(1, highestDemoSeed));
    command->add_flag("--reset", demo.reset,
                      translate("Help", "Start afresh, without the jobs, files and environments that you made"));
    command->add_flag("--json", demo.json, translate("Help", "Print JSON"));
    return command;
}

} // namespace cloister::cli
